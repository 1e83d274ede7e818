// Pickups, props, doors and obstacles.
import {
  Box3,
  ExtrudeGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  type Object3D,
  Shape as Outline,
  RingGeometry,
  Vector2,
  Vector3,
} from 'three';
import type { Frame } from '../link/frame.ts';
import type { Blend } from '../link/poses.ts';
import type { Fixture, Shape, Thing } from '../link/protocol.ts';
import type { Stage } from '../link/session.ts';
import { bannerStrip, flagPole, gunKindOf, guns, healthPack, token } from './models.ts';
import { propColour } from './palette.ts';
import { prismOf } from './prisms.ts';
import { discard, discardChildren, meshOf } from './shapes.ts';

const timber = new MeshLambertMaterial({ color: '#a8693a', flatShading: true });
const bannerStrips = 4;

function pad(colour: string, radius: number): Mesh {
  const ring = new RingGeometry(0.8 * radius, radius, 8).rotateX(-Math.PI / 2).translate(0, 0.06, 0);
  return new Mesh(ring, new MeshBasicMaterial({ color: colour }));
}

function flag(colour: string): Object3D {
  const pole = meshOf(flagPole);
  let parent: Object3D = pole;
  for (let i = 0; i < bannerStrips; i++) {
    const strip = meshOf(bannerStrip, colour);
    strip.position.set(0, i === 0 ? 1.8 : 0, i === 0 ? 0 : -0.26);
    parent.add(strip);
    parent = strip;
  }
  return pole;
}

function barrier(shape: Shape): Mesh {
  if (shape.kind === 'occluder') {
    const [from, to] = shape.points.map((point) => new Vector3(...point)) as [Vector3, Vector3];
    const door = meshOf([
      { size: [0.1, shape.height, from.distanceTo(to)], at: [0, shape.height / 2, 0], colour: '#a8693a' },
    ]);
    door.position.lerpVectors(from, to, 0.5);
    door.rotation.y = Math.atan2(to.x - from.x, to.z - from.z);
    return door;
  }
  const { outline, height } = prismOf(shape);
  const geometry = new ExtrudeGeometry(new Outline(outline.map(([x, , z]) => new Vector2(x, -z))), {
    depth: Math.max(height, 0.5),
    bevelEnabled: false,
  });
  const block = new Mesh(geometry.rotateX(-Math.PI / 2).translate(0, outline[0]?.[1] ?? 0, 0), timber);
  block.castShadow = block.receiveShadow = true;
  return block;
}

export class Things {
  readonly group = new Group();
  private readonly barriers = new Group();
  private readonly fixtures = new Group();
  private readonly shown = new Map<string, Object3D>();
  private builtFor: [Shape[], Shape[]] | null = null;
  private stage: Stage | null = null;

  constructor() {
    this.group.add(this.barriers, this.fixtures);
  }

  reset(stage: Stage): void {
    this.stage = stage;
    for (const object of this.shown.values()) discard(object);
    this.shown.clear();
    discardChildren(this.fixtures);
    for (const { name, position } of stage.markers.filter((marker) => /_(base|flag)$/.test(marker.name))) {
      const ring = pad(propColour(name), name.endsWith('flag') ? 1.6 : 2.6);
      ring.position.set(...position);
      this.fixtures.add(ring);
    }
  }

  /** `clock` is the world's. Props are enlarged by `zoom`, to be seen from afar. */
  update(blend: Blend, meshShapes: Shape[], clock: number, zoom: number): void {
    this.buildBarriers(blend.to, meshShapes);
    const unused = new Set(this.shown.keys());
    for (const thing of blend.to.things) {
      if (thing.kind === 'projectile') continue;
      const key = `${thing.kind} ${thing.name}`;
      const object = this.shown.get(key) ?? this.make(thing);
      this.shown.set(key, object);
      unused.delete(key);
      object.position.set(...thing.position);
      if (thing.kind === 'prop') this.carry(object, thing, blend, clock, zoom);
      const gift = thing.kind === 'pickup' ? object.children[0] : undefined;
      gift?.position.setY(0.8 + 0.08 * Math.sin(2.5 * clock));
      gift?.rotation.set(0, 1.5 * clock, 0);
    }
    for (const key of unused) {
      discard(this.shown.get(key) ?? new Group());
      this.shown.delete(key);
    }
  }

  private make({ kind, name, detail }: Thing): Object3D {
    const object = new Group();
    if (kind === 'prop')
      object.add(/flag|banner/i.test(name) ? flag(propColour(name)) : meshOf(token, propColour(name)));
    if (kind === 'pickup') {
      const gift = meshOf(
        detail ? guns[gunKindOf(this.stage?.weapons.find((weapon) => weapon.name === detail))] : healthPack,
      );
      if (detail) gift.geometry.center().scale(1.7, 1.7, 1.7);
      object.add(gift, pad(detail ? '#ffb03d' : '#35d07f', 0.8));
    }
    this.group.add(object);
    return object;
  }

  private carry(
    object: Object3D,
    { detail: carrier, position }: Thing,
    blend: Blend,
    clock: number,
    zoom: number,
  ): void {
    const pose = blend.find(carrier);
    if (pose) {
      object.position.set(pose.x, position[1] + pose.jump, pose.z);
    }
    object.rotation.y = pose?.yaw ?? 1.2;
    object.scale.setScalar(zoom * (pose ? 0.6 : 1));
    for (let strip = object.children[0]?.children[0], i = 0; strip; strip = strip.children[0], i++)
      strip.rotation.y = 0.3 * Math.sin(5 * clock - 1.3 * i);
  }

  private buildBarriers({ shapes, fixtures }: Frame, meshShapes: Shape[]): void {
    if (this.builtFor?.[0] === shapes && this.builtFor[1] === meshShapes) return;
    this.builtFor = [shapes, meshShapes];
    discardChildren(this.barriers);
    for (const shape of [...shapes, ...meshShapes]) {
      // An obstacle in a doorway only keeps paths to the door's link, and the door is what is seen.
      const isDoorway = ({ is_door, position }: Fixture): boolean =>
        is_door && new Box3().setFromArray(shape.points.flat()).containsPoint(new Vector3(...position));
      if (shape.kind === 'occluder' || (shape.kind === 'obstacle' && !fixtures.some(isDoorway)))
        this.barriers.add(barrier(shape));
    }
  }
}

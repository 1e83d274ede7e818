// Crates, bodies and dropped guns under physics. They are only for show: the world knows nothing of them.
import type * as Rapier from '@dimforge/rapier3d-compat';
import { Group, Matrix4, type Mesh, Quaternion, Vector3 } from 'three';
import { type Blend, Pose } from '../link/poses.ts';
import type { Member, Point } from '../link/protocol.ts';
import type { Stage } from '../link/session.ts';
import { type Chunk, type Chunks, metresTo } from './chunks.ts';
import type { Figure } from './folk.ts';
import { bird, characterHeight, crate, crateSize, type GunKind, guns, skeleton } from './models.ts';
import { teamColours } from './palette.ts';
import { type Block, discard, meshOf } from './shapes.ts';

const stepSeconds = 1 / 60;
const mostStepsADrawing = 12;
const bodySeconds = 5;
const mostPieces = 200;
const mostPushers = 24;
const mostTriangles = 300_000;
/** Of a level in chunks, only what is this near to the camera is solid. */
const solidWithinMetres = 80;
const up = new Vector3(0, 1, 0);

/** The upper half says what it is, and the lower what it meets: the level 1, crates 2, bodies 4, the living 8. */
const groups = { level: 0x1_000f, crate: 0x2_000f, body: 0x4_0003, living: 0x8_0002 };

/** A piece of a figure, where it is in the world. */
export interface Limb {
  blocks: Block[];
  matrix: Matrix4;
  /** Of the blocks that have none of their own. */
  colour?: string;
  /** The limb that it hangs from, and where, in its own frame. With none it is loose. */
  parent?: number;
  pivot?: Point;
}

interface Piece {
  mesh: Mesh;
  body: Rapier.RigidBody;
  secondsLeft: number;
}

export class Debris {
  readonly group = new Group();
  private pieces: Piece[] = [];
  private pushers: Rapier.RigidBody[] = [];
  private readonly solids = new Map<Chunk, Rapier.Collider>();
  private secondsOwed = 0;
  private readonly world: Rapier.World;

  constructor(
    private readonly rapier: typeof Rapier,
    private readonly stage: Stage,
  ) {
    this.world = new rapier.World({ x: 0, y: -14, z: 0 });
    this.world.timestep = stepSeconds;
    this.restart();
  }

  /** The physics is most of the page's size, so it comes after the first picture. */
  static async load(): Promise<typeof Rapier> {
    const rapier = await import('@dimforge/rapier3d-compat');
    await rapier.init();
    return rapier;
  }

  dispose(): void {
    discard(this.group);
    this.world.free();
  }

  /** Makes the level solid around a point, and wherever there are crates. */
  stream(chunks: Chunks, focus: Vector3): void {
    const places = [focus, ...this.cratePlaces().map((place) => new Vector3(...place))];
    const isNear = (chunk: Chunk): boolean => places.some((place) => metresTo(chunk, place) < solidWithinMetres);
    const wanted = chunks.all.filter(
      (chunk) => chunk.triangles.length <= mostTriangles && (chunks.all.length === 1 || isNear(chunk)),
    );
    for (const [chunk, collider] of this.solids) {
      if (wanted.includes(chunk)) continue;
      this.world.removeCollider(collider, false);
      this.solids.delete(chunk);
    }
    const missing = wanted.filter((chunk) => !this.solids.has(chunk));
    for (const chunk of missing) {
      const indices = Uint32Array.from({ length: 3 * chunk.triangles.length }, (_, i) => i);
      const shape = this.rapier.ColliderDesc.trimesh(chunks.cornersOf(chunk.triangles), indices);
      this.solids.set(chunk, this.world.createCollider(shape.setCollisionGroups(groups.level)));
    }
    // Rays meet a collider only after a step.
    if (missing.length > 0) this.world.step();
  }

  /** Takes the bodies away, and stacks the crates again. */
  restart(): void {
    this.removeWhere(() => true);
    for (const position of this.cratePlaces()) {
      for (const [x, y] of [
        [-0.53, 0.5],
        [0.53, 0.5],
        [0, 1.5],
      ] as const) {
        const place = new Vector3(x, y + 0.01, 0).multiplyScalar(crateSize).add(new Vector3(...position));
        this.add(meshOf(crate), place, new Quaternion(), groups.crate, Number.POSITIVE_INFINITY);
      }
    }
  }

  /** `from` is where the killing shot came from. One of a living world has a `figure`. */
  fell(member: Member, pose: Pose, gun: GunKind | null, from: Point, figure?: Figure): void {
    const size = figure?.size ?? (member.flies ? member.radius : member.height / characterHeight);
    const colour = teamColours.of(member.team);
    const feet = new Vector3(pose.x, pose.y + pose.jump + 0.05, pose.z);
    const matrix = new Matrix4()
      .makeRotationY(pose.yaw)
      .scale(new Vector3(size, size, size))
      .setPosition(feet);
    const bones =
      figure?.bones() ?? (member.flies ? [{ pivot: [0, 0, 0] as Point, parent: -1, blocks: bird.flat() }] : skeleton);
    const limbs: Limb[] = bones.map((bone) => ({ ...bone, matrix, colour }));
    if (gun && !figure)
      limbs.push({ blocks: guns[gun], matrix: new Matrix4().makeTranslation(-0.14, 1.35, 0.3).premultiply(matrix) });
    const push = feet
      .clone()
      .sub(new Vector3(...from))
      .setY(0)
      .setLength(2.5);
    this.collapse(limbs, bodySeconds, (middle) =>
      new Vector3(0.6 * pose.velocityX, 1, 0.6 * pose.velocityZ).addScaledVector(
        push,
        (middle.y - feet.y) / size - 0.3,
      ),
    );
  }

  /** Lets limbs fall from where they are, and takes them away after some seconds. */
  collapse(limbs: Limb[], seconds: number, velocityAt: (middle: Vector3) => Vector3): void {
    if (this.pieces.length > mostPieces) return;
    const bodies = limbs.map(({ blocks, matrix, colour }) => {
      const [place, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
      matrix.decompose(place, turn, scale);
      const mesh = meshOf(blocks, colour);
      mesh.geometry.scale(scale.x, scale.y, scale.z).computeBoundingBox();
      const middle = (mesh.geometry.boundingBox?.getCenter(new Vector3()) ?? new Vector3())
        .applyQuaternion(turn)
        .add(place);
      mesh.geometry.center();
      const body = this.add(mesh, middle, turn, groups.body, seconds);
      body.setLinvel(velocityAt(middle), true);
      body.setAngvel(new Vector3().randomDirection().multiplyScalar(3), true);
      return { body, own: (point: Vector3) => point.clone().sub(middle).applyQuaternion(turn.clone().invert()) };
    });
    for (const [index, { matrix, pivot = [0, 0, 0], parent = -1 }] of limbs.entries()) {
      const [child, holder] = [bodies[index], bodies[parent]];
      if (!child || !holder) continue;
      const point = new Vector3(...pivot).applyMatrix4(matrix);
      const joint = this.rapier.JointData.spherical(holder.own(point), child.own(point));
      this.world.createImpulseJoint(joint, holder.body, child.body, true);
    }
  }

  /** Knocks the first loose thing on a shot's way, and returns where. */
  shoot(from: Vector3, to: Vector3): Vector3 | null {
    const way = to.clone().sub(from).normalize();
    const hit = this.world.castRay(new this.rapier.Ray(from, way), from.distanceTo(to), true, undefined, 0x2_0006);
    const body = hit?.collider.parent();
    if (!hit || !body) return null;
    const point = from.clone().addScaledVector(way, hit.timeOfImpact);
    body.applyImpulseAtPoint(way.multiplyScalar(2.5 * body.mass()), point, true);
    return point;
  }

  blast(at: Vector3, radius: number): void {
    for (const { body, mesh } of this.pieces) {
      const away = mesh.position.clone().sub(at);
      const strength = 1 - away.length() / (1.5 * radius);
      if (strength > 0)
        body.applyImpulse(
          away
            .normalize()
            .add(up)
            .multiplyScalar(8 * strength * body.mass()),
          true,
        );
    }
  }

  /** Whether the level stands between two points. */
  hides(from: Vector3, to: Vector3): boolean {
    return this.world.castRay(new this.rapier.Ray(from, to.clone().sub(from)), 1, true, undefined, 0x1_0001) !== null;
  }

  /** The share of the way that a ball gets before it touches the level. */
  clearance(from: Vector3, to: Vector3, radius: number): number {
    const [way, ball] = [to.clone().sub(from), new this.rapier.Ball(radius)];
    return (
      this.world.castShape(from, new Quaternion(), way, ball, 0, 1, false, undefined, 0x1_0001)?.time_of_impact ?? 1
    );
  }

  update(blend: Blend, seconds: number): void {
    if (this.pieces.length === 0) return;
    this.secondsOwed = Math.min(this.secondsOwed + seconds, mostStepsADrawing * stepSeconds);
    if (this.secondsOwed >= stepSeconds) this.placePushers(blend);
    for (; this.secondsOwed >= stepSeconds; this.secondsOwed -= stepSeconds) this.world.step();
    for (const piece of this.pieces) {
      piece.secondsLeft -= seconds;
      piece.mesh.position.copy(piece.body.translation());
      piece.mesh.quaternion.copy(piece.body.rotation());
      piece.mesh.scale.setScalar(Math.min(Math.max(piece.secondsLeft / 0.4, 0.01), 1));
    }
    this.removeWhere((piece) => piece.secondsLeft <= 0);
  }

  private cratePlaces(): Point[] {
    return this.stage.markers.filter(({ name }) => name.startsWith('crate')).map(({ position }) => position);
  }

  private placePushers(blend: Blend): void {
    const pose = new Pose();
    for (let slot = 0; slot < Math.max(Math.min(blend.to.cast.length, mostPushers), this.pushers.length); slot++) {
      if (slot === this.pushers.length) {
        const made = this.world.createRigidBody(this.rapier.RigidBodyDesc.kinematicPositionBased());
        this.world.createCollider(this.rapier.ColliderDesc.cylinder(0.8, 0.35).setCollisionGroups(groups.living), made);
        this.pushers.push(made);
      }
      const pusher = this.pushers[slot] as Rapier.RigidBody;
      pusher.setEnabled(slot < blend.to.cast.length);
      const place = new Vector3().copy(blend.read(slot, pose)).addScaledVector(up, 0.9);
      // A slot that has gone to another must not sweep across the level.
      if (place.distanceTo(pusher.translation()) > 0.5) pusher.setTranslation(place, true);
      pusher.setNextKinematicTranslation(place);
    }
  }

  private add(mesh: Mesh, place: Vector3, turn: Quaternion, group: number, secondsLeft: number): Rapier.RigidBody {
    const def = this.rapier.RigidBodyDesc.dynamic().setTranslation(place.x, place.y, place.z).setRotation(turn);
    const body = this.world.createRigidBody(def.setAngularDamping(group === groups.body ? 4 : 0.3).setCcdEnabled(true));
    mesh.geometry.computeBoundingBox();
    const half = mesh.geometry.boundingBox?.max ?? up;
    this.world.createCollider(
      this.rapier.ColliderDesc.cuboid(half.x, half.y, half.z).setFriction(0.8).setCollisionGroups(group),
      body,
    );
    mesh.position.copy(place);
    mesh.quaternion.copy(turn);
    this.group.add(mesh);
    this.pieces.push({ mesh, body, secondsLeft });
    return body;
  }

  private removeWhere(isDue: (piece: Piece) => boolean): void {
    for (const piece of this.pieces.filter(isDue)) {
      this.world.removeRigidBody(piece.body);
      discard(piece.mesh);
    }
    this.pieces = this.pieces.filter((piece) => !isDue(piece));
  }
}

// Every agent, in a few instanced draws. The vertex shader animates them, so that one costs the page a dozen numbers.
import {
  type BufferGeometry,
  Color,
  DynamicDrawUsage,
  Group,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  MeshDepthMaterial,
  MeshLambertMaterial,
  type Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { type Blend, Pose, turnBetween } from '../link/poses.ts';
import { type Member, playerName, type StageFacts } from '../link/protocol.ts';
import { bird, characterHeight, gunKindOf, gunKinds, guns, roughSkeleton, skeleton } from './models.ts';
import { teamColours } from './palette.ts';
import { modelOf } from './shapes.ts';

const firstGunBone = 10;
const firstBirdBone = 20;
const roughBeyondMetres = 45;
/** Up to this many, all are drawn in full. */
const fewCharacters = 200;
const metresPerStride = 2.3;

const animation = /* glsl */ `
attribute vec2 joint;  // Its bone, and whether it has the team's colour.
attribute vec4 place;  // Position and yaw.
attribute vec4 gait;   // Phase, vigour, crouch, and the direction of the stride.
attribute vec4 gear;   // Gun, aim, recoil (or below 0, how far the gun is lowered) and size.
attribute vec4 paint;  // Colour and flash.

vec3 pitched(vec3 p, vec3 pivot, float angle) {
  vec3 d = p - pivot;
  return pivot + vec3(d.x, d.y * cos(angle) - d.z * sin(angle), d.y * sin(angle) + d.z * cos(angle));
}
vec3 yawed(vec3 p, vec3 pivot, float angle) {
  vec3 d = p - pivot;
  return pivot + vec3(d.x * cos(angle) + d.z * sin(angle), d.y, d.z * cos(angle) - d.x * sin(angle));
}

vec3 walked(vec3 p, int bone) {
  float side = bone % 2 == 0 ? 1.0 : -1.0;
  float swing = sin(gait.x) * side * gait.y;
  vec3 hips = vec3(0.0, 0.9, 0.0);
  vec3 shoulder = vec3(0.28 * side, 1.4, 0.0);
  bool isArmed = gear.x >= 0.0;
  float recoil = max(gear.z, 0.0);
  if (bone >= 6 && bone < ${firstGunBone}) {
    float knee = max(0.0, -cos(gait.x) * side) * gait.y * 1.5 + 0.1 * gait.y;
    if (bone >= 8) p = pitched(p, vec3(0.0, 0.48, 0.0), knee + 2.3 * gait.z);
    p = yawed(pitched(p, hips, 0.75 * swing - 0.25 * gait.y - 1.35 * gait.z), hips, gait.w);
  } else {
    if (bone >= ${firstGunBone}) {
      p = bone - ${firstGunBone} == int(gear.x) ? p + vec3(-0.14, 1.35, 0.3) : hips;
    } else if (bone >= 2 && isArmed) {
      if (bone >= 4) p = pitched(p, vec3(0.0, 1.13, 0.0), side > 0.0 ? -0.45 : -1.55);
      p = yawed(pitched(p, shoulder, side > 0.0 ? -1.15 : -0.4), shoulder, side > 0.0 ? -0.68 : 0.4);
    } else if (bone >= 2) {
      if (bone >= 4) p = pitched(p, vec3(0.0, 1.13, 0.0), -0.2 - 1.1 * gait.y * gait.y);
      p = pitched(p, shoulder, -0.8 * swing);
    }
    float lean = 0.14 * gait.y + 0.6 * gait.z - 0.25 * paint.w;
    if (bone == 1 || (bone >= 2 && isArmed)) p = pitched(p, vec3(0.0, 1.42, 0.0), -gear.y - lean - 0.1 * recoil);
    if (bone >= 2 && isArmed) p = pitched(p, vec3(0.0, 1.42, 0.0), 0.85 * (recoil - gear.z)) - vec3(0.0, 0.0, 0.05 * recoil);
    p = pitched(p, hips, lean);
  }
  p.y += 0.05 * gait.y * (abs(cos(gait.x)) - 1.0) - 0.54 * gait.z;
  return p;
}

vec3 animated(vec3 p) {
  int bone = int(joint.x + 0.5);
  if (bone < ${firstBirdBone}) p = walked(p, bone);
  if (bone > ${firstBirdBone}) p.y += (abs(p.x) - 0.2) * 0.6 * sin(gait.x);
  return place.xyz + yawed(p * gear.w, vec3(0.0), place.w);
}
`;

function animate<T extends Material>(material: T): T {
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = (animation + shader.vertexShader)
      .replace('#include <begin_vertex>', 'vec3 transformed = animated(position);')
      .replace('#include <beginnormal_vertex>', 'vec3 objectNormal = yawed(normal, vec3(0.0), place.w);')
      .replace(
        '#include <color_vertex>',
        '#include <color_vertex>\nvColor.rgb = mix(color * mix(vec3(1.0), paint.rgb, joint.y), vec3(1.0), 0.4 * paint.w);',
      );
  };
  return material;
}

const skin = animate(new MeshLambertMaterial({ vertexColors: true, flatShading: true }));
const shadow = animate(new MeshDepthMaterial());
const attributes = ['place', 'gait', 'gear', 'paint'];
const instanceSize = 4 * attributes.length;

/** All who share a model. */
class Troop {
  readonly mesh = new Mesh(new InstancedBufferGeometry(), skin);
  private numbers = new InstancedInterleavedBuffer(new Float32Array(0), instanceSize);
  private count = 0;

  constructor(private readonly model: BufferGeometry) {
    this.mesh.customDepthMaterial = shadow;
    this.mesh.castShadow = this.mesh.receiveShadow = true;
    this.mesh.frustumCulled = false;
  }

  begin(most: number): void {
    this.count = 0;
    if (this.numbers.count >= most) return;
    this.numbers = new InstancedInterleavedBuffer(new Float32Array(2 * most * instanceSize), instanceSize).setUsage(
      DynamicDrawUsage,
    );
    const geometry = new InstancedBufferGeometry();
    geometry.setIndex(this.model.index);
    geometry.attributes = { ...this.model.attributes };
    for (const [i, name] of attributes.entries())
      geometry.setAttribute(name, new InterleavedBufferAttribute(this.numbers, 4, 4 * i));
    this.mesh.geometry.dispose();
    this.mesh.geometry = geometry;
  }

  add(numbers: Float32Array): void {
    this.numbers.array.set(numbers, this.count++ * instanceSize);
  }

  end(): void {
    this.mesh.visible = this.count > 0;
    this.mesh.geometry.instanceCount = this.count;
    this.numbers.clearUpdateRanges();
    this.numbers.addUpdateRange(0, this.count * instanceSize);
    this.numbers.needsUpdate = true;
  }
}

/** What lasts from one drawing to the next. */
class Actor {
  phase = Math.random() * 2 * Math.PI;
  vigour = 0;
  strideTurn = 0;
  crouch = 0;
  aim = 0;
  recoil = 0;
  lowered = 0;
  flash = 0;
  readonly colour: Color;

  constructor(readonly member: Member) {
    this.colour = new Color(teamColours.of(member.team));
  }

  move(pose: Pose, seconds: number, isStill: boolean, isAtEase: boolean): void {
    const ease = isStill ? 1 : 1 - Math.exp(-12 * seconds);
    const speed = pose.speed;
    // Legs point the way that it goes, or walk backwards.
    const turn = speed > 0.2 ? turnBetween(pose.yaw, Math.atan2(pose.velocityX, pose.velocityZ)) : 0;
    const isBacking = Math.abs(turn) > 0.6 * Math.PI;
    const strides = this.member.flies ? 2.5 : (speed / metresPerStride + 0.3) * (isBacking ? -1 : 1);
    this.phase = (this.phase + 2 * Math.PI * strides * seconds) % (2 * Math.PI);
    this.strideTurn += (0.7 * (isBacking ? turnBetween(Math.PI, turn) : turn) - this.strideTurn) * ease;
    this.vigour += (Math.min(Math.sqrt(speed / 5), 1) - this.vigour) * ease;
    this.crouch += (Math.min((1 - pose.stature) / 0.4 + 0.5 * pose.jump, 1) - this.crouch) * ease;
    this.lowered += (Number(isAtEase) - this.lowered) * ease;
    this.aim -= this.aim * Math.min(1.5 * seconds, 1);
    this.recoil = Math.max(this.recoil - 9 * seconds, 0);
    this.flash = Math.max(this.flash - 7 * seconds, 0);
  }
}

export class Characters {
  readonly group = new Group();
  private readonly full = new Troop(
    mergeGeometries([
      ...skeleton.map((bone, index) => modelOf(bone.blocks, index)),
      ...gunKinds.map((kind, index) => modelOf(guns[kind], firstGunBone + index)),
    ]),
  );
  private readonly rough = new Troop(mergeGeometries(roughSkeleton.map(([bone, block]) => modelOf([block], bone))));
  private readonly flyers = new Troop(
    mergeGeometries(bird.map((blocks, index) => modelOf(blocks, firstBirdBone + index))),
  );
  private readonly troops = [this.full, this.rough, this.flyers];
  private cast: Member[] = [];
  private actors: Actor[] = [];
  private byName = new Map<string, Actor>();
  private gunOfWeapon: number[] = [];
  /** Whether NPCs raise their guns only to attack. */
  private lowersGuns = false;

  constructor() {
    this.group.add(...this.troops.map((troop) => troop.mesh));
  }

  reset({ weapons, game }: StageFacts): void {
    this.lowersGuns = game === 'flag';
    this.byName.clear();
    this.cast = [];
    this.gunOfWeapon = weapons.map((weapon) => gunKinds.indexOf(gunKindOf(weapon)));
  }

  fire(name: string, aim: number): void {
    Object.assign(this.byName.get(name) ?? {}, { aim, recoil: 1 });
  }

  flinch(name: string): void {
    Object.assign(this.byName.get(name) ?? {}, { flash: 1 });
  }

  /** `seconds` are the world's. */
  update(blend: Blend, seconds: number, eye: Vector3, isHidden: (name: string) => boolean): void {
    if (this.cast !== blend.to.cast) this.recast(blend.to.cast);
    for (const troop of this.troops) troop.begin(this.cast.length);
    const pose = new Pose();
    const numbers = new Float32Array(instanceSize);
    for (const [slot, actor] of this.actors.entries()) {
      const { member, colour } = actor;
      blend.read(slot, pose);
      if (pose.health === 0 || isHidden(member.name)) continue;
      const isAtEase = this.lowersGuns && member.name !== playerName && blend.to.states[pose.state] !== 'AttackEnemy';
      actor.move(pose, seconds, seconds === 0, isAtEase);
      const size = member.flies ? member.radius : member.height / characterHeight;
      numbers.set([
        pose.x,
        pose.y + pose.jump,
        pose.z,
        pose.yaw,
        actor.phase,
        actor.vigour,
        actor.crouch,
        actor.strideTurn,
        this.gunOfWeapon[pose.weapon] ?? -1,
        actor.aim,
        actor.recoil || -actor.lowered,
        size,
        colour.r,
        colour.g,
        colour.b,
        actor.flash,
      ]);
      const isRough = this.cast.length > fewCharacters && eye.distanceToSquared(pose) > roughBeyondMetres ** 2;
      (member.flies ? this.flyers : isRough ? this.rough : this.full).add(numbers);
    }
    for (const troop of this.troops) troop.end();
  }

  private recast(cast: Member[]): void {
    this.cast = cast;
    this.actors = cast.map((member) => {
      const known = this.byName.get(member.name);
      return known?.member.team === member.team && known.member.height === member.height ? known : new Actor(member);
    });
    this.byName = new Map(this.actors.map((actor) => [actor.member.name, actor]));
  }
}

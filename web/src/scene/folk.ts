// The people and animals of a living world.
import { Color, Matrix4, Vector3 } from 'three';
import { type Blend, Pose } from '../link/poses.ts';
import type { Member } from '../link/protocol.ts';
import type { Stage } from '../link/session.ts';
import { type Beast, beasts, coatOf, trotting } from './beasts.ts';
import { type Bone, characterHeight, isBow, isFists } from './models.ts';
import { hash } from './palette.ts';
import { activities, type Furniture, type Gait, strike, walking } from './postures.ts';
import { type Joint, type Part, Posture, Rigs } from './rigs.ts';
import type { Block } from './shapes.ts';
import { dress, humanJoints, tools, tradeOf } from './wardrobe.ts';

/** Posing more would take too long, so a larger cast is left to Characters. */
const mostFolk = 1000;
const seenWithinMetres = 400;
const metresPerStride = 1.9;
const blowSeconds = 0.35;

const noFurniture: Furniture = { seatBack: 0, bedBack: 0, bedHeight: 0.05 };
const villageFurniture: Furniture = { seatBack: 0.6, bedBack: 1.45, bedHeight: 0.55 };

/** What lasts from one drawing to the next. */
export class Figure {
  readonly beast: Beast | undefined;
  readonly joints: Joint[];
  readonly parts: Part[];
  readonly size: number;
  readonly posture = new Posture();
  readonly gait: Gait = { phase: 0, vigour: 0, crouch: 0 };
  /** Seconds, so that neighbours do not work in step. */
  readonly lead: number;
  /** Falls from 1 after it has struck. */
  blow = 0;
  isNew = true;

  constructor({ name, height }: Member) {
    this.beast = beasts.get(tradeOf(name));
    this.joints = this.beast?.joints ?? humanJoints;
    this.parts = this.beast ? coatOf(this.beast, name) : dress(name);
    this.size = this.beast ? 1 : height / characterHeight;
    this.lead = (hash(name) % 97) * 0.61;
  }

  /** Where its name goes: it may sit, lie or ride. */
  overHead({ x, y, z, yaw, jump }: Pose): Vector3 {
    const { lift, back, pitch } = this.posture;
    const middle = this.joints[0]?.pivot[1] ?? 0;
    const height = lift + middle * (1 + Math.cos(pitch)) + 0.3;
    return new Vector3(-back * Math.sin(yaw), height, -back * Math.cos(yaw))
      .multiplyScalar(this.size)
      .add({ x, y: y + jump, z });
  }

  /** For its ragdoll. */
  bones(): Bone[] {
    const painted = ({ blocks, colour: tint }: Part): Block[] =>
      blocks.map((block) => {
        const own = typeof block.colour === 'number' ? new Color().setScalar(block.colour) : new Color(block.colour);
        return { ...block, colour: own.multiply(tint).getStyle() };
      });
    return this.joints.map(({ pivot, parent }, index) => ({
      pivot,
      parent: index > 0 ? Math.max(parent, 0) : -1,
      blocks: this.parts.filter(({ joint }) => joint === index).flatMap(painted),
    }));
  }

  stride({ speed, stature }: Pose, seconds: number): void {
    const { gait } = this;
    gait.phase += 2 * Math.PI * (speed / (this.beast?.metresPerStride ?? metresPerStride) + 0.2) * seconds;
    gait.vigour = speed < 0.1 ? 0 : Math.min(Math.sqrt(speed / 5), 1);
    gait.crouch = Math.min((1 - stature) / 0.4, 1);
    this.blow = Math.max(this.blow - seconds / blowSeconds, 0);
  }
}

export class Folk {
  private readonly rigs = new Rigs();
  readonly group = this.rigs.group;
  private figures = new Map<string, Figure>();
  private cast: Member[] = [];
  private stage: Stage | null = null;

  reset(stage: Stage): void {
    this.stage = stage;
    this.cast = [];
    this.figures.clear();
  }

  /** Undefined for one whom it does not draw. */
  find(name: string): Figure | undefined {
    return this.figures.get(name);
  }

  /** `seconds` are the world's. */
  update(blend: Blend, seconds: number, eye: Vector3, isHidden: (name: string) => boolean): void {
    if (this.cast !== blend.to.cast) this.recast(blend.to.cast);
    // Measured from the camera, since a shader's numbers are too coarse far from the origin.
    const origin = this.group.position.copy(eye);
    const [pose, feet, scale] = [new Pose(), new Matrix4(), new Vector3()];
    this.rigs.begin();
    for (const [name, figure] of this.figures) {
      blend.read(blend.to.slots.get(name) ?? 0, pose);
      if (pose.health === 0 || isHidden(name) || eye.distanceTo(pose) > seenWithinMetres) continue;
      figure.stride(pose, seconds);
      const time = blend.tick / (this.stage?.tick_rate ?? 1) + figure.lead;
      const { posture, tool } = figure.beast
        ? { posture: trotting(figure.gait, time), tool: undefined }
        : this.occupy(figure, pose, blend.to.states[pose.state] ?? '', time);
      figure.posture.approach(posture, seconds === 0 || figure.isNew ? 1 : 1 - Math.exp(-14 * seconds));
      figure.isNew = false;
      feet.makeRotationY(pose.yaw).scale(scale.setScalar(figure.size));
      feet.setPosition(pose.x - origin.x, pose.y + pose.jump - origin.y, pose.z - origin.z);
      this.rigs.add(figure.joints, tool ? [...figure.parts, tool] : figure.parts, figure.posture, feet);
    }
    this.rigs.end();
  }

  private occupy(figure: Figure, pose: Pose, state: string, time: number): { posture: Posture; tool?: Part } {
    const named = activities.get(state);
    const activity = named?.isMobile || pose.speed < 0.3 ? named : undefined;
    const posture = walking(figure.gait);
    activity?.pose?.(posture, time, this.stage?.game === 'village' ? villageFurniture : noFurniture);
    if (figure.blow > 0) strike(posture, figure.blow);
    const weapon = this.stage?.weapons[pose.weapon];
    const isArmed = weapon && !isFists(weapon) && posture.back === 0;
    return { posture, tool: activity?.tool ?? (isArmed ? tools[isBow(weapon) ? 'bow' : 'club'] : undefined) };
  }

  private recast(cast: Member[]): void {
    this.cast = cast;
    const walkers = this.stage?.has_calendar && cast.length <= mostFolk ? cast.filter(({ flies }) => !flies) : [];
    this.figures = new Map(walkers.map((member) => [member.name, this.figures.get(member.name) ?? new Figure(member)]));
  }
}

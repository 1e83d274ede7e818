// Where agents are, at a frame or between two. The numbers are those of Pose in src/inspect/frames/frame.h.
import { bladeOf, type Frame } from './frame.ts';
import type { Blade, Point } from './protocol.ts';

const poseSize = 12;
/** Faster than this, in metres a tick, is a teleport. */
const longestStride = 4;

export class Pose {
  x = 0;
  y = 0;
  z = 0;
  velocityX = 0;
  velocityZ = 0;
  /** About the upright axis, from +z towards +x. */
  yaw = 0;
  stature = 1;
  jump = 0;
  /** As a share; -1 for one that does not fight. */
  health = -1;
  weapon = -1;
  state = 0;

  read(frame: Frame, slot: number): this {
    const at = (offset: number): number => frame.poses[slot * poseSize + offset] ?? 0;
    this.x = at(0);
    this.y = at(1);
    this.z = at(2);
    this.velocityX = at(3);
    this.velocityZ = at(4);
    this.yaw = Math.atan2(at(5), at(6));
    this.stature = at(7);
    this.jump = at(8);
    this.health = at(9);
    this.weapon = at(10);
    this.state = at(11);
    return this;
  }

  get speed(): number {
    return Math.hypot(this.velocityX, this.velocityZ);
  }
}

export function turnBetween(from: number, to: number): number {
  const turn = to - from;
  return turn - 2 * Math.PI * Math.round(turn / (2 * Math.PI));
}

/** Null if nobody of that name is in the frame. */
export function poseOf(frame: Frame, name: string): Pose | null {
  const slot = frame.slots.get(name);
  return slot === undefined ? null : new Pose().read(frame, slot);
}

/** A moment from one frame to a later one. Its cast is the later one's. */
export class Blend {
  private static readonly earlier = new Pose();
  /** Those who did not travel from where they were to where they are. */
  private readonly jumpers: Set<string>;

  constructor(
    readonly from: Frame,
    readonly to: Frame,
    readonly share: number,
  ) {
    const jumps = to.happenings.filter(({ type }) => type === 'teleported' || type === 'spawned');
    this.jumpers = new Set(jumps.map(({ agent }) => agent));
  }

  get tick(): number {
    return this.from.tick + (this.to.tick - this.from.tick) * this.share;
  }

  read(slot: number, pose: Pose): Pose {
    pose.read(this.to, slot);
    const name = this.to.cast[slot]?.name ?? '';
    const before = this.from.cast === this.to.cast ? slot : this.from.slots.get(name);
    if (before === undefined || this.share >= 1 || this.jumpers.has(name)) return pose;
    const earlier = Blend.earlier.read(this.from, before);
    const stride = Math.hypot(pose.x - earlier.x, pose.y - earlier.y, pose.z - earlier.z);
    if (stride > longestStride * (this.to.tick - this.from.tick)) return pose;
    const back = 1 - this.share;
    pose.x += (earlier.x - pose.x) * back;
    pose.y += (earlier.y - pose.y) * back;
    pose.z += (earlier.z - pose.z) * back;
    pose.stature += (earlier.stature - pose.stature) * back;
    pose.jump += (earlier.jump - pose.jump) * back;
    pose.yaw += turnBetween(pose.yaw, earlier.yaw) * back;
    return pose;
  }

  /** It turns about its grip, so that it keeps its length. */
  blade(name: string): Blade | undefined {
    const [earlier, later] = [bladeOf(this.from, name), bladeOf(this.to, name)];
    if (!earlier || !later || this.share >= 1 || this.jumpers.has(name)) return later;
    const mix = (a: number, b: number): number => a + (b - a) * this.share;
    const each = (number: (axis: 0 | 1 | 2) => number): Point => [number(0), number(1), number(2)];
    const way = ({ grip, tip }: Blade): Point => each((axis) => tip[axis] - grip[axis]);
    const [first, last] = [way(earlier), way(later)];
    const grip = each((axis) => mix(earlier.grip[axis], later.grip[axis]));
    const along = each((axis) => mix(first[axis], last[axis]));
    const stretch = Math.hypot(...last) / (Math.hypot(...along) || 1);
    const goesOn = earlier.move === later.move && earlier.phase === later.phase;
    const progress = mix(goesOn ? earlier.progress : 0, later.progress);
    return { ...later, grip, tip: each((axis) => grip[axis] + stretch * along[axis]), progress };
  }

  find(name: string): Pose | null {
    const slot = this.to.slots.get(name);
    return slot === undefined ? null : this.read(slot, new Pose());
  }
}

// Swords and clubs, the trails that they leave, and the warnings before a strong blow.
import { Matrix4, Vector3 } from 'three';
import type { Pose } from '../link/poses.ts';
import type { Blade, Member, Point } from '../link/protocol.ts';
import { isGiant } from './costumes.ts';
import { band } from './ripples.ts';
import { box } from './shapes.ts';
import { between, type Sketch } from './sketch.ts';

const shortestSword = 0.85;
const trailSeconds = 0.16;
const trailPieces = 4;
/** A frame does not say how far a move advances, so a warning shows what is usual. */
const lungeMetres = 4.2;

export const dangerColour = '#ff3b24';

// Each is 1 m long, from its grip up y, with its edges along z.
export const swordEdge = [
  box([0.04, 0.8, 0.095], [0, 0.49, 0], '#eef3fa', 0.85),
  box([0.034, 0.11, 0.081], [0, 0.945, 0], '#eef3fa', 0),
];
export const swordHilt = [
  box([0.07, 0.035, 0.25], [0, 0.075, 0], '#d9a441'),
  box([0.035, 0.18, 0.035], [0, -0.03, 0], '#4d3324'),
  box([0.06, 0.05, 0.06], [0, -0.13, 0], '#d9a441'),
];
export const clubHead = [
  box([0.1, 0.5, 0.1], [0, 0.69, 0], '#74492c', 2),
  box([0.2, 0.06, 0.2], [0, 0.97, 0], '#74492c', 0.6),
  ...[0.72, 0.88].flatMap((y) => [
    box([0.26, 0.035, 0.035], [0, y, 0], '#b9c2d0'),
    box([0.035, 0.035, 0.26], [0, y - 0.06, 0], '#b9c2d0'),
  ]),
];
export const clubHaft = [box([0.055, 0.56, 0.055], [0, 0.17, 0], '#8a5c36', 1.7)];

function lengthOf({ grip, tip }: Blade): number {
  return Math.hypot(tip[0] - grip[0], tip[1] - grip[1], tip[2] - grip[2]);
}

/** A shorter blade is a claw or a fist. */
export function isArmed(blade: Blade | undefined): boolean {
  return blade !== undefined && lengthOf(blade) >= shortestSword;
}

export function isStriking({ kind }: Blade): boolean {
  return kind !== '' && !['dodge', 'block', 'flinch', 'stagger'].includes(kind);
}

export function isStrong(blade: Blade, member: Member): boolean {
  return isStriking(blade) && (blade.kind === 'special' || isGiant(member) || /chop|smash|slam|heavy/.test(blade.move));
}

/** Puts a model on the line from grip to tip. `yaw` is its owner's. */
export function bladeMatrix(blade: Blade, yaw: number): Matrix4 {
  const grip = new Vector3(...blade.grip);
  const along = new Vector3(...blade.tip).sub(grip);
  const length = along.length();
  const flat = new Vector3(Math.cos(yaw), 0.6, -Math.sin(yaw)).projectOnPlane(along).setLength(length);
  return new Matrix4().makeBasis(flat, along, flat.clone().cross(along).setLength(length)).setPosition(grip);
}

export class Trail {
  private marks: { clock: number; grip: Vector3; along: Vector3 }[] = [];
  private last: Trail['marks'][number] | null = null;
  private colour = 'white';

  follow(blade: Blade, clock: number, colour: string): void {
    if (clock === this.last?.clock) return;
    const grip = new Vector3(...blade.grip);
    const mark = { clock, grip, along: new Vector3(...blade.tip).sub(grip) };
    this.marks = this.marks.filter((one) => clock - one.clock < trailSeconds);
    if (blade.phase === 'active' && isStriking(blade)) {
      if (this.marks.length === 0 && this.last && clock - this.last.clock < trailSeconds) this.marks.push(this.last);
      this.marks.push(mark);
      this.colour = colour;
    }
    this.last = mark;
  }

  draw(sketch: Sketch, clock: number): void {
    for (const [i, later] of this.marks.entries()) {
      const earlier = this.marks[i - 1];
      if (!earlier) continue;
      const pointAt = (share: number, out: number): Point =>
        earlier.along
          .clone()
          .lerp(later.along, share)
          .setLength(out * later.along.length())
          .add(earlier.grip.clone().lerp(later.grip, share))
          .toArray();
      for (let piece = 0; piece < trailPieces; piece++) {
        const shares = [piece / trailPieces, (piece + 1) / trailPieces];
        const age = clock - earlier.clock - ((later.clock - earlier.clock) * (piece + 0.5)) / trailPieces;
        const edge = (out: number): Point[] => shares.map((share) => pointAt(share, out));
        band(sketch, edge(0.2), edge(1.03), this.colour, 0, 0.9 * Math.max(1 - age / trailSeconds, 0));
      }
    }
  }
}

function around({ x, y, z, yaw }: Pose, turn: number, metres: number, lift = 0.04): Point {
  return [x + metres * Math.sin(yaw + turn), y + lift, z + metres * Math.cos(yaw + turn)];
}

function arc(pose: Pose, half: number, metres: number, lift?: number): Point[] {
  return Array.from({ length: 13 }, (_, i) => around(pose, half * (i / 6 - 1), metres, lift));
}

/** The ground that a strong blow threatens. It fills as the blow comes nearer. */
export function drawWarning(sketch: Sketch, blade: Blade, pose: Pose, member: Member, colour: string): void {
  const reach = lengthOf(blade) + 0.75 * member.height;
  const half = isGiant(member) ? 1.15 : 0.3;
  const lane = (metres: number, point: number): Point[] =>
    [-0.45, 0, 0.45].map((side) => {
      const ahead = metres + (side === 0 ? point : 0);
      return around(pose, Math.atan2(side, ahead), Math.hypot(side, ahead));
    });
  const [near, far] =
    blade.kind === 'special'
      ? [lane(member.radius, 0), lane(reach + lungeMetres - 1.2, 0.5)]
      : [arc(pose, half, member.radius), arc(pose, half, reach)];
  const filled = near.map((point, i) => between(point, far[i] ?? point, blade.progress));
  band(sketch, near, filled, colour, 0.25, 0.6);
  band(sketch, filled, far, colour, 0.14, 0.14);
  sketch.loop([...near, ...[...far].reverse()], colour);
}

/** An arrowhead on the ground, the way that one faces. */
export function drawHeading(sketch: Sketch, pose: Pose): void {
  const wings = [around(pose, -0.13, 1.7), around(pose, 0, 2.1), around(pose, 0.13, 1.7)];
  sketch.fan(around(pose, 0, 1.82), wings, '#ffffff', 0.7);
}

/** A pane before one who blocks. */
export function drawGuard(sketch: Sketch, pose: Pose, { radius, height }: Member): void {
  const [low, middle, high] = [0.35, 0.65, 0.95].map((share) => arc(pose, 1.2, radius + 0.45, share * height));
  for (const edge of [low, high]) band(sketch, edge ?? [], middle ?? [], '#6cc4ff', 0.05, 0.5);
}

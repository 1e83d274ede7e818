// Jointed figures made of parts. All who share a part are drawn at once, each in its own colour.
import { Color, Euler, Matrix4, Vector3 } from 'three';
import type { Point } from '../link/protocol.ts';
import { Batch } from './batch.ts';
import type { Block } from './shapes.ts';

export interface Joint {
  pivot: Point;
  /** An earlier one, or -1. */
  parent: number;
}

export interface Part {
  joint: number;
  /** Parts that are alike must share this very array. */
  blocks: Block[];
  /** It multiplies the blocks' own. */
  colour: Color;
}

export function part(joint: number, blocks: Block[], colour = 'white'): Part {
  return { joint, blocks, colour: new Color(colour) };
}

const mostJoints = 10;

/** In metres and radians. */
export class Posture {
  lift = 0;
  back = 0;
  /** Of the whole, about its first joint. -π/2 lays it on its back. */
  pitch = 0;
  roll = 0;
  /** By joint. Above 0, what hangs from one swings back, and what stands on it leans forward. */
  readonly bends = new Array<number>(mostJoints).fill(0);
  /** By joint, away from the body's middle. */
  readonly spreads = new Array<number>(mostJoints).fill(0);

  approach(wanted: Posture, share: number): void {
    for (const name of ['lift', 'back', 'pitch', 'roll'] as const) this[name] += (wanted[name] - this[name]) * share;
    for (const name of ['bends', 'spreads'] as const) {
      for (const [i, angle] of this[name].entries()) this[name][i] = angle + ((wanted[name][i] ?? 0) - angle) * share;
    }
  }
}

const [angles, shift, turn] = [new Euler(), new Vector3(), new Matrix4()];

function turnAbout(pivot: Point, pitch: number, roll: number): Matrix4 {
  turn.makeRotationFromEuler(angles.set(pitch, 0, roll));
  shift.fromArray(pivot).applyMatrix4(turn);
  return turn.setPosition(pivot[0] - shift.x, pivot[1] - shift.y, pivot[2] - shift.z);
}

export class Rigs {
  private readonly batch = new Batch();
  readonly group = this.batch.group;
  private readonly root = new Matrix4();
  private readonly placed = Array.from({ length: mostJoints }, () => new Matrix4());

  begin(): void {
    this.batch.begin();
  }

  /** `feet` puts the figure into the group. */
  add(joints: Joint[], parts: Part[], posture: Posture, feet: Matrix4): void {
    const { root, placed } = this;
    root.makeTranslation(0, posture.lift, -posture.back).premultiply(feet);
    root.multiply(turnAbout(joints[0]?.pivot ?? [0, 0, 0], posture.pitch, posture.roll));
    for (const [i, { pivot, parent }] of joints.entries()) {
      const own = turnAbout(pivot, posture.bends[i] ?? 0, Math.sign(pivot[0]) * (posture.spreads[i] ?? 0));
      placed[i]?.multiplyMatrices(placed[parent] ?? root, own);
    }
    for (const { joint, blocks, colour } of parts) this.batch.add(blocks, placed[joint] ?? root, colour);
  }

  end(): void {
    this.batch.end();
  }
}

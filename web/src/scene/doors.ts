// The leaves of doors, which swing aside while the world says that they are open.
import { Group, type Mesh } from 'three';
import type { Frame } from '../link/frame.ts';
import type { Fixture } from '../link/protocol.ts';
import { type Block, discard, meshOf } from './shapes.ts';

// As the world hangs them, in src/world/objects.cpp.
const usualHalfWidth = 0.7;
const height = 2.2;
const openAngle = 1.5;

/** Its hinge is at the origin, and it reaches along x. */
function leafOf(width: number): Block[] {
  const boards = ['#96663c', '#8a5c36', '#9e6e42'];
  return [
    ...boards.map(
      (colour, i): Block => ({
        size: [Math.abs(width) / 3 - 0.006, height, 0.06],
        at: [(width * (i + 0.5)) / 3, height / 2, 0],
        colour,
      }),
    ),
    ...[0.45, 1.75].map(
      (y): Block => ({ size: [0.9 * Math.abs(width), 0.08, 0.08], at: [0.45 * width, y, 0], colour: '#3d4250' }),
    ),
    { size: [0.05, 0.12, 0.14], at: [0.87 * width, 1.05, 0], colour: '#3d4250' },
  ];
}

class Door {
  readonly frame = new Group();
  /** From 0 when it is shut to 1. */
  openness = 0;
  private readonly leaves: Mesh[];

  constructor({ position, facing, radius }: Fixture) {
    const half = radius || usualHalfWidth;
    this.leaves = [-1, 1].map((side) => meshOf(leafOf(-side * half)).translateX(side * half));
    this.frame.add(...this.leaves).position.set(...position);
    this.frame.rotation.y = Math.atan2(facing[0], facing[2]);
  }

  swing(isOpen: boolean, share: number): void {
    this.openness += (Number(isOpen) - this.openness) * share;
    for (const leaf of this.leaves) leaf.rotation.y = Math.sign(leaf.position.x) * openAngle * this.openness;
  }
}

export class Doors {
  readonly group = new Group();
  readonly byName = new Map<string, Door>();

  clear(): void {
    for (const door of this.byName.values()) discard(door.frame);
    this.byName.clear();
  }

  /** `seconds` are the world's. */
  update({ fixtures, open_doors }: Frame, seconds: number): void {
    const unused = new Map(this.byName);
    for (const [index, fixture] of fixtures.entries()) {
      if (!fixture.is_door) continue;
      const door = this.byName.get(fixture.name) ?? new Door(fixture);
      if (!unused.delete(fixture.name)) this.group.add(door.frame);
      this.byName.set(fixture.name, door);
      door.swing(open_doors.includes(index), seconds === 0 ? 1 : 1 - Math.exp(-12 * seconds));
    }
    for (const [name, door] of unused) {
      discard(door.frame);
      this.byName.delete(name);
    }
  }
}

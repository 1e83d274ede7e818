// The player's own fists, which punch in turn.
import { Group } from 'three';
import { type Block, meshOf } from './shapes.ts';

const skin = '#e3b48f';
const punchSeconds = 0.4;

/** It points along -z, as a camera looks. `side` is 1 for the right. */
function fist(side: number): Block[] {
  return [
    { size: [0.1, 0.085, 0.1], at: [0, 0, 0], colour: skin, taper: 0.9 },
    ...[-1.5, -0.5, 0.5, 1.5].map(
      (finger): Block => ({ size: [0.022, 0.06, 0.04], at: [0.025 * finger, 0.018, -0.055], colour: '#d9a67f' }),
    ),
    { size: [0.03, 0.035, 0.075], at: [-0.06 * side, -0.012, -0.02], colour: '#d9a67f' },
    { size: [0.07, 0.065, 0.08], at: [0, -0.005, 0.08], colour: skin },
    { size: [0.095, 0.5, 0.09], at: [0, -0.005, 0.36], colour: '#4c5a52', taper: 1.4, tilt: Math.PI / 2 },
  ];
}

export class Fists {
  readonly group = new Group();
  private readonly hands = [-1, 1].map((side) => ({ side, mesh: meshOf(fist(side)) }));
  private punchingSide = -1;
  /** How far the last punch has got, from 0 to 1. */
  private progress = 1;
  private stride = 0;

  constructor() {
    this.group.add(...this.hands.map(({ mesh }) => mesh));
  }

  punch(): void {
    this.punchingSide *= -1;
    this.progress = 0;
  }

  update(speed: number, seconds: number): void {
    this.stride += 2.2 * speed * seconds;
    // By no more than a third at once, so that a slow page shows it too.
    this.progress = Math.min(this.progress + Math.min(seconds / punchSeconds, 1 / 3), 1);
    for (const { side, mesh } of this.hands) {
      const reach = side === this.punchingSide ? Math.sin(Math.PI * this.progress ** 0.55) : 0;
      const bob = 0.003 * Math.min(speed, 6) * side * Math.sin(this.stride);
      mesh.position.set(side * (0.29 - 0.22 * reach), -0.31 + 0.2 * reach + bob, -0.62 - 0.2 * reach);
      mesh.rotation.set(0.6 - 0.3 * reach, side * (0.25 + 0.15 * reach), -side * 0.7 * (1 - reach));
    }
  }
}

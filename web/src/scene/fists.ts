// The player's own fists, which punch in turn.
import { Group } from 'three';
import { type Block, meshOf } from './shapes.ts';

const skin = '#e3b48f';
const shadedSkin = '#d3a17c';
const punchSeconds = 0.4;

/** It points along -z, as a camera looks. `side` is 1 for the right. */
function fist(side: number): Block[] {
  const finger = (place: number): Block => ({
    size: [0.022, 0.075, 0.05],
    at: [0.026 * place, 0.008 - 0.003 * Math.abs(place), -0.04],
    colour: skin,
    taper: 0.85,
  });
  return [
    { size: [0.094, 0.062, 0.09], at: [0, 0, 0.005], colour: shadedSkin },
    ...[-1.5, -0.5, 0.5, 1.5].map(finger),
    { size: [0.028, 0.03, 0.07], at: [-0.058 * side, -0.014, -0.02], colour: skin },
    { size: [0.078, 0.06, 0.07], at: [0, -0.002, 0.075], colour: '#6b4428', tilt: Math.PI / 2 },
    { size: [0.09, 0.6, 0.085], at: [0, -0.002, 0.4], colour: '#4c5a52', taper: 1.5, tilt: Math.PI / 2 },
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
      mesh.position.set(side * (0.3 - 0.23 * reach), -0.29 + 0.19 * reach + bob, -0.78 - 0.1 * reach);
      mesh.rotation.set(0.75 - 0.4 * reach, side * (0.2 + 0.25 * reach), -side * 0.15 * (1 - reach));
    }
  }
}

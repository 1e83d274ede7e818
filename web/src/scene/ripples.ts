// Rings that spread over the ground and fade, as far as an aura or a blow reaches.
import type { Vector3 } from 'three';
import type { Point } from '../link/protocol.ts';
import { circle } from './prisms.ts';
import { Sketch } from './sketch.ts';

const lifeSeconds = 0.7;
const mostRipples = 40;

/** Fills the space between two lines of as many points, each with its own opacity. */
export function band(sketch: Sketch, inner: Point[], outer: Point[], colour: string, from: number, to: number): void {
  for (let i = 1; i < inner.length; i++) {
    const [a, b, c, d] = [inner[i - 1], inner[i], outer[i - 1], outer[i]];
    if (!a || !b || !c || !d) continue;
    sketch.triangles([a, b], colour, from);
    sketch.triangles([c, c, d], colour, to);
    sketch.triangles([b], colour, from);
  }
}

export class Ripples {
  private readonly sketch = new Sketch(1, false);
  readonly group = this.sketch.group;
  private all: { centre: Point; radius: number; colour: string; age: number }[] = [];

  add({ x, y, z }: Vector3, radius: number, colour: string): void {
    if (this.all.length < mostRipples) this.all.push({ centre: [x, y + 0.06, z], radius, colour, age: 0 });
  }

  clear(): void {
    this.all = [];
  }

  advance(seconds: number): void {
    for (const one of this.all) one.age += seconds;
    this.all = this.all.filter(({ age }) => age < lifeSeconds);
  }

  draw(): void {
    for (const { centre, radius, colour, age } of this.all) {
      const left = 1 - age / lifeSeconds;
      const reach = radius * (1 - 0.9 * left ** 4);
      const ring = (metres: number, lift = 0): Point[] => {
        const points = circle([centre[0], centre[1] + lift, centre[2]], metres, 20);
        return [...points, ...points.slice(0, 1)];
      };
      band(this.sketch, ring(0.7 * reach), ring(reach), colour, 0, 0.75 * left);
      band(this.sketch, ring(reach, 0.12 * radius), ring(reach), colour, 0, 0.6 * left);
    }
    this.sketch.show();
  }
}

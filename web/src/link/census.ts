// The map of everyone, as src/inspect/frames/census.h packs it.
import type { Census } from './protocol.ts';

const side = 512;

export interface Dot {
  x: number;
  z: number;
  /** A place among `details`. */
  level: number;
}

export function dotsOf({ dots, corner, width }: Census): Dot[] {
  let cell = 0;
  return dots.map((dot) => {
    cell += dot >>> 2;
    return {
      x: corner[0] + (((cell % side) + 0.5) * width) / side,
      z: corner[2] + ((Math.floor(cell / side) + 0.5) * width) / side,
      level: dot & 3,
    };
  });
}

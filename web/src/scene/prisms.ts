// The outlines of volumes.
import type { Point, Shape } from '../link/protocol.ts';

export interface Prism {
  /** In order around it, at its foot. */
  outline: Point[];
  height: number;
}

export function circle([x, y, z]: Point, radius: number, sides = 32): Point[] {
  return Array.from({ length: sides }, (_, i) => {
    const angle = (2 * Math.PI * i) / sides;
    return [x + radius * Math.sin(angle), y, z + radius * Math.cos(angle)];
  });
}

/** One point is the middle of a cylinder, two are opposite corners of a box, and more are surrounded. */
export function prismOf({ points, radius }: Shape): Prism {
  const [a = [0, 0, 0], b] = points;
  if (!b) return { outline: circle(a, radius), height: 0 };
  const heights = points.map((point) => point[1]);
  const low = Math.min(...heights);
  const all: Point[] = points.length === 2 ? [a, [a[0], 0, b[2]], b, [b[0], 0, a[2]]] : points;
  const sorted = all.map(([x, , z]): Point => [x, low, z]).sort((p, q) => p[0] - q[0] || p[2] - q[2]);
  // Andrew's monotone chain.
  const chain = (row: Point[]): Point[] => {
    const kept: Point[] = [];
    for (const next of row) {
      for (let [p, q] = kept.slice(-2); p && q; [p, q] = kept.slice(-2)) {
        if ((q[0] - p[0]) * (next[2] - p[2]) > (q[2] - p[2]) * (next[0] - p[0])) break;
        kept.pop();
      }
      kept.push(next);
    }
    return kept.slice(0, -1);
  };
  return { outline: [...chain(sorted), ...chain([...sorted].reverse())], height: Math.max(...heights) - low };
}

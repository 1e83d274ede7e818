// A level's triangles, sorted into squares of ground so that only those near the camera need be drawn.
import { Box3, Vector3 } from 'three';

const chunkMetres = 128;
/** A level of no more than this is one chunk. */
const fewTriangles = 30_000;
/** Whatever lies this near is drawn, however much it is. */
const leastMetres = 150;

export interface Chunk {
  triangles: number[];
  bounds: Box3;
}

/** Along the ground. */
export function metresTo({ bounds: { min, max } }: Chunk, { x, z }: Vector3): number {
  return Math.hypot(Math.max(min.x - x, 0, x - max.x), Math.max(min.z - z, 0, z - max.z));
}

export class Chunks {
  readonly all: Chunk[];
  readonly bounds = new Box3();

  constructor(
    private readonly vertices: Float32Array,
    private readonly indices: Uint32Array,
  ) {
    const size = this.triangleCount <= fewTriangles ? Number.POSITIVE_INFINITY : chunkMetres;
    const bySquare = new Map<number, Chunk>();
    const corner = new Vector3();
    for (let triangle = 0; triangle < this.triangleCount; triangle++) {
      this.read(triangle, 0, corner);
      const square = Math.floor(corner.x / size) * 2 ** 20 + Math.floor(corner.z / size);
      let chunk = bySquare.get(square);
      if (!chunk) {
        chunk = { triangles: [], bounds: new Box3() };
        bySquare.set(square, chunk);
      }
      chunk.triangles.push(triangle);
      for (let i = 0; i < 3; i++) chunk.bounds.expandByPoint(this.read(triangle, i, corner));
    }
    this.all = [...bySquare.values()];
    for (const chunk of this.all) this.bounds.union(chunk.bounds);
    if (this.bounds.isEmpty()) this.bounds.expandByPoint(new Vector3());
  }

  get triangleCount(): number {
    return this.indices.length / 3;
  }

  read(triangle: number, corner: number, into: Vector3): Vector3 {
    return into.fromArray(this.vertices, 3 * (this.indices[3 * triangle + corner] ?? 0));
  }

  /** Nine numbers for each. */
  cornersOf(triangles: number[]): Float32Array {
    const corners = new Float32Array(9 * triangles.length);
    const corner = new Vector3();
    for (const [place, triangle] of triangles.entries()) {
      for (let i = 0; i < 3; i++) this.read(triangle, i, corner).toArray(corners, 9 * place + 3 * i);
    }
    return corners;
  }

  /** The nearest, up to a number of triangles. Nothing is missing within `radius`. */
  around(focus: Vector3, mostTriangles: number): { chunks: Chunk[]; radius: number } {
    const chunks: Chunk[] = [];
    let triangles = 0;
    for (const chunk of this.all.toSorted((a, b) => metresTo(a, focus) - metresTo(b, focus))) {
      const radius = metresTo(chunk, focus);
      triangles += chunk.triangles.length;
      if (triangles > mostTriangles && radius > leastMetres) return { chunks, radius };
      chunks.push(chunk);
    }
    return { chunks, radius: Number.POSITIVE_INFINITY };
  }
}

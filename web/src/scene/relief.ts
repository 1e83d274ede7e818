// A whole level as a coarse grid of heights and colours: the land beyond the chunks that are drawn, and under the map.
import { BufferAttribute, BufferGeometry, Color, Mesh, MeshLambertMaterial, Triangle, Vector3 } from 'three';
import type { Chunks } from './chunks.ts';

const mostCells = 128;
/** Finer than the ground's own triangles, it would have holes. */
const leastSpacing = 8.5;
const sunkMetres = 200;

export class Relief {
  readonly spacing: number;
  /** Points along each side. */
  readonly side: number;
  readonly corner: Vector3;
  /** The lowest near each point, so that it stays under the level itself; infinite where that has nothing. */
  private readonly heights: Float32Array;
  /** For each point, red, green and blue times an area, and that area. */
  private readonly paint: Float32Array;
  /** The middle and the radius of the ring in which the level itself is drawn, from the corner. */
  private readonly hollow = { value: new Vector3() };

  constructor(chunks: Chunks, colourOf: (triangle: number) => Color) {
    const size = chunks.bounds.getSize(new Vector3());
    this.corner = chunks.bounds.min.clone().setY(0);
    this.spacing = Math.max(size.x / mostCells, size.z / mostCells, leastSpacing);
    this.side = Math.round(Math.max(size.x, size.z) / this.spacing) + 1;
    this.heights = new Float32Array(this.side ** 2).fill(Number.POSITIVE_INFINITY);
    this.paint = new Float32Array(4 * this.side ** 2);
    const shape = new Triangle();
    const corners = [shape.a, shape.b, shape.c];
    for (let triangle = 0; triangle < chunks.triangleCount; triangle++) {
      for (let i = 0; i < 3; i++) chunks.read(triangle, i, corners[i] ?? shape.a);
      const [colour, area] = [colourOf(triangle), shape.getArea()];
      for (const corner of corners) this.add(corner, colour, area);
    }
  }

  /** Null where the level has nothing. */
  at(x: number, z: number): { height: number; colour: Color } | null {
    const [column, row] = [x - this.corner.x, z - this.corner.z].map((metres) => Math.round(metres / this.spacing));
    if (column === undefined || row === undefined || Math.min(column, row) < 0 || column >= this.side) return null;
    const point = row * this.side + column;
    const height = this.heights[point] ?? Number.POSITIVE_INFINITY;
    return Number.isFinite(height) ? { height, colour: this.colourAt(point) } : null;
  }

  /** Sinks the mesh out of sight within a circle. */
  makeRoom(centre: Vector3, radius: number): void {
    this.hollow.value.set(centre.x - this.corner.x, centre.z - this.corner.z, radius - 1.5 * this.spacing);
  }

  mesh(): Mesh {
    const { side, spacing, heights } = this;
    const [positions, colours] = [new Float32Array(3 * heights.length), new Float32Array(3 * heights.length)];
    const indices: number[] = [];
    for (const [point, height] of heights.entries()) {
      const [column, row] = [point % side, Math.floor(point / side)];
      positions.set([column * spacing, Number.isFinite(height) ? height - 0.5 : 0, row * spacing], 3 * point);
      this.colourAt(point).toArray(colours, 3 * point);
      const cell = [point, point + side, point + 1, point + 1, point + side, point + side + 1];
      if (column + 1 < side && cell.every((corner) => Number.isFinite(heights[corner]))) indices.push(...cell);
    }
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(positions, 3))
      .setAttribute('color', new BufferAttribute(colours, 3))
      .setIndex(indices);
    const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
    material.onBeforeCompile = (shader) => {
      shader.uniforms.hollow = this.hollow;
      shader.vertexShader = `uniform vec3 hollow;\n${shader.vertexShader}`.replace(
        '#include <begin_vertex>',
        `#include <begin_vertex>\nif (distance(position.xz, hollow.xy) < hollow.z) transformed.y -= ${sunkMetres}.0;`,
      );
    };
    const mesh = new Mesh(geometry, material);
    mesh.position.copy(this.corner);
    return mesh;
  }

  private add({ x, y, z }: Vector3, { r, g, b }: Color, area: number): void {
    const { corner, spacing, heights, paint } = this;
    const point = Math.round((z - corner.z) / spacing) * this.side + Math.round((x - corner.x) / spacing);
    heights[point] = Math.min(heights[point] ?? y, y);
    const first = 4 * point;
    paint[first] = (paint[first] ?? 0) + r * area;
    paint[first + 1] = (paint[first + 1] ?? 0) + g * area;
    paint[first + 2] = (paint[first + 2] ?? 0) + b * area;
    paint[first + 3] = (paint[first + 3] ?? 0) + area;
  }

  private colourAt(point: number): Color {
    return new Color().fromArray(this.paint, 4 * point).multiplyScalar(1 / (this.paint[4 * point + 3] || 1));
  }
}

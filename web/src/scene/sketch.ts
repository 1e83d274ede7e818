// Lines and translucent triangles that are drawn anew whenever they change.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  DoubleSide,
  Group,
  type InterleavedBufferAttribute,
  Mesh,
  MeshBasicMaterial,
} from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import type { Point } from '../link/protocol.ts';
import { circle } from './prisms.ts';

export function raised([x, y, z]: Point, metres: number): Point {
  return [x, y + metres, z];
}

export function between(a: Point, b: Point, share: number): Point {
  return [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share];
}

const colours = new Map<string, Color>();

function rgb(name: string): [number, number, number] {
  const colour = colours.get(name) ?? new Color(name);
  colours.set(name, colour);
  return [colour.r, colour.g, colour.b];
}

export class Sketch {
  readonly group = new Group();
  private readonly lines: LineSegments2;
  private readonly faces: Mesh;
  private ends: number[] = [];
  private endColours: number[] = [];
  private corners: number[] = [];
  private cornerColours: number[] = [];
  private lineRoom = 0;
  private cornerRoom = 0;

  /** With `isOnTop`, walls do not hide it. */
  constructor(pixels: number, isOnTop: boolean) {
    const shared = { vertexColors: true, transparent: true, depthTest: !isOnTop, depthWrite: false };
    this.lines = new LineSegments2(new LineSegmentsGeometry(), new LineMaterial({ ...shared, linewidth: pixels }));
    this.faces = new Mesh(new BufferGeometry(), new MeshBasicMaterial({ ...shared, side: DoubleSide, fog: false }));
    this.lines.renderOrder = isOnTop ? 4 : 2;
    this.faces.renderOrder = this.lines.renderOrder - 1;
    this.lines.frustumCulled = this.faces.frustumCulled = false;
    this.group.add(this.lines, this.faces);
    this.show();
  }

  line(from: Point, to: Point, colour: string): void {
    this.ends.push(...from, ...to);
    this.endColours.push(...rgb(colour), ...rgb(colour));
  }

  strip(points: Point[], colour: string): void {
    for (const [i, point] of points.slice(1).entries()) this.line(points[i] ?? point, point, colour);
  }

  loop(points: Point[], colour: string): void {
    this.strip([...points, ...points.slice(0, 1)], colour);
  }

  ring(centre: Point, radius: number, colour: string): void {
    this.loop(circle(centre, radius, radius > 2 ? 48 : 16), colour);
  }

  dashes(from: Point, to: Point, colour: string): void {
    const count = 2 * Math.min(Math.ceil(Math.hypot(to[0] - from[0], to[2] - from[2])), 40) + 1;
    for (let i = 0; i < count; i += 2)
      this.line(between(from, to, i / count), between(from, to, (i + 1) / count), colour);
  }

  arrow(from: Point, to: Point, colour: string): void {
    const [x, z] = [to[0] - from[0], to[2] - from[2]];
    const scale = Math.min(0.3 / (Math.hypot(x, z) || 1), 0.4);
    this.line(from, to, colour);
    for (const side of [-0.5, 0.5])
      this.line(to, [to[0] - (x + side * z) * scale, to[1], to[2] - (z - side * x) * scale], colour);
  }

  cross([x, y, z]: Point, half: number, colour: string): void {
    for (const side of [-half, half]) this.line([x - half, y, z - side], [x + half, y, z + side], colour);
  }

  /** Three corners each. */
  triangles(corners: Point[], colour: string, opacity: number): void {
    for (const corner of corners) {
      this.corners.push(...corner);
      this.cornerColours.push(...rgb(colour), opacity);
    }
  }

  fan(centre: Point, rim: Point[], colour: string, opacity: number): void {
    this.triangles(
      rim.slice(1).flatMap((point, i) => [centre, rim[i] ?? point, point]),
      colour,
      opacity,
    );
  }

  disc(centre: Point, radius: number, colour: string, opacity: number): void {
    const rim = circle(centre, radius, 10);
    this.fan(centre, [...rim, ...rim.slice(0, 1)], colour, opacity);
  }

  /** Shows what has been drawn since the last call, in place of what was there. */
  show(): void {
    if (this.ends.length > this.lineRoom) {
      this.lineRoom = 2 * this.ends.length;
      this.lines.geometry.dispose();
      this.lines.geometry = new LineSegmentsGeometry()
        .setPositions(new Float32Array(this.lineRoom))
        .setColors(new Float32Array(this.lineRoom));
    }
    if (this.corners.length / 3 > this.cornerRoom) {
      this.cornerRoom = (2 * this.corners.length) / 3;
      this.faces.geometry.dispose();
      this.faces.geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(new Float32Array(3 * this.cornerRoom), 3))
        .setAttribute('color', new BufferAttribute(new Float32Array(4 * this.cornerRoom), 4));
    }
    const upload = (geometry: BufferGeometry, name: string, numbers: number[]): void => {
      const attribute: BufferAttribute | InterleavedBufferAttribute = geometry.getAttribute(name);
      if (numbers.length === 0) return;
      attribute.array.set(numbers);
      attribute.needsUpdate = true;
    };
    upload(this.lines.geometry, 'instanceStart', this.ends);
    upload(this.lines.geometry, 'instanceColorStart', this.endColours);
    upload(this.faces.geometry, 'position', this.corners);
    upload(this.faces.geometry, 'color', this.cornerColours);
    this.lines.visible = this.ends.length > 0;
    this.faces.visible = this.corners.length > 0;
    this.lines.geometry.instanceCount = this.ends.length / 6;
    this.faces.geometry.setDrawRange(0, this.corners.length / 3);
    [this.ends, this.endColours, this.corners, this.cornerColours] = [[], [], [], []];
  }
}

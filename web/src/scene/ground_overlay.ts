// The overlays that seldom change: the navmesh, its areas and links, triggers and sectors.
import { Group, Vector3 } from 'three';
import type { Point, Shape } from '../link/protocol.ts';
import type { Navmesh, Overlay } from '../link/session.ts';
import type { Labels } from './labels.ts';
import { areaColours, groundColour } from './palette.ts';
import { prismOf } from './prisms.ts';
import { between, raised, Sketch } from './sketch.ts';

const lift = 0.12;

const linkColours: Partial<Record<Shape['kind'], string>> = {
  link: '#c65cff',
  one_way_link: '#ff8b3d',
  closed_link: '#e5484d',
};
const triggerColour = '#ff5cc8';
const sectorColours: Partial<Record<Shape['kind'], string>> = { sector: '#12b3a8', sound_barrier: '#e5484d' };
const namedWithinMetres = 40;

export class GroundOverlay {
  readonly group = new Group();
  private readonly fine = new Sketch(1, false);
  private readonly bold = new Sketch(2.5, false);
  private drawnFor: unknown[] = [];
  private names: { at: Vector3; text: string; colour: string }[] = [];

  constructor(private readonly labels: Labels) {
    this.group.add(this.fine.group, this.bold.group);
  }

  update(navmesh: Navmesh, shapes: Shape[], overlays: ReadonlySet<Overlay>, focus: Vector3): void {
    if ([navmesh, shapes, overlays].some((part, i) => part !== this.drawnFor[i])) {
      this.drawnFor = [navmesh, shapes, overlays];
      this.names = [];
      this.drawPolygons(navmesh, overlays.has('navmesh'), overlays.has('areas'));
      if (overlays.has('areas')) this.drawTriggers(shapes);
      if (overlays.has('sectors')) this.drawSectors(shapes);
      if (overlays.has('links')) this.drawLinks(navmesh.shapes);
      this.fine.show();
      this.bold.show();
    }
    for (const name of this.names) {
      if (name.at.distanceTo(focus) < namedWithinMetres) this.labels.add({ ...name, kind: 'note' });
    }
  }

  private drawPolygons(navmesh: Navmesh, hasMesh: boolean, hasAreas: boolean): void {
    const point = (numbers: Float32Array, index: number): Point =>
      raised([...numbers.subarray(3 * index, 3 * index + 3)] as Point, lift);
    const colours = areaColours(navmesh.areas);
    for (const [triangle, area] of navmesh.areaOf.entries()) {
      const corners = [0, 1, 2].map((corner) => point(navmesh.corners, 3 * triangle + corner));
      if (hasAreas && area > 0) this.fine.triangles(corners, colours[area] ?? groundColour, 0.6);
      else if (hasMesh && !navmesh.areas[area]?.closed) this.fine.triangles(corners, groundColour, 0.33);
    }
    const drawEdges = (sketch: Sketch, ends: Float32Array, colour: string): void => {
      for (let end = 0; hasMesh && end < ends.length / 3; end += 2)
        sketch.line(point(ends, end), point(ends, end + 1), colour);
    };
    drawEdges(this.fine, navmesh.seams, '#2a86bf');
    drawEdges(this.bold, navmesh.walls, '#0b4f8a');
  }

  private drawTriggers(shapes: Shape[]): void {
    for (const shape of shapes.filter(({ kind }) => kind === 'trigger')) {
      const { outline, height } = prismOf(shape);
      for (const metres of [lift, Math.max(height, 0.6)])
        this.bold.loop(
          outline.map((point) => raised(point, metres)),
          triggerColour,
        );
      this.name(raised(outline[0] ?? [0, 0, 0], 0.6), shape.name, triggerColour);
    }
  }

  private drawSectors(shapes: Shape[]): void {
    for (const shape of shapes) {
      const colour = sectorColours[shape.kind];
      if (!colour) continue;
      const outline = prismOf(shape).outline.map((point) => raised(point, lift));
      const [first = [0, 0, 0], , opposite = first] = outline;
      this.bold.loop(outline, colour);
      this.fine.fan(first, outline.slice(1), colour, shape.kind === 'sector' ? 0.2 : 0.5);
      this.name(between(first, opposite, 0.5), shape.name, colour);
    }
  }

  private drawLinks(shapes: Shape[]): void {
    for (const {
      kind,
      name,
      points: [from, to],
    } of shapes) {
      const colour = linkColours[kind];
      if (!colour || !from || !to) continue;
      const height = 0.4 + 0.15 * Math.hypot(to[0] - from[0], to[2] - from[2]);
      const along = (share: number): Point => raised(between(from, to, share), lift + 4 * height * share * (1 - share));
      this.bold.strip(
        Array.from({ length: 13 }, (_, i) => along(i / 12)),
        colour,
      );
      this.bold.ring(along(1), 0.25, colour);
      if (kind !== 'one_way_link') this.bold.ring(along(0), 0.25, colour);
      this.name(along(0.5), kind === 'closed_link' ? `${name} (closed)` : name, colour);
    }
  }

  private name(at: Point, text: string, colour: string): void {
    this.names.push({ at: new Vector3(...at), text, colour });
  }
}

// The light of the few fires that are nearest to the camera.
import { Group, PointLight, Vector3 } from 'three';

const lightCount = 3;
const reachMetres = 11;
/** Glowing triangles this near to each other are one fire. */
const hearthMetres = 2;

export class Firelight {
  readonly group = new Group();
  private readonly lights = Array.from({ length: lightCount }, () => new PointLight('#ffa550', 0, reachMetres, 0.7));
  private hearths: Vector3[] = [];

  constructor() {
    this.group.add(...this.lights);
  }

  reset(embers: Vector3[]): void {
    const bySquare = new Map<string, Vector3>();
    for (const ember of embers) {
      const [x, z] = [Math.round(ember.x / hearthMetres), Math.round(ember.z / hearthMetres)];
      const isKnown = [-1, 0, 1].some((dx) => [-1, 0, 1].some((dz) => bySquare.has(`${x + dx} ${z + dz}`)));
      if (!isKnown) bySquare.set(`${x} ${z}`, new Vector3(0, 1.2, 0).add(ember));
    }
    this.hearths = [...bySquare.values()];
    // Each light slows every pixel, so a level with no fire has none.
    this.group.visible = this.hearths.length > 0;
  }

  /** `clock` is the world's. */
  update(focus: Vector3, daylight: number, clock: number): void {
    this.hearths.sort((a, b) => a.distanceToSquared(focus) - b.distanceToSquared(focus));
    const firstUnlit = this.hearths[lightCount]?.distanceTo(focus) ?? Number.POSITIVE_INFINITY;
    for (const [i, light] of this.lights.entries()) {
      const hearth = this.hearths[i];
      light.intensity = 0;
      if (!hearth) continue;
      // It has faded out by the time that another takes its light.
      const share = Math.min((firstUnlit - hearth.distanceTo(focus)) / 5, 1);
      const flicker = 1 + 0.06 * Math.sin(11 * clock + hearth.x) + 0.04 * Math.sin(17 * clock + hearth.z);
      light.position.copy(hearth);
      light.intensity = (6 - 4.5 * daylight) * share * flicker;
    }
  }
}

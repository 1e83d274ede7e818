// The workbench's hand on the level: the point under a click, pins, a path, and the level's markers.
import { type Camera, Group, Mesh, Raycaster, Vector2, Vector3 } from 'three';
import type { Point } from '../link/protocol.ts';
import type { Stage } from '../link/session.ts';
import type { Labels } from './labels.ts';
import type { Level } from './level.ts';
import { raised, Sketch } from './sketch.ts';

const lift = 0.15;
const colours = { pin: '#ff3d7f', path: '#ffc53d', marker: '#ffffff' };

export class Probe {
  readonly group = new Group();
  /** While it is set, a click on the level goes here and selects nobody. */
  onPick: ((point: Point) => void) | null = null;
  pins: Point[] = [];
  path: Point[] = [];
  private readonly sketch = new Sketch(3.5, true);

  constructor(
    private readonly labels: Labels,
    private readonly stir: () => void,
  ) {
    this.group.add(this.sketch.group);
  }

  show(pins: Point[], path: Point[] = []): void {
    [this.pins, this.path] = [pins, path];
    this.stir();
  }

  /** `pointer` is in pixels of a view of `size`. The point is to the centimetre. */
  pick(level: Level, camera: Camera, pointer: Vector2, size: Vector2): void {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * pointer.x) / size.x - 1, 1 - (2 * pointer.y) / size.y), camera);
    const solids = [...level.built.values()].flatMap(({ children }) => children.filter((one) => one instanceof Mesh));
    const hit = ray.intersectObjects(solids).find(({ point }) => point.y <= level.ceiling);
    if (hit) this.onPick?.(hit.point.toArray().map((metres) => Number(metres.toFixed(2))) as Point);
  }

  update({ markers }: Stage): void {
    const { sketch } = this;
    for (const pin of this.pins) {
      sketch.ring(raised(pin, lift), 0.35, colours.pin);
      sketch.line(pin, raised(pin, 1.6), colours.pin);
    }
    sketch.strip(
      this.path.map((point) => raised(point, lift)),
      colours.path,
    );
    for (const { name, position } of this.onPick ? markers : []) {
      sketch.cross(raised(position, lift), 0.2, colours.marker);
      this.labels.add({ at: new Vector3(...raised(position, 0.4)), text: name, colour: colours.marker, kind: 'note' });
    }
    sketch.show();
  }
}

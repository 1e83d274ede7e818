// The overlay of smart objects and areas, with their places, and the claims of the selected one.
import { Vector3 } from 'three';
import { fixtureOf, isTaken, usersOf } from '../link/fixtures.ts';
import type { Frame } from '../link/frame.ts';
import type { Blend } from '../link/poses.ts';
import type { Fixture, Point, Usage } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import type { Labels } from './labels.ts';
import { raised, Sketch } from './sketch.ts';

const lift = 0.15;
const drawnWithinMetres = 90;
const namedWithinMetres = 12;
const colours = { object: '#19b8d9', free: '#16c95e', taken: '#ff8b1f', selected: '#ffffff' };

export class ObjectOverlay {
  private readonly sketch = new Sketch(2, true);
  readonly group = this.sketch.group;

  constructor(
    private readonly session: Session,
    private readonly labels: Labels,
  ) {}

  update(blend: Blend, focus: Vector3): void {
    const { overlays, selected } = this.session;
    const frame = blend.to;
    const usage = new Map(frame.usage.map((one) => [one.fixture, one]));
    for (const [index, fixture] of frame.fixtures.entries()) {
      const metres = focus.distanceTo(new Vector3(...fixture.position));
      const isSelected = fixture.name === selected;
      if (!isSelected && !(overlays.has('objects') && metres - fixture.radius < drawnWithinMetres)) continue;
      this.drawFixture(fixture, usage.get(index), isSelected ? colours.selected : colours.object);
      if (isSelected || metres < namedWithinMetres) {
        const at = new Vector3(...raised(fixture.position, 0.5));
        this.labels.add({
          at,
          text: isSelected ? fixture.name : fixture.kind,
          colour: colours.object,
          kind: isSelected ? 'selected' : 'note',
        });
      }
    }
    for (const [name, spot] of this.claimsOfSelected(frame)) {
      const pose = blend.find(name);
      if (pose) this.sketch.dashes([pose.x, pose.y + lift, pose.z], raised(spot, lift), colours.taken);
    }
    this.sketch.show();
  }

  /** Who has each, and where it is. */
  private claimsOfSelected(frame: Frame): [string, Point][] {
    const { selected, overlays } = this.session;
    const fixture = fixtureOf(frame, selected);
    if (fixture)
      return usersOf(frame, fixture).map(({ name, place }) => [name, fixture.places[place] ?? fixture.position]);
    const innermost = overlays.has('objects') && frame.mind?.name === selected ? frame.mind.loans?.at(-1) : undefined;
    return innermost ? [[selected, innermost.spot]] : [];
  }

  private drawFixture({ position, radius, places }: Fixture, usage: Usage | undefined, colour: string): void {
    const centre = raised(position, lift);
    this.sketch.cross(centre, 0.15, colour);
    if (radius > 0) this.sketch.ring(centre, radius, colour);
    for (const [place, spot] of places.entries()) {
      if (usage && isTaken(usage, place)) this.sketch.disc(raised(spot, lift), 0.3, colours.taken, 0.85);
      else this.sketch.ring(raised(spot, lift), 0.27, colours.free);
    }
  }
}

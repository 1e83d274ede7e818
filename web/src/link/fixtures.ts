// The smart objects of a frame, and who uses them.
import type { Frame } from './frame.ts';
import type { Fixture, Usage } from './protocol.ts';

export interface User {
  name: string;
  behaviour: string;
  /** -1 if it needs none. */
  place: number;
}

export function fixtureOf(frame: Frame, name: string): Fixture | undefined {
  return frame.fixtures.find((fixture) => fixture.name === name);
}

export function usageOf(frame: Frame, fixture: Fixture): Usage {
  const index = frame.fixtures.indexOf(fixture);
  return frame.usage.find((usage) => usage.fixture === index) ?? { fixture: index, count: 0, taken: 0, users: [] };
}

export function isTaken({ taken }: Usage, place: number): boolean {
  return ((taken >>> place) & 1) === 1;
}

/** Those of the cast. */
export function usersOf(frame: Frame, fixture: Fixture): User[] {
  const { users } = usageOf(frame, fixture);
  return Array.from({ length: users.length / 3 }, (_, i) => {
    const [slot = -1, behaviour = -1, place = -1] = users.slice(3 * i, 3 * i + 3);
    return { name: frame.cast[slot]?.name ?? '', behaviour: fixture.behaviors[behaviour] ?? '', place };
  });
}

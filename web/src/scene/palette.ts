// The colours of teams, materials and areas. Any name gets one, and always the same.

import type { Area } from '../link/protocol.ts';

const named = new Map([
  ['red', '#e5484d'],
  ['blue', '#3e82f7'],
  ['green', '#35b45c'],
  ['yellow', '#ffc53d'],
  ['orange', '#ff8b3d'],
  ['purple', '#9b6bf2'],
  ['player', '#f4f1ea'],
]);
const others = ['#3e82f7', '#e5484d', '#12b3a8', '#ff8b3d', '#9b6bf2', '#ffc53d', '#e868b4', '#35b45c'];
const neutral = '#2f9fb5';

const materials: [RegExp, string][] = [
  [/pool|water|river/, '#3aa6d6'],
  [/rubble|rock|gravel|mud|dirt/, '#8c7a69'],
  [/grass|meadow|leaf|hedge/, '#83b363'],
  [/lane|road|path|cobble/, '#efe3c8'],
  [/cover|wood|fence|crate/, '#dd8a4e'],
  [/platform|bridge|stair|ramp/, '#6aa5a2'],
  [/roof/, '#b85f4b'],
  [/wall|stone|brick/, '#a9b3c6'],
  [/floor|ground|sand/, '#cdbb9b'],
];
const otherMaterials = ['#b8ab94', '#9fb0a5', '#b3a0a0', '#a2a9bd', '#c2b48a', '#93a9b0'];

export const surface = { floor: '#cdbb9b', wall: '#a9b3c6' };

export function hash(text: string): number {
  let sum = 0;
  for (const letter of text) sum = (sum * 31 + (letter.codePointAt(0) ?? 0)) >>> 0;
  return sum;
}

function colourWord(name: string): string | undefined {
  return name
    .toLowerCase()
    .split(/[^a-z]+/)
    .map((word) => named.get(word))
    .find(Boolean);
}

/** Teams that are not named for a colour take turns, so that a few never share one. */
export class TeamColours {
  private readonly given = new Map<string, string>([['', neutral]]);

  clear(): void {
    this.given.clear();
    this.given.set('', neutral);
  }

  of(team: string): string {
    let colour = this.given.get(team);
    if (colour === undefined) {
      const taken = [...this.given.values()];
      colour =
        colourWord(team) ?? others.find((one) => !taken.includes(one)) ?? others[hash(team) % others.length] ?? neutral;
      this.given.set(team, colour);
    }
    return colour;
  }
}

export const teamColours = new TeamColours();

export function propColour(name: string): string {
  return colourWord(name) ?? '#ffc53d';
}

/** Null for a name that says nothing, such as an exporter's default. */
export function materialColour(name: string): string | null {
  const lower = name.toLowerCase();
  if (/^(default|none|material|$)/.test(lower)) return null;
  return (
    materials.find(([pattern]) => pattern.test(lower))?.[1] ??
    otherMaterials[hash(lower) % otherMaterials.length] ??
    null
  );
}

const effectColours = new Map([
  ['heal', '#35e07f'],
  ['poison', '#a6e22e'],
  ['haste', '#2fe3e3'],
  ['slow', '#3e6bf7'],
  ['empower', '#ff7a24'],
  ['weaken', '#b5763a'],
  ['shield', '#d6ecff'],
  ['expose', '#ff5cc8'],
]);

export function effectColour(effect: string): string {
  return effectColours.get(effect) ?? '#f4f1ea';
}

export const groundColour = '#29a9e8';

/** Green for cheap, orange for costly and red for closed, each in a few shades. */
export function areaColours(areas: Area[]): string[] {
  const cheap = ['#35d07f', '#a3d943', '#1f9e8a'];
  const costly = ['#ff9d2e', '#ffd43d', '#b9772e'];
  const closed = ['#e5484d', '#c23fb0', '#8f3a55'];
  return areas.map((area, index) => {
    if (index === 0) return groundColour;
    const shades = area.closed ? closed : area.cost < 1 ? cheap : costly;
    shades.push(shades.shift() ?? neutral);
    return shades.at(-1) ?? neutral;
  });
}

/** From 0, the worst, to 1. */
export function scoreColour(share: number): string {
  return `hsl(${Math.round(260 - 210 * share)}, 90%, ${Math.round(48 + 8 * share)}%)`;
}

// The parts from which an enemy of a wave is put together, chosen by its traits.
// A walker is made 2.2 m tall and 0.5 m in radius, with its weak spot above 1.72 m. A flyer is a ball of radius 1.
import { traitOf } from '../link/frame.ts';
import type { Member, Point } from '../link/protocol.ts';
import { effectColour, hash } from './palette.ts';
import { type Block, box, pair } from './shapes.ts';

export const walkerHeight = 2.2;
export const walkerRadius = 0.5;
export const blinkColour = '#b06bff';

export interface Organ {
  blocks: Block[];
  colour: string;
  glows?: boolean;
  /** Where it is fixed to the body. */
  at?: Point;
  /** How it moves about that point. Legs and wings go by the `side` that they are on. */
  motion?: 'stride' | 'flap' | 'spin' | 'recoil';
  side?: number;
}

const ahead = Math.PI / 2;
const dark = 0.12;
const weakColour = '#ffe53d';
const steel = '#dfe4ee';
const gold = '#f2b632';

interface Breed {
  colour: string;
  torso: Block[];
  leg: Block[];
  hips: Point;
  /** Half of its width at the shoulders. */
  shoulders: number;
  /** As a flyer. */
  hull: Block[];
  wing: Block[];
}

const runner: Breed = {
  colour: '#e8622c',
  torso: [
    box([0.3, 0.7, 0.3], [0, 1.36, 0], 1, 2.1, 0.25),
    box([0.36, 0.2, 0.36], [0, 1.02, -0.08], dark),
    box([0.18, 0.8, 0.18], [0, 1.1, -0.6], 0.6, 0.1, -1.3),
    ...pair(box([0.12, 0.55, 0.12], [0.38, 1.35, 0.2], dark, 0.3, 2.4)),
  ],
  leg: [
    box([0.14, 0.6, 0.18], [0, -0.25, 0.12], 1, 1.6, -0.45),
    box([0.09, 0.6, 0.1], [0, -0.74, 0.1], dark, 1.4, 0.5),
    box([0.16, 0.08, 0.36], [0, -1, 0.06], dark, 0.6),
  ],
  hips: [0.22, 1.04, -0.08],
  shoulders: 0.36,
  hull: [
    box([1.1, 1, 0.8], [0, 0, 0.55], 1, 0.15, ahead),
    box([1.1, 1.3, 0.8], [0, 0, -0.6], 0.6, 0.1, -ahead),
    box([0.6, 0.5, 0.6], [0, -0.6, 0], dark, 0.3, Math.PI),
  ],
  wing: [box([1.3, 0.08, 0.55], [0, 0, -0.1], 0.8), box([1.3, 0.1, 0.14], [0, 0, 0.22], dark)],
};

const stinger: Breed = {
  colour: '#c2258f',
  torso: [
    box([0.14, 0.6, 0.14], [0, 1.15, 0], dark),
    ...[1.05, 1.25].map((y) => box([0.5, 0.1, 0.4], [0, y, 0], 0.7)),
    box([0.3, 0.32, 0.25], [0, 1.55, 0], 1, 2.8),
    ...pair(box([0.14, 0.9, 0.14], [0.46, 1.25, 0.12], 1, 0, 2.9)),
    ...pair(box([0.12, 0.5, 0.12], [0.42, 1.9, -0.15], 1, 0, -0.3)),
  ],
  leg: [box([0.04, 0.95, 0.04], [0, -0.47, 0], dark, 4), box([0.15, 0.15, 0.18], [0, -0.4, 0.02], 1)],
  hips: [0.17, 0.95, 0],
  shoulders: 0.42,
  hull: [
    box([1.2, 0.5, 1.2], [0, 0.15, 0], 1, 0.6),
    box([0.7, 1.3, 0.7], [0, -0.7, 0], dark, 0, Math.PI),
    ...pair(box([0.22, 1.1, 0.22], [0.5, -0.55, 0.3], 1, 0, 2.8)),
  ],
  wing: [0.25, -0.3].map((z) => box([1.3, 0.06, 0.26], [0, 0, z], 0.9)),
};

const bulwark: Breed = {
  colour: '#2f7f8f',
  torso: [
    box([0.72, 0.95, 0.6], [0, 1.22, 0], 1, 1.3),
    box([0.7, 0.2, 0.56], [0, 0.7, 0], dark),
    box([0.5, 0.5, 0.12], [0, 1.3, 0.38], 0.5, 1.2),
    ...pair(box([0.22, 0.6, 0.26], [0.56, 1.3, 0.02], dark)),
    ...pair(box([0.3, 0.42, 0.36], [0.58, 0.85, 0.08], 0.7)),
  ],
  leg: [box([0.28, 0.5, 0.32], [0, -0.22, 0], 0.6), box([0.36, 0.22, 0.48], [0, -0.55, 0.04], dark, 0.8)],
  hips: [0.23, 0.66, 0],
  shoulders: 0.52,
  hull: [
    box([1.7, 0.5, 1.7], [0, 0.15, 0], 1, 0.75),
    box([1.75, 0.16, 1.75], [0, -0.16, 0], dark),
    box([1.7, 0.7, 1.7], [0, -0.58, 0], 0.6, 0.5, Math.PI),
  ],
  wing: [box([1.2, 0.18, 0.9], [0, 0, 0], 0.6, 0.8)],
};

function breedOf(name: string): Breed {
  if (/fast|swift|quick/i.test(name)) return runner;
  if (/deadly|frail/i.test(name)) return stinger;
  if (/tough|slow|heavy/i.test(name)) return bulwark;
  return [runner, stinger, bulwark][hash(name) % 3] ?? runner;
}

const head = [box([0.5, 0.28, 0.5], [0, 2.06, 0], 1, 0.55), box([0.5, 0.2, 0.5], [0, 1.82, 0], 1, 0.6, Math.PI)];
const face = [...pair(box([0.13, 0.08, 0.1], [0.12, 1.95, 0.22], dark)), box([0.36, 0.08, 0.36], [0, 1.7, 0], dark)];
const dome = [box([0.95, 0.6, 0.95], [0, 0.7, 0], 1, 0.5)];
const domeFace = pair(box([0.22, 0.14, 0.16], [0.2, 0.62, 0.37], dark));

/** Each is fixed at both shoulders. */
const gear = new Map<string, Block[]>([
  ['juggernaut', [box([0.42, 0.3, 0.6], [0, 0.02, 0], 0.55, 0.6), box([0.46, 0.08, 0.64], [0, -0.16, 0], dark)]],
  ['assault', [box([0.06, 0.8, 0.34], [0, 0.15, -0.42], 1, 0.15, -0.9), box([0.2, 0.2, 0.4], [0, -0.1, -0.25], dark)]],
  ['slayer', [box([0.05, 0.9, 0.24], [0, -0.35, 0.45], 1, 0, 1.9), box([0.16, 0.2, 0.2], [0, -0.18, 0.03], dark)]],
  ['gunner', [box([0.24, 0.24, 0.34], [0, 0, 0], dark), ...pair(box([0.07, 0.07, 0.45], [0.065, 0, 0.38], 0.6))]],
  ['sniper', [box([0.07, 0.07, 1.3], [0, 0, 0.5], dark), box([0.13, 0.13, 0.16], [0, 0, 1.15], 1)]],
  [
    'trickster',
    [box([0.14, 0.55, 0.14], [0, 0.25, -0.1], 1, 0.2, -0.4), box([0.16, 0.16, 0.16], [0, 0.55, -0.22], dark)],
  ],
]);

/** Each is fixed at the middle of the chest, and glows in the colour of its effect. */
const carriers = new Map<string, Block[]>([
  ['seeker', [-0.17, 0, 0.17].map((x) => box([0.13, 0.5, 0.13], [x, 0, 0.4], 1, 0, ahead))],
  [
    'bomb',
    [box([0.36, 0.18, 0.36], [0, 0.02, 0.36], 1, 0.5), box([0.36, 0.18, 0.36], [0, -0.16, 0.36], 1, 0.5, Math.PI)],
  ],
  [
    'aura',
    [
      ...pair(box([0.05, 0.06, 0.9], [0.62, -0.25, 0])),
      ...[-0.62, 0.62].map((z) => box([0.9, 0.06, 0.05], [0, -0.25, z])),
    ],
  ],
]);
const emblem = [box([0.2, 0.2, 0.2], [0, 0, 0.36])];

const crystal = [
  box([0.42, 0.6, 0.42], [0, -0.36, 0], 1, 0, Math.PI),
  ...pair(box([0.1, 0.3, 0.1], [0.4, -0.3, 0], 1, 0)),
];

const regalia = [
  ...[-0.2, 0.2].flatMap((z) => pair(box([0.12, 0.36, 0.12], [0.22, 2.22, z], 1, 0))),
  ...pair(box([0.44, 0.24, 0.56], [0.56, 1.72, 0], 1, 0.7)),
  ...[-0.15, 0.15].flatMap((z) => pair(box([0.13, 0.5, 0.13], [0.62, 2.05, z], 1, 0))),
  box([0.8, 0.12, 0.66], [0, 0.88, 0], 1),
];
const mantle = [box([1.3, 1.5, 0.08], [0, 0.95, -0.55], 1, 0.7, 0.2)];

export function isBoss(member: Member): boolean {
  return traitOf(member, 'boss') === 'true';
}

export function hideColourOf(member: Member): string {
  return isBoss(member) ? '#4a2a52' : breedOf(traitOf(member, 'breed')).colour;
}

function bodyOf(member: Member, breed: Breed): Organ[] {
  const colour = hideColourOf(member);
  const sides = [-1, 1];
  if (member.flies)
    return [
      { blocks: breed.hull, colour },
      { blocks: dome, colour: weakColour, glows: true },
      { blocks: domeFace, colour },
      ...sides.map((side): Organ => ({ blocks: breed.wing, colour, at: [0.55 * side, 0.15, 0], motion: 'flap', side })),
    ];
  const [x, y, z] = breed.hips;
  const legs: Organ[] =
    traitOf(member, 'movement') === 'teleport'
      ? [{ blocks: crystal, colour: blinkColour, glows: true, at: [0, y, 0], motion: 'spin' }]
      : sides.map((side) => ({ blocks: breed.leg, colour, at: [x * side, y, z], motion: 'stride', side }));
  return [
    { blocks: breed.torso, colour },
    { blocks: head, colour: weakColour, glows: true },
    { blocks: face, colour },
    ...legs,
  ];
}

export function organsOf(member: Member): Organ[] {
  const breed = breedOf(traitOf(member, 'breed'));
  const organs = bodyOf(member, breed);
  const blocks = gear.get(traitOf(member, 'archetype'));
  for (const side of [-1, 1]) {
    const at: Point = member.flies ? [0.6 * side, -0.3, 0.4] : [breed.shoulders * side, 1.62, 0];
    if (blocks) organs.push({ blocks, colour: steel, at, motion: 'recoil' });
  }
  const [carrier, effect] = [traitOf(member, 'skill_carrier'), traitOf(member, 'skill_effect')];
  if (effect)
    organs.push({
      blocks: carriers.get(carrier) ?? emblem,
      colour: effectColour(effect),
      glows: true,
      at: member.flies ? [0, -0.45, carrier === 'aura' ? 0 : 0.45] : [0, 1.35, 0],
      motion: carrier === 'aura' ? 'spin' : undefined,
    });
  if (isBoss(member)) {
    const at: Point = [0, member.flies ? -1.3 : 0, 0];
    organs.push({ blocks: regalia, colour: gold, at }, { blocks: mantle, colour: '#b3202e', at });
  }
  return organs;
}

// What fighters and monsters look like in a world with blades. Each is made 1.8 m tall.
// A torso's origin is at the hips and a head's at the neck. A limb hangs from its origin.
import { Color } from 'three';
import type { Member, Point } from '../link/protocol.ts';
import { type Block, box, pair } from './shapes.ts';

export interface Costume {
  /** The left ones. The shoulder and the neck are measured from between the hips. */
  hip: Point;
  shoulder: Point;
  neck: Point;
  /** The length of each half of an arm. */
  arm: number;
  torso: Block[];
  head: Block[];
  upperArm: Block[];
  forearm: Block[];
  thigh: Block[];
  shin: Block[];
  /** On the head, and they glow. */
  eyes?: { blocks: Block[]; colour: string };
  /** On the left forearm. */
  shield?: Block[];
  /** How far forward it leans, in radians. */
  stoop: number;
  blood: string;
  hasCape?: boolean;
  /** It carries no gun, whatever it shoots. */
  isMonster?: boolean;
}

const dark = '#2f333f';
const steel = '#b9c2d0';
const bronze = '#d9a441';
const leather = '#74492c';
const skin = '#dfa97f';
const bone = '#efe6cf';
const ahead = Math.PI / 2;

type Colour = Block['colour'];

const human = {
  hip: [0.11, 0.92, 0],
  shoulder: [0.27, 0.48, 0],
  neck: [0, 0.56, 0],
  arm: 0.29,
  stoop: 0.04,
  blood: '#c81e2d',
} satisfies Partial<Costume>;

function legs(width: number, length: number, upper: Colour, lower: Colour, foot: Colour) {
  return {
    thigh: [box([width, length, 1.1 * width], [0, -length / 2, 0], upper, 1.25)],
    shin: [
      box([0.8 * width, length - 0.06, 0.9 * width], [0, 0.03 - length / 2, 0], lower, 1.3),
      box([width, 0.1, 0.12 + width], [0, 0.05 - length, 0.05], foot, 0.85),
    ],
  };
}

function arms(width: number, length: number, upper: Colour, lower: Colour, hand: Colour, pad?: Colour) {
  const pads = pad === undefined ? [] : [box([width + 0.09, 0.15, width + 0.11], [0, 0, 0], pad, 0.7)];
  return {
    upperArm: [box([width, length, width], [0, -length / 2, 0], upper, 1.15), ...pads],
    forearm: [
      box([0.9 * width, length - 0.04, 0.9 * width], [0, 0.03 - length / 2, 0], lower, 1.2),
      box([width, width, width], [0, -length, 0], hand),
    ],
  };
}

function clawed(limbs: ReturnType<typeof arms>, length: number, size: number): ReturnType<typeof arms> {
  const claws = [-0.3, 0, 0.3].map((x) =>
    box([size / 5, size, size / 4], [x * size, -length - 0.6 * size, 0], bone, 0, Math.PI),
  );
  return { ...limbs, forearm: [...limbs.forearm, ...claws] };
}

const eyes = (colour: string, x: number, y: number, z: number) => ({
  blocks: pair(box([0.05, 0.035, 0.03], [x, y, z])),
  colour,
});

const gladiator: Costume = {
  ...human,
  torso: [
    box([0.31, 0.44, 0.21], [0, 0.32, 0], steel, 1.42),
    box([0.13, 0.4, 0.02], [0, 0.3, 0.135], 1, 1, 0.1),
    box([0.35, 0.08, 0.24], [0, 0.08, 0], leather),
    box([0.44, 0.26, 0.32], [0, -0.08, 0], 0.8, 0.78),
  ],
  head: [
    box([0.18, 0.2, 0.19], [0, 0.1, 0.015], skin),
    box([0.25, 0.13, 0.26], [0, 0.235, 0], bronze, 0.7),
    box([0.25, 0.17, 0.17], [0, 0.09, -0.045], bronze),
    box([0.15, 0.03, 0.02], [0, 0.145, 0.11], dark),
    box([0.05, 0.13, 0.26], [0, 0.35, -0.01], 1, 1.35),
    box([0.05, 0.22, 0.08], [0, 0.22, -0.19], 1, 1, 0.3),
  ],
  ...arms(0.105, 0.29, skin, leather, skin, bronze),
  ...legs(0.14, 0.46, skin, bronze, leather),
  shield: [
    box([0.05, 0.42, 0.26], [0.08, -0.17, 0], 0.8),
    box([0.046, 0.26, 0.42], [0.08, -0.17, 0], 0.8),
    box([0.04, 0.36, 0.36], [0.08, -0.17, 0], bronze),
    box([0.09, 0.11, 0.11], [0.1, -0.17, 0], bronze),
  ],
  hasCape: true,
};

const hide = '#6f9455';
const troll: Costume = {
  hip: [0.17, 0.7, 0],
  shoulder: [0.43, 0.76, 0],
  neck: [0, 0.8, 0.17],
  arm: 0.39,
  stoop: 0.22,
  blood: '#3f7d2a',
  isMonster: true,
  torso: [
    box([0.52, 0.5, 0.38], [0, 0.65, -0.02], hide, 1.4),
    box([0.62, 0.42, 0.54], [0, 0.24, 0.04], '#93ad6c', 0.85),
    box([0.5, 0.16, 0.36], [0, 0.96, -0.08], '#587a44', 0.6),
    box([0.66, 0.28, 0.54], [0, -0.06, 0.02], leather, 0.95),
    ...[0.5, 0.7, 0.9].map((y) => box([0.1, 0.2, 0.1], [0, y, -0.32], '#8d8c8c', 0, -1.2)),
  ],
  head: [
    box([0.3, 0.26, 0.28], [0, 0.15, 0.04], hide, 0.8),
    box([0.34, 0.11, 0.3], [0, 0.02, 0.09], '#587a44'),
    box([0.08, 0.09, 0.1], [0, 0.13, 0.2], '#93ad6c', 0.6),
    box([0.28, 0.04, 0.08], [0, 0.225, 0.15], '#3f5a33'),
    ...pair(box([0.045, 0.14, 0.045], [0.115, 0.13, 0.22], bone, 0.1)),
    ...pair(box([0.12, 0.08, 0.03], [0.19, 0.2, 0], hide)),
  ],
  eyes: eyes('#ffd43d', 0.07, 0.185, 0.165),
  ...arms(0.19, 0.39, hide, hide, '#587a44', '#8d8c8c'),
  ...legs(0.23, 0.35, hide, hide, '#587a44'),
};

const rot = '#8a5a3c';
const husk: Costume = {
  ...human,
  arm: 0.33,
  stoop: 0.35,
  isMonster: true,
  torso: [
    box([0.2, 0.52, 0.16], [0, 0.28, 0], rot, 2),
    box([0.3, 0.16, 0.2], [0, 0, 0], '#4d3324'),
    ...[0.24, 0.33, 0.42].map((y) => box([0.12 + 0.4 * y, 0.03, 0.03], [0, y, 0.075 + 0.16 * y], bone)),
    ...pair(box([0.08, 0.3, 0.08], [0.25, 0.66, -0.03], bone, 0, -0.3)),
  ],
  head: [box([0.16, 0.25, 0.2], [0, 0.13, 0.04], rot, 1.4), box([0.11, 0.06, 0.03], [0, 0.06, 0.15], '#2a1410')],
  eyes: eyes('#ff8b24', 0.055, 0.18, 0.17),
  ...clawed(arms(0.08, 0.33, rot, rot, '#4d3324'), 0.33, 0.2),
  ...legs(0.11, 0.46, rot, rot, '#4d3324'),
};

const flesh = '#d9596b';
const brute: Costume = {
  hip: [0.17, 0.72, 0],
  shoulder: [0.42, 0.72, 0],
  neck: [0, 0.72, 0.2],
  arm: 0.38,
  stoop: 0.4,
  blood: '#c81e2d',
  isMonster: true,
  torso: [
    box([0.42, 0.85, 0.34], [0, 0.42, 0], flesh, 1.7),
    box([0.54, 0.2, 0.44], [0, 0.94, -0.04], '#a83a50', 0.5),
    box([0.48, 0.2, 0.38], [0, 0, 0], '#a83a50'),
  ],
  head: [
    box([0.36, 0.2, 0.36], [0, 0.2, 0.08], flesh, 0.8),
    box([0.3, 0.12, 0.3], [0, 0.06, 0.08], '#3a0f18'),
    box([0.36, 0.08, 0.38], [0, -0.03, 0.1], '#a83a50'),
    ...[0.04, 0.13].flatMap((x) => pair(box([0.05, 0.1, 0.04], [x, 0.05, 0.26], bone, 0))),
    ...pair(box([0.09, 0.36, 0.09], [0.19, 0.38, 0.14], bone, 0, 0.6)),
  ],
  eyes: eyes('#fff3b0', 0.08, 0.22, 0.24),
  ...clawed(arms(0.18, 0.38, flesh, flesh, '#a83a50'), 0.38, 0.26),
  ...legs(0.2, 0.36, flesh, '#a83a50', dark),
};

const robe = '#4b2a78';
const priest: Costume = {
  ...human,
  arm: 0.32,
  blood: '#7a3fd0',
  isMonster: true,
  torso: [
    box([0.28, 0.52, 0.2], [0, 0.28, 0], robe, 1.5),
    box([0.62, 0.8, 0.56], [0, -0.36, 0], robe, 0.48),
    ...pair(box([0.06, 0.5, 0.02], [0.08, 0.28, 0.135], bronze, 1, 0.1)),
    box([0.33, 0.06, 0.29], [0, 0.04, 0], bronze),
  ],
  head: [
    box([0.15, 0.2, 0.17], [0, 0.1, 0.04], bone, 1.2),
    box([0.27, 0.24, 0.18], [0, 0.1, -0.05], robe),
    box([0.27, 0.3, 0.26], [0, 0.34, 0], robe, 0.1),
    box([0.28, 0.04, 0.28], [0, 0.2, 0], bronze),
  ],
  eyes: eyes('#5cffb0', 0.045, 0.13, 0.135),
  ...clawed(arms(0.1, 0.32, robe, robe, bone, bronze), 0.32, 0.12),
  ...legs(0.1, 0.46, robe, robe, dark),
};

function trooper(cloth: Colour, vest: Colour, head: Block[]): Costume {
  return {
    ...human,
    torso: [
      box([0.33, 0.46, 0.21], [0, 0.31, 0], cloth, 1.34),
      box([0.35, 0.3, 0.29], [0, 0.34, 0], vest, 1.1),
      box([0.37, 0.16, 0.23], [0, 0.02, 0], dark),
      box([0.26, 0.3, 0.12], [0, 0.34, -0.21], vest, 0.9),
      ...pair(box([0.1, 0.1, 0.06], [0.09, 0.24, 0.16], dark)),
    ],
    head: [box([0.19, 0.2, 0.2], [0, 0.1, 0.01], skin, 1.1), ...head],
    ...arms(0.105, 0.29, cloth, cloth, dark, vest),
    ...legs(0.15, 0.46, cloth, cloth, dark),
  };
}

const helmet = (colour: Colour): Block[] => [
  box([0.3, 0.14, 0.32], [0, 0.25, 0], colour, 0.65),
  box([0.2, 0.04, 0.03], [0, 0.15, 0.115], dark),
];
const visor = (colour: string) => ({ blocks: [box([0.2, 0.045, 0.04], [0, 0.16, 0.125])], colour });
const mask = box([0.24, 0.28, 0.25], [0, 0.15, 0], '#1d2029', 0.9);

const soldier = trooper('#6b7d45', '#48552f', [
  ...helmet('#55663a'),
  box([0.1, 0.1, 0.08], [0, 0.05, 0.13], dark, 0.7, ahead),
]);
const operative: Costume = { ...trooper('#2c3a5c', '#1d2029', [mask]), eyes: visor('#2fe3e3') };
const leader: Costume = {
  ...trooper('#2c3a5c', '#e9ecf2', [
    mask,
    box([0.3, 0.08, 0.3], [0.02, 0.32, 0], '#d92b3a', 0.8),
    box([0.015, 0.5, 0.015], [0.1, 0.25, -0.24], dark),
  ]),
  eyes: visor('#ff5d62'),
};
const gunner = trooper('#596277', 1, helmet(1));

const byWord = new Map(Object.entries({ troll, husk, brute, priest, soldier, operative, leader, gladiator }));
const painted = new Map<Costume, Map<string, Costume>>();

/** From this height on, one shakes the ground, and its blade is a club. */
export function isGiant({ height, flies }: Member): boolean {
  return height > 2.7 && !flies;
}

/** By the first word of its name, or else by its size and whether it has a sword. `team` is a colour. */
export function costumeOf(member: Member, hasSword: boolean, team: string): Costume {
  const usual = !hasSword ? gunner : isGiant(member) ? troll : gladiator;
  const plain = byWord.get(member.name.toLowerCase().split(/[^a-z]/)[0] ?? '') ?? usual;
  const shade = (colour: Colour): string =>
    typeof colour === 'number' ? new Color(team).multiplyScalar(colour).getStyle() : colour;
  const paint = (blocks: Block[]): Block[] => blocks.map((block) => ({ ...block, colour: shade(block.colour) }));
  const known = painted.get(plain) ?? new Map<string, Costume>();
  const costume = known.get(team) ?? {
    ...plain,
    torso: paint(plain.torso),
    head: paint(plain.head),
    upperArm: paint(plain.upperArm),
    shield: plain.shield && paint(plain.shield),
  };
  painted.set(plain, known.set(team, costume));
  return costume;
}

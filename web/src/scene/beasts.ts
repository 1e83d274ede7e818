// Horses and dogs.
import { hash } from './palette.ts';
import type { Gait } from './postures.ts';
import { type Joint, type Part, Posture, part } from './rigs.ts';
import type { Block } from './shapes.ts';

const [body, neck, tail, firstLeg] = [0, 1, 2, 3];
/** Right and left, fore and hind. */
const legPlaces = [
  [-1, 1],
  [1, 1],
  [-1, -1],
  [1, -1],
] as const;

export interface Beast {
  joints: Joint[];
  /** By joint. */
  blocks: Block[][];
  coats: string[];
  metresPerStride: number;
}

interface Build {
  /** Of the top of its right foreleg: metres aside, up and ahead. */
  shoulder: [number, number, number];
  legWidth: number;
  trunk: Block[];
  head: Block[];
  tail: Block[];
}

function beastOf(build: Build, coats: string[], metresPerStride: number): Beast {
  const { legWidth } = build;
  const [aside, height, ahead] = build.shoulder;
  const leg = (x: number, z: number): Block[] => [
    { size: [legWidth, height, legWidth], at: [x, height / 2, z], colour: 0.85, taper: 1.7 },
    { size: [1.25 * legWidth, 0.1 * height, 1.4 * legWidth], at: [x, 0.05 * height, z], colour: 0.2 },
  ];
  return {
    joints: [
      { pivot: [0, height, 0], parent: -1 },
      { pivot: [0, 1.2 * height, ahead], parent: body },
      { pivot: [0, 1.35 * height, -1.3 * ahead], parent: body },
      ...legPlaces.map(([x, z]): Joint => ({ pivot: [x * aside, height, z * ahead], parent: body })),
    ],
    blocks: [build.trunk, build.head, build.tail, ...legPlaces.map(([x, z]) => leg(x * aside, z * ahead))],
    coats,
    metresPerStride,
  };
}

const horse: Build = {
  shoulder: [0.17, 0.98, 0.55],
  legWidth: 0.1,
  trunk: [
    { size: [0.54, 0.56, 1.5], at: [0, 1.13, 0], colour: 1, taper: 0.88 },
    { size: [0.56, 0.26, 0.5], at: [0, 1.31, 0], colour: 0.25, taper: 0.85 },
  ],
  head: [
    { size: [0.28, 0.8, 0.44], at: [0, 1.52, 0.78], colour: 1, taper: 0.6, tilt: 0.6 },
    { size: [0.07, 0.75, 0.12], at: [0, 1.66, 0.63], colour: 0.15, tilt: 0.7 },
    { size: [0.22, 0.56, 0.27], at: [0, 1.72, 1.18], colour: 0.9, taper: 0.65, tilt: 2.2 },
    ...[-0.07, 0.07].map((x): Block => ({ size: [0.06, 0.14, 0.06], at: [x, 2, 1], colour: 0.6, taper: 0.3 })),
  ],
  tail: [{ size: [0.14, 0.75, 0.14], at: [0, 0.98, -0.85], colour: 0.15, taper: 0.5, tilt: 0.3 }],
};

const dog: Build = {
  shoulder: [0.075, 0.36, 0.21],
  legWidth: 0.05,
  trunk: [{ size: [0.22, 0.23, 0.6], at: [0, 0.43, 0], colour: 1, taper: 0.9 }],
  head: [
    { size: [0.17, 0.22, 0.19], at: [0, 0.59, 0.33], colour: 1, taper: 0.9, tilt: 0.2 },
    { size: [0.09, 0.08, 0.14], at: [0, 0.58, 0.48], colour: 1.5 },
    { size: [0.04, 0.035, 0.03], at: [0, 0.605, 0.555], colour: 0.03 },
    ...[-0.06, 0.06].map((x): Block => ({ size: [0.06, 0.1, 0.04], at: [x, 0.74, 0.32], colour: 0.4, taper: 0.2 })),
  ],
  tail: [{ size: [0.05, 0.26, 0.05], at: [0, 0.6, -0.35], colour: 0.8, taper: 0.5, tilt: -0.6 }],
};

/** By the word that an agent's name begins with. */
export const beasts = new Map([
  ['horse', beastOf(horse, ['#8a5531', '#c9c2b6', '#54392a', '#b5803f'], 3)],
  ['dog', beastOf(dog, ['#b98445', '#6a5a4c', '#cdbb9b'], 1.2)],
]);

export function coatOf({ blocks, coats }: Beast, name: string): Part[] {
  return blocks.map((own, index) => part(index, own, coats[hash(name) % coats.length]));
}

/** Legs that are across from each other swing together. */
export function trotting({ phase, vigour }: Gait, time: number): Posture {
  const posture = new Posture();
  for (const [leg, [x, z]] of legPlaces.entries())
    posture.bends[firstLeg + leg] = 0.7 * vigour * x * z * Math.sin(phase);
  posture.bends[neck] = 0.12 * vigour * Math.sin(2 * phase) + 0.15 * (1 - vigour) * (1 + Math.sin(0.5 * time));
  posture.bends[tail] = 0.4 * vigour + 0.15 * Math.sin(5 * time);
  posture.lift = 0.04 * vigour * (Math.abs(Math.cos(phase)) - 1);
  return posture;
}

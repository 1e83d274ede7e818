// What characters, weapons and things look like. All face +z, and a character is 1.8 m tall, with its right at -x.
import type { Point, Weapon } from '../link/protocol.ts';
import type { Block } from './shapes.ts';

const dark = '#3d4250';
const steel = '#7c8595';
const skin = '#e3b48f';
const cloth = '#596277';
const wood = '#a8693a';

export const characterHeight = 1.8;

export function mirrored(blocks: Block[]): Block[] {
  return blocks.map((block) => ({ ...block, at: [-block.at[0], block.at[1], block.at[2]] }));
}

const upperArm: Block[] = [
  { size: [0.16, 0.15, 0.2], at: [0.285, 1.4, 0], colour: 1, taper: 0.8 },
  { size: [0.11, 0.24, 0.12], at: [0.28, 1.24, 0], colour: cloth },
];
const forearm: Block[] = [
  { size: [0.1, 0.24, 0.11], at: [0.28, 1.02, 0], colour: 0.7, taper: 1.2 },
  { size: [0.09, 0.1, 0.1], at: [0.28, 0.86, 0], colour: dark },
];
const thigh: Block[] = [{ size: [0.15, 0.42, 0.17], at: [0.11, 0.69, 0], colour: cloth, taper: 1.2 }];
const shin: Block[] = [
  { size: [0.12, 0.4, 0.14], at: [0.11, 0.3, 0], colour: 0.6, taper: 1.25 },
  { size: [0.15, 0.11, 0.27], at: [0.11, 0.055, 0.04], colour: dark, taper: 0.85 },
];

export interface Bone {
  /** Where it joins its parent. */
  pivot: Point;
  parent: number;
  blocks: Block[];
}

/** The shader in characters.ts knows these by their places. */
export const skeleton: Bone[] = [
  {
    pivot: [0, 0.92, 0],
    parent: -1,
    blocks: [
      { size: [0.37, 0.16, 0.23], at: [0, 0.94, 0], colour: dark },
      { size: [0.33, 0.45, 0.21], at: [0, 1.24, 0], colour: 1, taper: 1.36 },
      { size: [0.26, 0.3, 0.12], at: [0, 1.26, -0.18], colour: 0.45, taper: 0.9 },
    ],
  },
  {
    pivot: [0, 1.48, 0],
    parent: 0,
    blocks: [
      { size: [0.19, 0.2, 0.2], at: [0, 1.58, 0.01], colour: skin, taper: 1.15 },
      { size: [0.28, 0.14, 0.3], at: [0, 1.73, 0], colour: 1, taper: 0.7 },
      { size: [0.225, 0.06, 0.08], at: [0, 1.63, 0.1], colour: '#1b1e26' },
    ],
  },
  { pivot: [0.28, 1.4, 0], parent: 0, blocks: upperArm },
  { pivot: [-0.28, 1.4, 0], parent: 0, blocks: mirrored(upperArm) },
  { pivot: [0.28, 1.13, 0], parent: 2, blocks: forearm },
  { pivot: [-0.28, 1.13, 0], parent: 3, blocks: mirrored(forearm) },
  { pivot: [0.11, 0.9, 0], parent: 0, blocks: thigh },
  { pivot: [-0.11, 0.9, 0], parent: 0, blocks: mirrored(thigh) },
  { pivot: [0.11, 0.48, 0], parent: 6, blocks: shin },
  { pivot: [-0.11, 0.48, 0], parent: 7, blocks: mirrored(shin) },
];

/** For those far away, who are a few pixels tall: one block for each of some bones. */
export const roughSkeleton: [bone: number, block: Block][] = [
  [0, { size: [0.4, 0.62, 0.24], at: [0, 1.17, 0], colour: 1, taper: 1.5 }],
  [1, { size: [0.25, 0.3, 0.26], at: [0, 1.64, 0], colour: 1 }],
  [6, { size: [0.15, 0.88, 0.17], at: [0.11, 0.44, 0], colour: cloth }],
  [7, { size: [0.15, 0.88, 0.17], at: [-0.11, 0.44, 0], colour: cloth }],
];

const wing: Block[] = [{ size: [1.3, 0.07, 0.6], at: [0.85, 0.1, 0], colour: 0.75, taper: 0.8 }];

/** A flyer's body and wings, for a radius of 1. */
export const bird: Block[][] = [
  [
    { size: [0.3, 1.2, 0.3], at: [0, 0, 0], colour: 1, taper: 1.7, tilt: Math.PI / 2 },
    { size: [0.3, 0.45, 0.3], at: [0, 0.03, 0.82], colour: '#ffc53d', taper: 0.1, tilt: Math.PI / 2 },
    { size: [0.6, 0.05, 0.45], at: [0, 0.05, -0.75], colour: 0.6 },
  ],
  wing,
  mirrored(wing),
];

export const gunKinds = ['rifle', 'shotgun', 'launcher'] as const;
export type GunKind = (typeof gunKinds)[number];

/** A projectile that is this fast is a bullet. */
export const bulletSpeed = 50;

/** By how it fires, so that any scenario's weapons get a fitting look and sound. */
export function gunKindOf(weapon: Weapon | undefined): GunKind {
  if (weapon && weapon.speed > 0 && weapon.speed < bulletSpeed) return 'launcher';
  return weapon && weapon.pellets > 1 ? 'shotgun' : 'rifle';
}

export function isMelee({ speed, range }: Weapon): boolean {
  return speed === 0 && range <= 3;
}

export function isFists(weapon: Weapon): boolean {
  return isMelee(weapon) && /fist|punch|hand/i.test(weapon.name);
}

export function isBow(weapon: Weapon): boolean {
  return weapon.speed > 0 && /bow/i.test(weapon.name);
}

const grip: Block = { size: [0.04, 0.12, 0.055], at: [0, -0.08, -0.02], colour: dark, tilt: 0.3 };
export const muzzleReach = 0.62;

/** Each has its grip at the origin. */
export const guns: Record<GunKind, Block[]> = {
  rifle: [
    grip,
    { size: [0.06, 0.09, 0.36], at: [0, 0, 0.08], colour: steel, taper: 0.85 },
    { size: [0.066, 0.065, 0.2], at: [0, 0, 0.34], colour: '#e8913a', taper: 0.8 },
    { size: [0.026, 0.026, 0.2], at: [0, 0.008, 0.52], colour: dark },
    { size: [0.04, 0.15, 0.07], at: [0, -0.1, 0.15], colour: dark, tilt: -0.2 },
    { size: [0.05, 0.1, 0.16], at: [0, -0.015, -0.18], colour: dark },
    { size: [0.022, 0.022, 0.16], at: [0, 0.055, 0.08], colour: dark },
    { size: [0.01, 0.04, 0.016], at: [0, 0.04, 0.56], colour: dark },
  ],
  shotgun: [
    grip,
    { size: [0.07, 0.085, 0.22], at: [0, 0, 0.03], colour: steel, taper: 0.85 },
    { size: [0.032, 0.036, 0.48], at: [0.019, 0.018, 0.37], colour: dark },
    { size: [0.032, 0.036, 0.48], at: [-0.019, 0.018, 0.37], colour: dark },
    { size: [0.065, 0.05, 0.2], at: [0, -0.025, 0.33], colour: wood, taper: 1.3 },
    { size: [0.055, 0.1, 0.2], at: [0, -0.025, -0.18], colour: wood, tilt: -0.15 },
  ],
  launcher: [
    grip,
    { size: [0.11, 0.11, 0.66], at: [0, 0.025, 0.18], colour: '#5d7a4d', taper: 0.8 },
    { size: [0.12, 0.12, 0.12], at: [0, 0.025, 0.55], colour: dark, taper: 1.3, tilt: Math.PI / 2 },
    { size: [0.12, 0.12, 0.04], at: [0, 0.025, 0.38], colour: '#ffc53d', taper: 0.8 },
    { size: [0.02, 0.06, 0.07], at: [0.04, 0.1, 0.2], colour: dark },
  ],
};

/** The player's own, around a gun. */
export const hands: Block[] = [
  { size: [0.07, 0.08, 0.09], at: [-0.005, -0.085, -0.02], colour: dark },
  { size: [0.12, 0.6, 0.12], at: [-0.01, -0.23, -0.31], colour: 0.7, taper: 0.65, tilt: 1.1 },
  { size: [0.08, 0.055, 0.1], at: [0.01, -0.055, 0.32], colour: dark },
  { size: [0.12, 0.7, 0.12], at: [0.025, -0.33, 0.09], colour: 0.7, taper: 0.6, tilt: 0.7 },
];

export const healthPack: Block[] = [
  { size: [0.5, 0.36, 0.22], at: [0, 0, 0], colour: '#f4f1ea' },
  { size: [0.26, 0.08, 0.24], at: [0, 0, 0], colour: '#27b35a' },
  { size: [0.08, 0.26, 0.24], at: [0, 0, 0], colour: '#27b35a' },
  { size: [0.2, 0.05, 0.06], at: [0, 0.2, 0], colour: dark },
];

export const flagPole: Block[] = [
  { size: [0.06, 2.2, 0.06], at: [0, 1.1, 0], colour: '#f4f1ea' },
  { size: [0.13, 0.16, 0.13], at: [0, 2.27, 0], colour: '#ffc53d', taper: 0.2 },
];
/** One of the strips that make a banner. */
export const bannerStrip: Block[] = [{ size: [0.03, 0.7, 0.28], at: [0, 0, -0.13], colour: 1 }];
export const token: Block[] = [
  { size: [0.4, 0.3, 0.4], at: [0, 0.55, 0], colour: 1, taper: 0.05 },
  { size: [0.4, 0.3, 0.4], at: [0, 0.25, 0], colour: 0.7, taper: 0.05, tilt: Math.PI },
];
export const shell: Block[] = [
  { size: [0.14, 0.3, 0.14], at: [0, 0, 0], colour: dark, taper: 0.5, tilt: Math.PI / 2 },
  { size: [0.16, 0.16, 0.06], at: [0, 0, -0.14], colour: '#ffc53d' },
];

export const arrow: Block[] = [
  { size: [0.02, 0.02, 0.7], at: [0, 0, 0], colour: wood },
  { size: [0.07, 0.07, 0.1], at: [0, 0, -0.3], colour: '#f4f1ea' },
];

export const crateSize = 0.7;
export const crate: Block[] = [
  { size: [0.64, 0.64, 0.64], at: [0, 0, 0], colour: '#c98f52' },
  ...[-0.3, 0.3].flatMap((side): Block[] => [
    { size: [crateSize, 0.1, crateSize], at: [0, side, 0], colour: wood },
    { size: [0.09, 0.5, 0.09], at: [side, 0, 0.3], colour: wood },
    { size: [0.09, 0.5, 0.09], at: [side, 0, -0.3], colour: wood },
  ]),
];

export const pineTree: Block[] = [
  { size: [0.5, 1.4, 0.5], at: [0, 0.7, 0], colour: wood },
  { size: [3.2, 3, 3.2], at: [0, 2.7, 0], colour: '#4f8a57', taper: 0.3 },
  { size: [2.2, 3, 2.2], at: [0, 5, 0], colour: '#5c9a60', taper: 0 },
];

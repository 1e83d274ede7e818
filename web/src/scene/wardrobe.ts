// What the people of a living world wear and hold. They have the joints of `skeleton` in models.ts.
import { mirrored, skeleton } from './models.ts';
import { hash } from './palette.ts';
import { type Joint, type Part, part } from './rigs.ts';
import type { Block } from './shapes.ts';

export const joint = {
  trunk: 0,
  head: 1,
  leftArm: 2,
  rightArm: 3,
  leftElbow: 4,
  rightElbow: 5,
  leftLeg: 6,
  rightLeg: 7,
  leftKnee: 8,
  rightKnee: 9,
} as const;

/** The legs hang from no joint, so that the trunk can lean alone. */
export const humanJoints: Joint[] = skeleton.map(({ pivot, parent }, index) => ({
  pivot,
  parent: index === joint.leftLeg || index === joint.rightLeg ? -1 : parent,
}));

const wood = '#8a5c36';
const iron = '#8b93a1';

function pair(...left: Block[]): [Block[], Block[]] {
  return [left, mirrored(left)];
}

const tunic: Block[] = [
  { size: [0.35, 0.44, 0.22], at: [0, 1.25, 0], colour: 1, taper: 1.25 },
  { size: [0.37, 0.06, 0.24], at: [0, 1.01, 0], colour: 0.2 },
  { size: [0.44, 0.2, 0.28], at: [0, 0.88, 0], colour: 0.85, taper: 0.83 },
];
const face: Block[] = [
  { size: [0.1, 0.08, 0.1], at: [0, 1.49, 0], colour: 0.8 },
  { size: [0.19, 0.23, 0.2], at: [0, 1.625, 0.01], colour: 1, taper: 1.12 },
  { size: [0.04, 0.055, 0.04], at: [0, 1.615, 0.125], colour: 0.85, taper: 0.6 },
  ...pair({ size: [0.026, 0.026, 0.02], at: [0.05, 1.66, 0.112], colour: 0.03 }).flat(),
];
const hair: Block[] = [
  { size: [0.235, 0.07, 0.245], at: [0, 1.755, 0.005], colour: 1, taper: 0.8 },
  { size: [0.23, 0.16, 0.1], at: [0, 1.645, -0.068], colour: 1 },
];
const beard: Block[] = [{ size: [0.2, 0.11, 0.11], at: [0, 1.53, 0.07], colour: 1, taper: 0.6, tilt: Math.PI }];
const sleeves = pair({ size: [0.11, 0.34, 0.12], at: [0.27, 1.29, 0], colour: 0.9, taper: 1.25 });
const cuffs = pair({ size: [0.09, 0.22, 0.1], at: [0.275, 1.03, 0], colour: 0.8, taper: 1.2 });
const palms = pair({ size: [0.08, 0.11, 0.09], at: [0.28, 0.87, 0], colour: 1 });
const breeches = pair({ size: [0.14, 0.44, 0.16], at: [0.1, 0.68, 0], colour: 1, taper: 1.2 });
const boots = pair(
  { size: [0.11, 0.4, 0.13], at: [0.1, 0.29, 0], colour: 0.75, taper: 1.25 },
  { size: [0.13, 0.1, 0.25], at: [0.1, 0.05, 0.04], colour: 0.3, taper: 0.85 },
);
const skirts = pair({ size: [0.26, 0.46, 0.32], at: [0.11, 0.66, 0], colour: 0.85, taper: 0.8 });
const hems = pair(
  { size: [0.3, 0.38, 0.37], at: [0.12, 0.29, 0], colour: 0.8, taper: 0.85 },
  { size: [0.12, 0.1, 0.25], at: [0.1, 0.05, 0.05], colour: 0.15 },
);

const onHead = (colour: string, ...blocks: Block[]): Part => part(joint.head, blocks, colour);
const onTrunk = (colour: string, ...blocks: Block[]): Part => part(joint.trunk, blocks, colour);
const dyed = (piece: Part, colour: string): Part => part(piece.joint, piece.blocks, colour);

const strawHat = onHead(
  '#dcc06e',
  { size: [0.46, 0.035, 0.46], at: [0, 1.745, 0], colour: 0.9, taper: 0.85 },
  { size: [0.25, 0.1, 0.26], at: [0, 1.81, 0], colour: 1, taper: 0.7 },
);
const cap = onHead('#a33b34', { size: [0.26, 0.12, 0.27], at: [0, 1.78, 0], colour: 1, taper: 0.7, tilt: -0.15 });
const hood = onHead(
  '#3f6b3f',
  { size: [0.27, 0.14, 0.28], at: [0, 1.79, 0], colour: 1, taper: 0.4 },
  { size: [0.265, 0.24, 0.19], at: [0, 1.6, -0.045], colour: 0.9 },
);
const toque = onHead('#f7f3ea', { size: [0.235, 0.2, 0.25], at: [0, 1.83, 0], colour: 1, taper: 1.3 });
const helmet = onHead(
  iron,
  { size: [0.34, 0.03, 0.35], at: [0, 1.715, 0], colour: 0.8, taper: 0.85 },
  { size: [0.26, 0.15, 0.27], at: [0, 1.8, 0], colour: 1, taper: 0.45 },
);
const plume = onHead('#d8413c', { size: [0.04, 0.18, 0.14], at: [0, 1.93, -0.04], colour: 1, taper: 1.8, tilt: -0.4 });
const apron = onTrunk(
  '#f1ebdd',
  { size: [0.26, 0.34, 0.02], at: [0, 1.21, 0.128], colour: 1, taper: 0.85, tilt: 0.06 },
  { size: [0.36, 0.36, 0.02], at: [0, 0.86, 0.15], colour: 1, taper: 0.8, tilt: -0.16 },
);
const cloak = onTrunk('#b23434', { size: [0.54, 0.8, 0.04], at: [0, 1.07, -0.19], colour: 1, taper: 0.8, tilt: 0.12 });
const mail = onTrunk(
  iron,
  { size: [0.39, 0.3, 0.27], at: [0, 1.28, 0], colour: 1, taper: 1.15 },
  { size: [0.73, 0.1, 0.2], at: [0, 1.44, 0], colour: 0.85, taper: 0.8 },
);
const pack = onTrunk(
  '#a07a4a',
  { size: [0.4, 0.55, 0.28], at: [0, 1.25, -0.27], colour: 1, taper: 0.85 },
  { size: [0.52, 0.14, 0.16], at: [0, 1.59, -0.27], colour: 1.7 },
);
const satchel = onTrunk('#6b4428', { size: [0.09, 0.2, 0.26], at: [0.245, 0.93, -0.1], colour: 1 });
const quiver = onTrunk('#6b4428', { size: [0.1, 0.55, 0.1], at: [-0.1, 1.33, -0.2], colour: 1, tilt: -0.15 });
const stole = onTrunk('#e3c45c', ...pair({ size: [0.06, 0.6, 0.02], at: [0.07, 1.17, 0.14], colour: 1 }).flat());

interface Outfit {
  /** Each person has one of them. */
  cloths: string[];
  extras: Part[];
  isRobed?: boolean;
}

const homespun = ['#a58a5c', '#7d9460', '#b0724d', '#6f8aa0', '#c2b184'];
const watch: Outfit = { cloths: ['#35569c'], extras: [helmet, mail] };

const outfits = new Map<string, Outfit>([
  ['farmer', { cloths: homespun, extras: [strawHat] }],
  ['woodcutter', { cloths: ['#9c4234', '#4f6e46'], extras: [dyed(cap, '#4a3b2e')] }],
  ['priest', { cloths: ['#35313f'], extras: [stole], isRobed: true }],
  ['merchant', { cloths: ['#74459c', '#1f8585', '#b5842b'], extras: [cap, satchel], isRobed: true }],
  ['smith', { cloths: ['#6e7480'], extras: [dyed(apron, '#4d3220')] }],
  ['baker', { cloths: ['#e0d3b4'], extras: [toque, apron] }],
  ['innkeeper', { cloths: ['#8c3545'], extras: [apron] }],
  ['housekeeper', { cloths: ['#5a7fb0', '#b5605a', '#5f9170'], extras: [dyed(hood, '#f1ebdd'), apron], isRobed: true }],
  ['pedlar', { cloths: ['#c47f35'], extras: [dyed(strawHat, '#5e4a36'), pack] }],
  ['hunter', { cloths: ['#56703d'], extras: [hood, quiver] }],
  ['courier', { cloths: ['#e0b03a'], extras: [dyed(cap, '#35569c'), satchel] }],
  ['drunk', { cloths: ['#857a68', '#77685f'], extras: [] }],
  ['sentry', watch],
  ['guard', watch],
  ['watchman', watch],
  ['captain', { ...watch, extras: [...watch.extras, plume, cloak] }],
  ['player', { cloths: ['#4c5a52'], extras: [dyed(hood, '#39433e'), dyed(cloak, '#39433e')] }],
]);

/** The word that a name begins with: `smith` of `smith-2`. */
export function tradeOf(name: string): string {
  return /^[a-z]*/.exec(name.toLowerCase())?.[0] ?? '';
}

/** By its trade, in colours that its name picks. */
export function dress(name: string): Part[] {
  const { cloths, extras, isRobed } = outfits.get(tradeOf(name)) ?? { cloths: homespun, extras: [] };
  const pick = (colours: string[], salt: number): string | undefined =>
    colours[(Math.imul(hash(name) + salt, 0x9e3779b1) >>> 16) % colours.length];
  const cloth = pick(cloths, 1);
  const skin = pick(['#e3b48f', '#edc6a4', '#c99468', '#96653f'], 20);
  const locks = pick(['#3a2a20', '#6e4425', '#b98a45', '#a8a49c', '#8f4322'], 300);
  const legs = isRobed ? cloth : pick(['#5d4c3c', '#4d5260', '#6b6048'], 4000);
  return [
    part(joint.trunk, tunic, cloth),
    part(joint.head, face, skin),
    part(joint.head, hair, locks),
    ...(!isRobed && hash(name) % 3 === 0 ? [part(joint.head, beard, locks)] : []),
    ...([0, 1] as const).flatMap((side) => [
      part(joint.leftArm + side, sleeves[side], cloth),
      part(joint.leftElbow + side, cuffs[side], cloth),
      part(joint.leftElbow + side, palms[side], skin),
      part(joint.leftLeg + side, (isRobed ? skirts : breeches)[side], legs),
      part(joint.leftKnee + side, (isRobed ? hems : boots)[side], legs),
    ]),
    ...extras,
  ];
}

/** The blocks' places are measured from the right fist. */
function held(...blocks: Block[]): Part {
  return part(
    joint.rightElbow,
    blocks.map((block) => ({ ...block, at: [block.at[0] - 0.28, block.at[1] + 0.86, block.at[2]] })),
  );
}

export const tools = {
  hammer: held(
    { size: [0.035, 0.035, 0.4], at: [0, 0, 0.14], colour: wood },
    { size: [0.08, 0.17, 0.08], at: [0, 0, 0.33], colour: iron },
  ),
  hoe: held(
    { size: [0.035, 1.45, 0.035], at: [0, -0.5, 0.06], colour: wood },
    { size: [0.17, 0.025, 0.2], at: [0, -1.21, -0.03], colour: iron },
  ),
  axe: held(
    { size: [0.04, 0.7, 0.04], at: [0, -0.27, 0], colour: wood },
    { size: [0.03, 0.16, 0.2], at: [0, -0.56, -0.06], colour: iron },
  ),
  ladle: held(
    { size: [0.025, 0.45, 0.025], at: [0, -0.2, 0], colour: wood },
    { size: [0.09, 0.09, 0.05], at: [0, -0.45, 0], colour: wood },
  ),
  loaf: held({ size: [0.26, 0.12, 0.1], at: [0.1, -0.07, 0.06], colour: '#cf9447', taper: 0.8 }),
  mug: held(
    { size: [0.1, 0.1, 0.15], at: [0.07, -0.04, 0.02], colour: wood },
    { size: [0.09, 0.09, 0.03], at: [0.07, -0.04, 0.105], colour: '#f7f3ea' },
  ),
  bucket: held({ size: [0.18, 0.24, 0.18], at: [-0.03, -0.22, 0], colour: wood, taper: 1.3 }),
  club: held({ size: [0.04, 0.6, 0.04], at: [0, -0.12, 0.2], colour: wood, taper: 2, tilt: 2.1 }),
  bow: held(
    { size: [0.03, 0.62, 0.03], at: [0, 0.07, 0.29], colour: wood, tilt: 1.3 },
    { size: [0.03, 0.62, 0.03], at: [0, 0.07, -0.29], colour: wood, tilt: -1.3 },
    { size: [0.008, 0.008, 1.16], at: [0, 0.15, 0], colour: '#f1ebdd' },
  ),
};

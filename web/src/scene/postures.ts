// How a person stands, walks and works, by the state that its behaviour has named.
import { type Part, Posture } from './rigs.ts';
import { joint, tools } from './wardrobe.ts';

const quarterTurn = Math.PI / 2;
const hipHeight = 0.92;
const halfDepth = 0.13;

export interface Gait {
  phase: number;
  /** From 0 when it stands to 1 at a run. */
  vigour: number;
  crouch: number;
}

/** Where a game's furniture is, in metres from the place of its user. */
export interface Furniture {
  seatBack: number;
  bedBack: number;
  bedHeight: number;
}

export interface Activity {
  /** Changes a posture of standing or walking. `time` is in seconds. */
  pose?: (posture: Posture, time: number, furniture: Furniture) => void;
  tool?: Part;
  /** Whether it goes on while the person moves. */
  isMobile?: boolean;
}

export function walking({ phase, vigour, crouch }: Gait): Posture {
  const posture = new Posture();
  const { bends, spreads } = posture;
  for (const side of [0, 1]) {
    const own = phase + side * Math.PI;
    bends[joint.leftLeg + side] = vigour * (0.8 * Math.sin(own) - 0.2) - 1.35 * crouch;
    bends[joint.leftKnee + side] = vigour * (1.3 * Math.max(-Math.cos(own), 0) + 0.1) + 2.2 * crouch;
    bends[joint.leftArm + side] = -0.75 * vigour * Math.sin(own) - 0.6 * crouch;
    bends[joint.leftElbow + side] = -0.15 - 1.1 * vigour ** 2 - 0.8 * crouch;
    spreads[joint.leftArm + side] = 0.05;
  }
  bends[joint.trunk] = 0.14 * vigour ** 2 + 0.6 * crouch;
  bends[joint.head] = -0.5 * crouch;
  posture.lift = 0.05 * vigour * (Math.abs(Math.cos(phase)) - 1) - 0.5 * crouch;
  return posture;
}

function rightArm({ bends }: Posture, shoulder: number, elbow: number): void {
  bends[joint.rightArm] = shoulder;
  bends[joint.rightElbow] = elbow;
}

function arms(posture: Posture, shoulder: number, elbow: number, spread = -0.25): void {
  posture.bends.fill(shoulder, joint.leftArm, joint.rightArm + 1).fill(elbow, joint.leftElbow, joint.rightElbow + 1);
  posture.spreads.fill(spread, joint.leftArm, joint.rightArm + 1);
}

function legs(posture: Posture, hip: number, knee: number, spread = 0): void {
  posture.bends.fill(hip, joint.leftLeg, joint.rightLeg + 1).fill(knee, joint.leftKnee, joint.rightKnee + 1);
  posture.spreads.fill(spread, joint.leftLeg, joint.rightLeg + 1);
}

/** Rises slowly from 0 to 1, and falls fast. */
function stroke(time: number, seconds: number): number {
  const share = (time / seconds) % 1;
  return share < 0.8 ? Math.sin((quarterTurn * share) / 0.8) : (1 - share) / 0.2;
}

/** 1 for a moment in every so many seconds, and otherwise 0. */
function nowAndThen(time: number, seconds: number): number {
  return time % seconds < 1.4 ? 1 : 0;
}

function sit(posture: Posture, _time: number, { seatBack }: Furniture): void {
  legs(posture, -1.4, 1.4, 0.08);
  arms(posture, -0.3, -0.7, -0.1);
  posture.lift = -0.35;
  posture.back = seatBack;
}

function lie(posture: Posture, height: number, back: number): void {
  legs(posture, 0, 0);
  Object.assign(posture, { pitch: -quarterTurn, lift: height + halfDepth - hipHeight, back });
}

function swinging(tool: Part, seconds: number, low: number, high: number): Activity {
  return {
    tool,
    pose(posture, time) {
      const raised = stroke(time, seconds);
      arms(posture, low + (high - low) * raised, -0.3 - 0.4 * raised, -0.35);
      posture.bends[joint.trunk] = 0.4 - 0.4 * raised;
    },
  };
}

function handling(tool: Part): Activity {
  return {
    tool,
    pose(posture, time) {
      arms(posture, -0.5, -0.9);
      rightArm(posture, -0.75 + 0.25 * Math.sin(3 * time), -0.8 + 0.25 * Math.cos(3 * time));
      posture.bends[joint.trunk] = 0.15;
      posture.bends[joint.head] = 0.2;
    },
  };
}

export const activities = new Map<string, Activity>([
  ['sits', { pose: sit }],
  [
    'drinks',
    {
      tool: tools.mug,
      pose(posture, time, furniture) {
        const sip = nowAndThen(time, 6);
        sit(posture, time, furniture);
        rightArm(posture, -0.3 - 0.8 * sip, -1.3 - 0.5 * sip);
        posture.spreads[joint.rightArm] = -0.1 - 0.4 * sip;
        posture.bends[joint.head] = -0.25 * sip;
      },
    },
  ],
  ['sleeps', { pose: (posture, _time, { bedHeight, bedBack }) => lie(posture, bedHeight, bedBack) }],
  [
    'knocked out',
    {
      isMobile: true,
      pose(posture) {
        lie(posture, 0.05, 0.3);
        arms(posture, 0, -0.2, 1.1);
        legs(posture, -0.1, 0.2, 0.2);
      },
    },
  ],
  [
    'rides',
    {
      isMobile: true,
      pose(posture) {
        legs(posture, -0.7, 0.9, 0.6);
        arms(posture, -0.5, -0.8);
        posture.lift = 0.62;
      },
    },
  ],
  [
    'forges',
    {
      tool: tools.hammer,
      pose(posture, time) {
        const raised = stroke(time, 0.9);
        arms(posture, -0.6, -0.6);
        rightArm(posture, -0.5 - 1.1 * raised, -0.1 - 0.9 * raised);
        posture.bends[joint.trunk] = 0.35 - 0.15 * raised;
      },
    },
  ],
  ['hoes', swinging(tools.hoe, 1.6, -0.75, -1.1)],
  ['chops', swinging(tools.axe, 1.5, -1.1, -2.7)],
  ['draws water', swinging(tools.bucket, 2, -0.6, -0.9)],
  ['carries water', { tool: tools.bucket, isMobile: true, pose: (posture) => rightArm(posture, 0, 0) }],
  ['bakes', handling(tools.loaf)],
  ['cooks', handling(tools.ladle)],
  ['serves', handling(tools.mug)],
  [
    'sells',
    {
      pose(posture, time) {
        arms(posture, -0.3, -1, 0.15);
        if (nowAndThen(time, 5)) rightArm(posture, -2.2, -0.6 + 0.3 * Math.sin(8 * time));
      },
    },
  ],
  [
    'prays',
    {
      pose(posture) {
        legs(posture, 0, quarterTurn);
        arms(posture, -0.6, -1.6, -0.5);
        posture.lift = -0.38;
        posture.bends[joint.head] = 0.35;
      },
    },
  ],
  [
    'staggers',
    {
      tool: tools.mug,
      isMobile: true,
      pose(posture, time) {
        rightArm(posture, -0.3, -1.2);
        posture.spreads[joint.leftArm] = 0.4 + 0.3 * Math.sin(1.7 * time);
        posture.roll = 0.13 * Math.sin(1.7 * time);
        posture.bends[joint.trunk] = 0.1 + 0.18 * Math.sin(1.1 * time);
        posture.bends[joint.head] = 0.25;
      },
    },
  ],
  [
    'alerts the watch',
    { isMobile: true, pose: (posture, time) => arms(posture, -2.6 + 0.3 * Math.sin(9 * time), -0.3, 0.3) },
  ],
  ['shoots', { pose: (posture) => arms(posture, -1.5, 0, -0.3) }],
]);

/** Lays a blow over any posture. `share` falls from 1 to 0. */
export function strike(posture: Posture, share: number): void {
  rightArm(posture, -0.6 - 1.1 * share, -1.2 * (1 - share));
  posture.bends[joint.trunk] = 0.25 * share;
}

// How a puppet carries itself: by what it holds, the move that it makes and the animation that it was asked for.
// It is 1.8 m tall and faces +z, with its right at -x.
import { MathUtils, Vector3 } from 'three';
import type { Blade } from '../link/protocol.ts';
import { isStriking } from './blades.ts';
import type { Costume } from './costumes.ts';

/** In metres and radians. */
export class Stance {
  /** How far the hips sink. */
  crouch = 0.03;
  lean = 0;
  /** Above 0 the right shoulder comes forward. */
  twist = 0;
  /** Above 0 it leans to its right. */
  roll = 0;
  /** How far the right foot stands ahead of the left. */
  lunge = 0;
  /** From 0 to 1, the right foot raised ahead. */
  kick = 0;
  /** The hands, from between the hips, as they turn with the torso. */
  readonly left = new Vector3();
  readonly right = new Vector3();

  approach(wanted: Stance, share: number): void {
    for (const name of ['crouch', 'lean', 'twist', 'roll', 'lunge', 'kick'] as const)
      this[name] += (wanted[name] - this[name]) * share;
    this.left.lerp(wanted.left, share);
    this.right.lerp(wanted.right, share);
  }

  /** Both hands alike. */
  hands(x: number, y: number, z: number): void {
    this.left.set(x, y, z);
    this.right.set(-x, y, z);
  }
}

/** `swing` is of its arms as it walks, from -1 to 1. */
export function standing({ shoulder, arm, stoop }: Costume, swing: number, hasGun: boolean): Stance {
  const stance = new Stance();
  stance.lean = stoop;
  stance.hands(shoulder[0] + 0.08, shoulder[1] - 1.65 * arm, 0.1 + 0.7 * stoop);
  stance.left.z -= 0.25 * swing;
  stance.right.z += 0.25 * swing;
  if (hasGun) {
    stance.right.set(-0.14, 0.34, 0.26);
    stance.left.set(-0.08, 0.38, 0.48);
  }
  return stance;
}

/** The torso follows `grip`. `dash` is the way that it moves, and both are in its own frame. */
export function fence(stance: Stance, blade: Blade, grip: Vector3, dash: Vector3, hasShield: boolean): void {
  const { kind, phase, progress } = blade;
  const weight = phase === 'wind_up' ? Math.min(2 * progress, 1) : phase === 'recovery' ? 1 - progress ** 2 : 1;
  stance.twist = MathUtils.clamp(1.2 * (grip.x + 0.33) + (grip.z - 0.35), -1, 1);
  stance.lean += 0.08 + MathUtils.clamp(0.45 * (grip.z - 0.35) - 0.3 * (grip.y - 1.2), -0.35, 0.4);
  stance.crouch = 0.08;
  stance.lunge = 0.32;
  if (hasShield) stance.left.set(0.24, 0.22, 0.32);
  if (isStriking(blade)) {
    const depth = weight * (kind === 'special' ? 1 : 0.35);
    stance.crouch += 0.2 * depth;
    stance.lunge += (phase === 'wind_up' ? -0.9 : 0.75) * depth;
    if (phase !== 'wind_up') stance.lean += 0.2 * depth;
    if (phase !== 'wind_up' && kind === 'special') stance.left.lerp(new Vector3(0.55, 0.3, -0.3), weight);
  } else if (kind === 'dodge') {
    stance.crouch += 0.3 * weight;
    stance.lean += (0.3 + 0.5 * dash.z) * weight;
    stance.roll = -0.65 * dash.x * weight;
    stance.lunge += 0.4 * weight;
  } else if (kind === 'block') {
    stance.crouch += 0.1 * weight;
    stance.twist = -0.2;
    stance.left.set(0.05, 0.42, 0.4);
  } else if (kind === 'stagger') {
    stance.lean -= 0.5 * weight;
    stance.roll = 0.18 * weight * Math.sin(9 * progress);
    stance.lunge -= 0.7 * weight;
    stance.left.lerp(new Vector3(0.7, 0.6, -0.1), weight);
  }
}

export interface Act {
  names: RegExp;
  /** A task does not say how long it lasts. */
  seconds: number;
  /** `share` is of that time. */
  pose: (stance: Stance, share: number) => void;
  /** The colour of what its hands hold meanwhile. */
  magic?: string;
}

const acts: Act[] = [
  {
    names: /throw/,
    seconds: 0.7,
    magic: '#ff8b24',
    pose: (stance, share) => {
      const isBack = share < 0.6;
      stance.right.set(-0.35, isBack ? 0.9 : 0.5, isBack ? -0.2 : 0.6);
      stance.twist = isBack ? -0.6 : 0.5;
      stance.lean += isBack ? -0.25 : 0.15;
    },
  },
  {
    names: /flinch|pain/,
    seconds: 0.25,
    pose: (stance) => {
      stance.lean -= 0.45;
      stance.hands(0.45, 0.7, 0.2);
    },
  },
  {
    names: /pray|cast/,
    seconds: 1,
    magic: '#5cffb0',
    pose: (stance) => {
      stance.lean = -0.25;
      stance.hands(0.45, 1.05, 0.15);
    },
  },
  {
    names: /kick|break|smash/,
    seconds: 1.2,
    pose: (stance, share) => {
      stance.kick = Math.max(Math.sin(4 * Math.PI * share - 1), 0);
      stance.lean = -0.35 * stance.kick;
    },
  },
  {
    names: /cower/,
    seconds: 3,
    pose: (stance, share) => {
      Object.assign(stance, { crouch: 0.5, lean: 0.7, roll: 0.04 * Math.sin(90 * share) });
      stance.hands(0.1, 0.8, 0.16);
    },
  },
  {
    names: /handle|key|open|use/,
    seconds: 0.9,
    pose: (stance, share) => {
      stance.lean = 0.3;
      stance.left.set(0.1, 0.25 + 0.04 * Math.sin(30 * share), 0.5);
    },
  },
];

export function actOf(animation: string): Act | undefined {
  return acts.find(({ names }) => names.test(animation));
}

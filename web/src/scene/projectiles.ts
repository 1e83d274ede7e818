// What flies: a look for each by its weapon's name and speed, and a colour by the effect that it carries.
import { Object3D, Vector3 } from 'three';
import type { Blend } from '../link/poses.ts';
import type { StageFacts, Weapon } from '../link/protocol.ts';
import { type Brushes, colourOf } from './batch.ts';
import type { Effects } from './effects.ts';
import { arrow, bulletSpeed, isBow, shell } from './models.ts';
import { effectColour } from './palette.ts';
import { type Block, box } from './shapes.ts';

export type Missile = 'arrow' | 'bullet' | 'shell' | 'bolt' | 'seeker' | 'bomb' | 'fireball';

const ahead = Math.PI / 2;
const trailsASecond = 30;
/** Nearer to the eye than this, one would fill the picture. */
const nearestMetres = 1.2;

const ball = (size: number, colour: Block['colour']): Block[] => [
  box([size, size / 2, size], [0, size / 4, 0], colour, 0.5),
  box([size, size / 2, size], [0, -size / 4, 0], colour, 0.5, Math.PI),
];
const spindle = (width: number, nose: number, tail: number): Block[] => [
  box([width, nose, width], [0, 0, nose / 2], 1, 0, ahead),
  box([width, tail, width], [0, 0, -tail / 2], 1, 0, -ahead),
];

const spikes = [0, Math.PI].map((tilt) => box([0.1, 0.2, 0.1], [0, tilt ? -0.16 : 0.16, 0], 1, 0, tilt));

interface Look {
  solid?: Block[];
  glow?: Block[];
  colour: string;
  /** The size of the embers that it leaves. */
  embers?: number;
}

const looks: Record<Missile, Look> = {
  arrow: { solid: arrow, colour: '#f4f1ea' },
  shell: { solid: shell, colour: '#ffc53d' },
  bullet: { glow: spindle(0.045, 0.2, 1), colour: '#ffd76a' },
  bolt: { glow: [...spindle(0.16, 0.2, 0.7), ...spikes], colour: '#ff2e4d' },
  seeker: {
    solid: [box([0.5, 0.03, 0.16], [0, 0, -0.2], '#2b2f3a'), box([0.03, 0.5, 0.16], [0, 0, -0.2], '#2b2f3a')],
    glow: spindle(0.2, 0.35, 0.3),
    colour: '#f4f1ea',
    embers: 0.14,
  },
  bomb: { solid: ball(0.3, '#2b2f3a'), glow: [box([0.33, 0.09, 0.33], [0, 0, 0])], colour: '#ff5d3d', embers: 0.09 },
  fireball: { glow: [...ball(0.38, 1), ...spindle(0.3, 0.3, 0.6)], colour: '#ff8b24', embers: 0.3 },
};

export function missileOf(weapon: Weapon | undefined): Missile {
  if (!weapon) return 'shell';
  if (isBow(weapon)) return 'arrow';
  if (weapon.speed >= bulletSpeed) return 'bullet';
  if (/grenade|bomb/i.test(weapon.name)) return 'bomb';
  return (['bolt', 'seeker', 'fireball'] as const).find((word) => weapon.name.toLowerCase().includes(word)) ?? 'shell';
}

export function missileColour(weapon: Weapon | undefined): string {
  return looks[missileOf(weapon)].colour;
}

export class Projectiles {
  private readonly placer = new Object3D();
  private lastTrail = 0;

  constructor(
    private readonly brushes: Brushes,
    private readonly effects: Effects,
  ) {}

  draw(blend: Blend, stage: StageFacts, eye: Vector3): void {
    const { placer, brushes, effects } = this;
    const missiles = new Map(stage.weapons.map((weapon) => [weapon.name, missileOf(weapon)]));
    const trail = Math.floor((trailsASecond * blend.tick) / stage.tick_rate);
    const leavesTrails = trail !== this.lastTrail;
    this.lastTrail = trail;
    const way = new Vector3();
    for (const { kind, name: effect, detail, position, velocity } of blend.to.things) {
      if (kind !== 'projectile') continue;
      way.fromArray(velocity);
      placer.position.fromArray(position).addScaledVector(way, (blend.tick - blend.to.tick) / stage.tick_rate);
      if (placer.position.distanceTo(eye) < nearestMetres) continue;
      placer.lookAt(way.add(placer.position));
      placer.rotateZ((7 * blend.tick) / stage.tick_rate).updateMatrix();
      const missile = missiles.get(detail) ?? 'shell';
      const { solid, glow, embers } = looks[missile];
      const colour = effect ? effectColour(effect) : looks[missile].colour;
      if (solid) brushes.lit.add(solid, placer.matrix);
      if (glow) brushes.glowing.add(glow, placer.matrix, colourOf(colour));
      if (!leavesTrails) continue;
      if (missile === 'shell') effects.trail(placer.position);
      else if (embers) effects.ember(placer.position, missile === 'fireball' && trail % 2 ? '#ffd43d' : colour, embers);
    }
  }
}

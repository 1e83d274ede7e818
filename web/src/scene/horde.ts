// The enemies of a wave: all who have traits.
import { Color, Matrix4, Vector3 } from 'three';
import { type Blend, Pose } from '../link/poses.ts';
import type { Member } from '../link/protocol.ts';
import { type Organ, organsOf, walkerHeight, walkerRadius } from './anatomy.ts';
import { type Brushes, colourOf } from './batch.ts';
import type { Limb } from './debris.ts';
import { hash } from './palette.ts';

const risingSeconds = 0.4;
const flashSeconds = 0.07;
const recoilSeconds = 0.25;

const [turn, placed, scale, flash] = [new Matrix4(), new Matrix4(), new Vector3(), new Color()];

export class Creature {
  /** Times on the world's clock. */
  hitAt = Number.NEGATIVE_INFINITY;
  firedAt = Number.NEGATIVE_INFINITY;
  readonly organs: Organ[];
  private readonly root = new Matrix4();
  private readonly lead: number;
  private readonly hovers: boolean;
  private phase = 0;
  private vigour = 0;
  private clock = 0;

  constructor(
    readonly member: Member,
    private readonly roseAt: number,
  ) {
    this.organs = organsOf(member);
    this.lead = hash(member.name) % 31;
    this.hovers = !this.organs.some(({ motion }) => motion === 'stride');
  }

  move(pose: Pose, clock: number, seconds: number): void {
    const { radius, height, flies } = this.member;
    this.clock = clock;
    this.phase += (7 * pose.speed * seconds) / height;
    this.vigour += (Math.min(Math.sqrt(pose.speed / 3), 1) - this.vigour) * (1 - Math.exp(-10 * seconds));
    const risen = Math.min(Math.max((clock - this.roseAt) / risingSeconds, 0.05), 1);
    const reel = Math.max(1 - Math.max(clock - this.hitAt, 0) / recoilSeconds, 0);
    const bob = this.hovers
      ? 0.05 * Math.sin(3 * clock + this.lead)
      : -0.04 * this.vigour * Math.abs(Math.sin(this.phase));
    if (flies) scale.setScalar(radius * risen);
    else scale.set(radius / walkerRadius, height / walkerHeight, radius / walkerRadius);
    this.root
      .makeRotationY(pose.yaw)
      .multiply(turn.makeRotationX(flies ? 0.25 * this.vigour - 0.4 * reel : -0.1 * reel))
      .scale(scale)
      .setPosition(pose.x, pose.y + pose.jump + bob - (flies ? 0 : height * (1 - risen) ** 2), pose.z);
  }

  draw({ lit, glowing }: Brushes): void {
    const isFlashing = this.clock - this.hitAt < flashSeconds;
    for (const organ of this.organs) {
      // It only brightens: under steady fire, white would strobe and hide the weak spot.
      const colour =
        isFlashing && !organ.glows
          ? flash.set(organ.colour).addScalar(0.25).multiplyScalar(1.8)
          : colourOf(organ.colour);
      (organ.glows ? glowing : lit).add(organ.blocks, this.place(organ), colour);
    }
  }

  /** As it was last drawn, to fall apart. */
  limbs(): Limb[] {
    return this.organs.filter(({ glows }) => !glows).map((organ) => ({ ...organ, matrix: this.place(organ).clone() }));
  }

  private place({ at, motion, side = 1 }: Organ): Matrix4 {
    if (!at) return this.root;
    turn.identity();
    if (motion === 'stride') turn.makeRotationX(0.6 * side * this.vigour * Math.sin(this.phase));
    if (motion === 'spin') turn.makeRotationY(2.5 * this.clock + this.lead);
    if (motion === 'flap')
      turn
        .makeRotationZ(side * (0.15 + 0.45 * Math.sin(14 * this.clock + this.lead)))
        .multiply(placed.makeTranslation(0.65 * side, 0, 0));
    if (motion === 'recoil')
      turn.makeTranslation(0, 0, -0.2 * Math.max(1 - Math.abs(this.clock - this.firedAt) / recoilSeconds, 0));
    return placed
      .makeTranslation(...at)
      .multiply(turn)
      .premultiply(this.root);
  }
}

export class Horde {
  private creatures = new Map<string, Creature>();
  private cast: Member[] | null = null;

  constructor(private readonly brushes: Brushes) {}

  get count(): number {
    return this.creatures.size;
  }

  /** Those who are there next are taken to have risen long ago. */
  clear(): void {
    this.cast = null;
    this.creatures.clear();
  }

  find(name: string): Creature | undefined {
    return this.creatures.get(name);
  }

  /** `clock` and `seconds` are the world's. */
  draw(blend: Blend, clock: number, seconds: number): void {
    if (this.cast !== blend.to.cast) this.recast(blend.to.cast, this.cast ? clock - seconds : Number.NEGATIVE_INFINITY);
    const pose = new Pose();
    for (const [name, creature] of this.creatures) {
      if (blend.read(blend.to.slots.get(name) ?? 0, pose).health === 0) continue;
      creature.move(pose, clock, seconds);
      creature.draw(this.brushes);
    }
  }

  private recast(cast: Member[], roseAt: number): void {
    this.cast = cast;
    const rolled = cast.filter(({ traits }) => traits.length > 0);
    this.creatures = new Map(
      rolled.map((member) => [member.name, this.find(member.name) ?? new Creature(member, roseAt)]),
    );
  }
}

// One jointed figure. Its feet walk, its torso takes a stance, its hand reaches for its blade, and a blow adds to all that.
import { Color, Euler, MathUtils, Matrix4, Vector3 } from 'three';
import { type Pose, turnBetween } from '../link/poses.ts';
import type { Blade, Member } from '../link/protocol.ts';
import { type Brushes, colourOf } from './batch.ts';
import {
  bladeMatrix,
  clubHaft,
  clubHead,
  dangerColour,
  isArmed,
  isStrong,
  swordEdge,
  swordHilt,
  Trail,
} from './blades.ts';
import { Cape } from './cape.ts';
import { type Costume, isGiant } from './costumes.ts';
import type { Limb } from './debris.ts';
import { characterHeight, type GunKind, guns } from './models.ts';
import { type Block, box } from './shapes.ts';
import { type Act, fence, Stance, standing } from './stances.ts';

const flashSeconds = 0.06;
const reelSeconds = 0.4;
const fallSeconds = 0.4;
const riseSeconds = 0.9;
const orb = [box([0.17, 0.17, 0.17], [0, 0, 0], 1, 1, 0.8)];
const ghostly = new Color(1.3, 1.7, 2.4);
const lifeless = new Color(0.6, 0.55, 0.55);

/** The two halves of a limb from `root` to `end`. It bends towards `pole`, and stretches if it is too short. */
function reach(root: Vector3, end: Vector3, half: number, pole: Vector3): [Matrix4, Matrix4] {
  const span = end.clone().sub(root);
  const out = pole.clone().projectOnPlane(span).normalize();
  const bend = Math.sqrt(Math.max(half ** 2 - span.lengthSq() / 4, 0));
  const middle = root.clone().lerp(end, 0.5).addScaledVector(out, bend);
  const side = out
    .cross(span)
    .multiplyScalar(pole.z < 0 ? -1 : 1)
    .normalize();
  const bone = (from: Vector3, to: Vector3): Matrix4 => {
    const up = from.clone().sub(to).divideScalar(half);
    return new Matrix4().makeBasis(side, up, side.clone().cross(up).normalize()).setPosition(from);
  };
  return [bone(root, middle), bone(middle, end)];
}

export class Puppet {
  readonly trail = new Trail();
  /** Where it was last drawn. */
  readonly place = new Vector3();
  /** The last blow: when it came on the world's clock, and the way that it pushed. */
  readonly blow = { clock: Number.NEGATIVE_INFINITY, way: new Vector3() };
  act: (Act & { since: number }) | null = null;
  diedAt: number | null = null;
  isGibbed = false;
  /** Whether a foot has come down since the last picture. */
  hasStepped = false;
  /** As last posed, in the world. */
  limbs: Limb[] = [];

  private readonly size: number;
  private readonly stance = new Stance();
  private readonly cape: Cape | null;
  /** In its own frame and metres a second, smoothed. */
  private readonly velocity = new Vector3();
  private readonly hands = [new Vector3(), new Vector3()];
  private phase = 0;
  private yaw = 0;
  /** From 0 on its feet to 1 on its back. */
  private fall = 0;
  private isNew = true;

  constructor(
    readonly member: Member,
    readonly costume: Costume,
    readonly colour: string,
  ) {
    this.size = member.height / characterHeight;
    this.cape = costume.hasCape ? new Cape(colour) : null;
  }

  /** `clock` and `seconds` are the world's. */
  pose(pose: Pose, blade: Blade | undefined, gun: GunKind | null, clock: number, seconds: number): void {
    const isDead = pose.health === 0;
    const turnRate = seconds > 0 && !this.isNew ? turnBetween(this.yaw, pose.yaw) / seconds : 0;
    this.travel(pose, seconds);
    this.fall = MathUtils.clamp(
      this.isNew ? Number(isDead) : this.fall + seconds / (isDead ? fallSeconds : -riseSeconds),
      0,
      1,
    );
    const lying = this.fall ** 2;
    const root = new Matrix4()
      .makeRotationFromEuler(new Euler((-Math.PI / 2) * lying, pose.yaw, 0, 'YXZ'))
      .scale(new Vector3().setScalar(this.size))
      .setPosition(
        pose.x + 0.7 * lying * Math.sin(pose.yaw),
        pose.y + pose.jump + 0.16 * this.size * lying,
        pose.z + 0.7 * lying * Math.cos(pose.yaw),
      );
    const wields = blade && !isDead && (isArmed(blade) || blade.kind !== '');
    const grip = wields ? new Vector3(...blade.grip).applyMatrix4(root.clone().invert()) : null;
    const wanted = this.stanceFor(pose, gun !== null, clock);
    if (blade && grip) fence(wanted, blade, grip, this.velocity.clone().normalize(), !!this.costume.shield);
    this.stance.approach(wanted, this.isNew ? 1 : 1 - Math.exp(-24 * seconds));
    this.isNew = false;

    const torso = this.torsoAt(clock);
    this.limbs = [...this.upperBody(torso, grip), ...this.legs()];
    if (gun && !grip)
      this.limbs.push({
        blocks: guns[gun],
        matrix: torso
          .clone()
          .multiply(
            new Matrix4().makeTranslation(this.stance.right.x, this.stance.right.y + 0.07, this.stance.right.z),
          ),
      });
    if (this.cape)
      this.limbs.push(...this.cape.hang(torso, this.limbs.length, this.velocity, turnRate, clock, seconds));
    for (const limb of this.limbs) limb.matrix = limb.matrix.clone().premultiply(root);
    for (const hand of this.hands) hand.applyMatrix4(root);
    if (!blade || !isArmed(blade)) return;
    const matrix = bladeMatrix(blade, pose.yaw);
    const [edge, hilt] = isGiant(this.member) ? [clubHead, clubHaft] : [swordEdge, swordHilt];
    this.limbs.push({ blocks: hilt, matrix }, { blocks: edge, matrix, parent: this.limbs.length });
  }

  draw({ lit, glowing }: Brushes, blade: Blade | undefined, clock: number): void {
    const isFlashing = clock - this.blow.clock < flashSeconds;
    const isDodging = blade?.kind === 'dodge' && blade.phase === 'active';
    const tint = this.diedAt !== null || this.fall === 1 ? lifeless : isDodging ? ghostly : undefined;
    const isCharged = blade && isStrong(blade, this.member) && blade.phase !== 'recovery';
    const isEdge = (blocks: Block[]): boolean => blocks === swordEdge || blocks === clubHead;
    for (const { blocks, matrix, colour } of this.limbs) {
      if (isFlashing) glowing.add(blocks, matrix, colourOf('#fff1ec'));
      else if (isCharged && isEdge(blocks))
        glowing.add(
          blocks,
          matrix,
          new Color('#ffd43d').lerp(colourOf(dangerColour), blade.phase === 'wind_up' ? blade.progress : 1),
        );
      else lit.add(blocks, matrix, colour ? colourOf(colour) : tint);
    }
    const [{ eyes, isMonster }, head] = [this.costume, this.limbs[1]];
    if (eyes && head && this.fall < 1) glowing.add(eyes.blocks, head.matrix, colourOf(eyes.colour));
    if (!this.act?.magic || !isMonster) return;
    const size = 0.6 + 2 * Math.min(clock - this.act.since, 0.4);
    for (const hand of this.hands.filter(({ y }) => y > this.place.y + 1.35 * this.size))
      glowing.add(
        orb,
        new Matrix4()
          .makeRotationY(9 * clock)
          .scale(new Vector3(size, size, size))
          .setPosition(hand),
        colourOf(this.act.magic),
      );
  }

  private travel(pose: Pose, seconds: number): void {
    // A dodge or a lunge is not in the pose's velocity.
    const moved = new Vector3().copy(pose).sub(this.place).setY(0);
    const isTravel = seconds > 0 && !this.isNew && moved.length() < 20 * seconds;
    if (isTravel) {
      const velocity = moved.divideScalar(seconds).applyEuler(new Euler(0, -pose.yaw, 0));
      this.velocity.lerp(velocity, 1 - Math.exp(-16 * seconds));
    }
    const before = this.phase;
    const speed = Math.min(this.velocity.length(), 5.5);
    this.phase += (Math.PI * speed * seconds) / (this.size * (0.45 + 0.14 * speed));
    this.hasStepped = Math.floor(this.phase / Math.PI - 0.5) !== Math.floor(before / Math.PI - 0.5);
    this.place.copy(pose);
    this.yaw = pose.yaw;
  }

  private get vigour(): number {
    return Math.min(this.velocity.length() / 2.5, 1);
  }

  private stanceFor(pose: Pose, hasGun: boolean, clock: number): Stance {
    const stance = standing(this.costume, this.vigour * Math.sin(this.phase), hasGun);
    if (this.act && (clock - this.act.since > this.act.seconds || pose.health === 0)) this.act = null;
    stance.crouch += Math.min(1.2 * (1 - pose.stature), 0.5);
    stance.lean += 0.8 * (1 - pose.stature) + 0.025 * MathUtils.clamp(this.velocity.z, -4, 5);
    this.act?.pose(stance, (clock - this.act.since) / this.act.seconds);
    if (pose.health === 0) {
      Object.assign(stance, { lean: 0, crouch: 0.04, roll: 0.15 });
      stance.hands(this.costume.shoulder[0] + 1.4 * this.costume.arm, 0.6, -0.05);
    }
    return stance;
  }

  private get hipHeight(): number {
    const bounce = 0.03 * this.vigour * (1 + Math.abs(Math.sin(this.phase)));
    return this.costume.hip[1] - (this.stance.crouch * this.costume.hip[1]) / 0.92 - bounce;
  }

  private torsoAt(clock: number): Matrix4 {
    const { lean, twist, roll } = this.stance;
    const left = Math.max(1 - Math.max(clock - this.blow.clock, 0) / reelSeconds, 0);
    const push = this.blow.way
      .clone()
      .applyEuler(new Euler(0, -this.yaw, 0))
      .multiplyScalar((0.6 * left ** 2) / this.size);
    const breath = 0.015 * (1 - this.fall) * Math.sin(2.6 * clock);
    return new Matrix4()
      .makeRotationFromEuler(new Euler(lean + push.z + breath, twist, roll - push.x, 'XZY'))
      .setPosition(0, this.hipHeight, 0);
  }

  /** The torso first, and then the head. */
  private upperBody(torso: Matrix4, grip: Vector3 | null): Limb[] {
    const { costume, stance } = this;
    const gaze = new Matrix4()
      .makeRotationFromEuler(new Euler(-0.7 * stance.lean, -0.8 * stance.twist, 0, 'YXZ'))
      .setPosition(...costume.neck);
    const limbs: Limb[] = [
      { blocks: costume.torso, matrix: torso },
      { blocks: costume.head, matrix: gaze.premultiply(torso), parent: 0 },
    ];
    for (const [i, side] of [1, -1].entries()) {
      const shoulder = new Vector3(...costume.shoulder).setX(side * costume.shoulder[0]).applyMatrix4(torso);
      const hand = side < 0 && grip ? grip : (side > 0 ? stance.left : stance.right).clone().applyMatrix4(torso);
      const [upper, lower] = reach(shoulder, hand, costume.arm, new Vector3(0.5 * side, -0.7, -0.6));
      this.hands[i]?.copy(hand);
      limbs.push(
        { blocks: costume.upperArm, matrix: upper, parent: 0 },
        { blocks: costume.forearm, matrix: lower, parent: limbs.length },
      );
      if (side > 0 && costume.shield) limbs.push({ blocks: costume.shield, matrix: lower });
    }
    return limbs;
  }

  /** They come after the upper body. */
  private legs(): Limb[] {
    const { costume, stance, vigour } = this;
    const [x, length] = costume.hip;
    const stride = this.velocity.clone().setLength(0.42 * length * vigour);
    const first = costume.shield ? 7 : 6;
    return [1, -1].flatMap((side, i): Limb[] => {
      const foot = new Vector3(
        side * (x + 0.04 + 0.2 * stance.crouch),
        0,
        -0.5 * side * stance.lunge * (1 - 0.6 * vigour),
      );
      foot
        .addScaledVector(stride, side * Math.sin(this.phase))
        .setY(0.2 * vigour * Math.max(side * Math.cos(this.phase), 0));
      if (side < 0) foot.lerp(new Vector3(-x, 0.9, 0.85), stance.kick);
      const [upper, lower] = reach(
        new Vector3(side * x, this.hipHeight, 0),
        foot,
        length / 2,
        new Vector3(0.15 * side, 0.2, 1),
      );
      return [
        { blocks: costume.thigh, matrix: upper, parent: 0 },
        { blocks: costume.shin, matrix: lower, parent: first + 2 * i },
      ];
    });
  }
}

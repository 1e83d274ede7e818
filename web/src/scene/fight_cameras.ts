// The cameras of a sword fight: on a spring arm behind the player, or at the ringside. And the shaking of any.
import { type Camera, Euler, MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import { type Blend, turnBetween } from '../link/poses.ts';
import { playerName } from '../link/protocol.ts';
import { isArmed } from './blades.ts';
import type { Debris } from './debris.ts';
import type { FreeCamera } from './free_camera.ts';

const armMetres = 4.3;
/** To the right, so that the player does not hide its foe. */
const shoulderMetres = 1;
/** The middle of the picture is where the player faces, this far ahead. */
const aimMetres = 4;
const pivotHeight = 1.65;
const restingPitch = -0.27;
const lensRadius = 0.25;

const eased = (rate: number, seconds: number): number => 1 - Math.exp(-rate * seconds);

export class SpringArm {
  /** The shares that walls leave of its reach to the side, and to the back. */
  private offset = 1;
  private extension = 1;
  private readonly pivot = new Vector3();
  private readonly wanted = new Vector3();
  private grief = 0;
  private isPlaced = false;

  reset(): void {
    this.isPlaced = false;
  }

  /** It turns at once, follows softly, draws in at once before a wall, and lets out slowly. */
  place(
    camera: PerspectiveCamera,
    blend: Blend,
    view: { yaw: number; pitch: number },
    walls: Debris | null,
    seconds: number,
  ): void {
    const pose = blend.find(playerName);
    if (pose && pose.health !== 0) this.wanted.set(pose.x, pose.y + pivotHeight, pose.z);
    // After a death it draws back and looks down, at the body.
    this.grief += (Number(!pose || pose.health === 0) - this.grief) * (this.isPlaced ? eased(3, seconds) : 1);
    const isCut = !this.isPlaced || this.pivot.distanceTo(this.wanted) > 4;
    this.pivot.lerp(this.wanted, isCut ? 1 : eased(11, seconds));
    // Round a corner, it must not trail through the wall.
    this.pivot.lerp(this.wanted, 1 - (walls?.clearance(this.wanted, this.pivot, lensRadius) ?? 1));
    this.isPlaced = true;

    const turn = new Euler(
      view.pitch * (1 - this.grief) + restingPitch - 0.35 * this.grief,
      view.yaw + Math.PI,
      0,
      'YXZ',
    );
    const extend = (from: Vector3, arm: Vector3, share: number): number => {
      const room = walls?.clearance(from, from.clone().add(arm), lensRadius) ?? 1;
      const extension = isCut ? room : Math.min(MathUtils.lerp(share, room, eased(3, seconds)), room);
      // It stops a little short, so that the next arm starts clear of the wall.
      from.addScaledVector(arm, 0.95 * extension);
      return extension;
    };
    const end = this.pivot.clone();
    const aside = shoulderMetres * (0.35 + 0.65 * this.extension);
    this.offset = extend(end, new Vector3(aside, 0, 0).applyEuler(turn), this.offset);
    this.extension = extend(end, new Vector3(0, 0, armMetres + 3 * this.grief).applyEuler(turn), this.extension);
    turn.y += Math.atan2(aside * this.offset, armMetres * this.extension + aimMetres);
    // With its back to a wall it looks over the player's head, and not through it.
    const cramp = 1 - MathUtils.smoothstep(this.extension, 0.05, 0.6);
    const lifted = end.clone().setY(end.y + 0.75 * cramp);
    camera.position.lerpVectors(end, lifted, cramp > 0 ? (walls?.clearance(end, lifted, 0.8 * lensRadius) ?? 1) : 0);
    turn.x -= 0.16 * cramp;
    camera.rotation.copy(turn);
    camera.fov = 58 + 18 * cramp;
    camera.near = 0.12;
  }
}

/** Keeps two fighters side by side in the free camera's picture. */
export class Ringside {
  private readonly middle = new Vector3();
  private bearing: number | null = null;
  private distance = 0;
  /** From straight above, in radians. */
  private tilt = 0;

  reset(): void {
    this.bearing = null;
  }

  place(camera: FreeCamera, blend: Blend, walls: Debris | null, seconds: number): void {
    const fighters = blend.to.blades.filter(isArmed);
    const [first, second] = fighters.map(({ agent }) => blend.find(agent));
    if (fighters.length !== 2 || !first || !second) return;
    const across = Math.atan2(first.z - second.z, second.x - first.x);
    const bearing = this.bearing ?? across;
    // Of the two sides it keeps to the nearer.
    const turn = turnBetween(2 * bearing, 2 * across) / 2;
    const share = this.bearing === null ? 1 : eased(4, seconds);
    this.bearing = bearing + turn * eased(1.2, seconds);
    this.middle.lerp(new Vector3().lerpVectors(first, second, 0.5).setY(first.y + 1.1), share);
    this.distance += (5.5 + 0.7 * Math.hypot(first.x - second.x, first.z - second.z) - this.distance) * share;
    // It climbs until it sees over whatever is in the way.
    const offsetAt = (tilt: number): Vector3 =>
      new Vector3().setFromSphericalCoords(this.distance, tilt, this.bearing ?? 0);
    const isClear = (tilt: number): boolean => !walls?.hides(this.middle, offsetAt(tilt).add(this.middle));
    this.tilt += (([1.25, 1.05, 0.85, 0.65].find(isClear) ?? 0.5) - this.tilt) * share;
    camera.lookFrom(offsetAt(this.tilt), this.middle);
  }
}

export class Shake {
  private strength = 0;

  jolt(strength: number): void {
    this.strength = Math.min(this.strength + strength, 1);
  }

  /** After the camera has been placed. */
  apply(camera: Camera, seconds: number): void {
    this.strength = Math.max(this.strength - 3 * seconds, 0);
    if (this.strength === 0) return;
    const [angle, now] = [0.03 * this.strength ** 2, performance.now()];
    camera
      .rotateX(angle * Math.sin(now / 17))
      .rotateY(0.6 * angle * Math.sin(now / 23))
      .rotateZ(angle * Math.sin(now / 13));
  }
}

// The player's eyes and hands. The view turns with the mouse at once; the body follows when the world has stepped.
import { MathUtils, type PerspectiveCamera } from 'three';
import { bladeOf } from '../link/frame.ts';
import type { Blend } from '../link/poses.ts';
import { type Input, type Order, type Point, playerName } from '../link/protocol.ts';
import type { Session } from '../link/session.ts';
import { settings } from '../settings.ts';
import { isArmed } from './blades.ts';
import { Keyboard } from './keyboard.ts';

const radiansPerPixel = 0.0022;
const keyTurnRate = 2;
/** Shots leave from this share of a body's height, so from there the crosshair is true. */
const eyeShare = 0.8;
const fieldOfView = 72;
const leastMillisecondsBetweenTurns = 6;

export class FirstPerson {
  yaw = 0;
  pitch = 0;
  /** Whether the player has a blade, and so is seen from behind. It lasts while the player is dead. */
  isFencing = false;
  private readonly keys = new Keyboard((pressed) => this.send(pressed));
  private isFiring = false;
  private isAlive = false;
  private eyeHeight = 0;
  private lastSent = '';
  private lastSentAt = 0;

  constructor(
    private readonly session: Session,
    private readonly canvas: HTMLCanvasElement,
  ) {
    addEventListener('mousemove', (event) => {
      if (!this.isLocked) return;
      const scale = radiansPerPixel * settings.sensitivity;
      this.turn(-event.movementX * scale, event.movementY * scale * (settings.invertsMouse ? 1 : -1));
    });
    canvas.addEventListener('mousedown', (event) => {
      if (event.button === 2 && this.isLocked) this.send('RightButton');
      if (!this.isPlaying || event.button !== 0) return;
      this.isFiring = this.isLocked;
      this.lock();
      this.send();
    });
    addEventListener('contextmenu', (event) => this.isPlaying && event.preventDefault());
    addEventListener('mouseup', (event) => {
      if (event.button === 0) this.isFiring = false;
      this.send();
    });
    canvas.addEventListener('wheel', () => this.send('Wheel'), { passive: true });
    session.subscribe(() => {
      if (!this.isPlaying && this.isLocked) document.exitPointerLock();
      if (session.link !== 'open') this.lastSent = '';
      else this.send();
    });
  }

  get isLocked(): boolean {
    return document.pointerLockElement === this.canvas;
  }

  private get isPlaying(): boolean {
    return this.session.view === 'play' && !this.session.isMenuOpen && this.session.link === 'open';
  }

  /** It needs a click or a key press. A browser that has just released the pointer refuses, until the next. */
  lock(): void {
    if (!this.isLocked) Promise.resolve(this.canvas.requestPointerLock()).catch(() => this.session.changed());
  }

  reset(): void {
    this.isAlive = this.isFencing = false;
    this.lastSent = '';
  }

  turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    const [lowest, highest] = this.isFencing ? [-0.7, 0.45] : [-1.5, 1.5];
    this.pitch = MathUtils.clamp(this.pitch + pitch, lowest, highest);
    if (performance.now() - this.lastSentAt >= leastMillisecondsBetweenTurns) this.send();
  }

  /** In any view: takes the player's own facing whenever the person is not the one who turns it. */
  track(blend: Blend): void {
    const pose = blend.find(playerName);
    const isAlive = pose !== null && pose.health !== 0;
    if (pose && isAlive && (!this.isAlive || this.isOnAutopilot)) [this.yaw, this.pitch] = [pose.yaw, 0];
    this.isAlive = isAlive;
    if (isAlive) this.isFencing = isArmed(bladeOf(blend.to, playerName));
    this.send();
  }

  turnByKeys(seconds: number): void {
    if (this.isPlaying)
      this.turn(
        this.keys.axis('ArrowRight', 'ArrowLeft') * keyTurnRate * seconds,
        this.keys.axis('ArrowDown', 'ArrowUp') * seconds,
      );
  }

  /** Puts the camera in the player's head. After its death, the camera rises from where it fell. */
  place(camera: PerspectiveCamera, blend: Blend, seconds: number, worldSeconds: number): void {
    const pose = blend.find(playerName);
    const member = blend.to.cast[blend.to.slots.get(playerName) ?? -1];
    if (pose && member && this.isAlive) {
      const wanted = eyeShare * member.height * pose.stature;
      this.eyeHeight += (wanted - this.eyeHeight) * (this.eyeHeight === 0 ? 1 : 1 - Math.exp(-14 * seconds));
      camera.position.set(pose.x, pose.y + pose.jump + this.eyeHeight, pose.z);
    } else {
      const ease = 1 - Math.exp(-2 * worldSeconds);
      camera.position.y += (3.2 - this.eyeHeight) * ease;
      this.eyeHeight += (3.2 - this.eyeHeight) * ease;
      this.pitch += (-0.55 - this.pitch) * ease;
    }
    camera.rotation.set(this.pitch, this.yaw + Math.PI, 0, 'YXZ');
    camera.fov = fieldOfView;
    camera.near = 0.12;
  }

  private get isOnAutopilot(): boolean {
    return this.session.view !== 'play' && this.session.hasAutopilot;
  }

  private input(pressed = ''): Input {
    const level = Math.cos(this.pitch);
    const look: Point = this.isAlive
      ? [Math.sin(this.yaw) * level, Math.sin(this.pitch), Math.cos(this.yaw) * level]
      : [0, 0, 0];
    const on = this.isPlaying;
    return {
      forward: on ? this.keys.axis('KeyS', 'KeyW') : 0,
      right: on ? this.keys.axis('KeyA', 'KeyD') : 0,
      look,
      crouch: on && !this.isFencing && this.keys.has('KeyC'),
      fire: on && (this.isFiring || this.keys.has('KeyF')),
      reload: on && pressed === 'KeyR',
      jump: on && pressed === 'Space',
      next_weapon: on && !this.isFencing && ['KeyQ', 'Wheel'].includes(pressed),
      use: on && pressed === 'KeyE',
      special: on && ['RightButton', 'KeyR'].includes(pressed),
      block: on && ['ShiftLeft', 'ShiftRight', 'KeyQ'].includes(pressed),
    };
  }

  private send(pressed?: string): void {
    if (!this.session.canPlay) return;
    const order: Order = {
      type: 'input',
      input: this.isOnAutopilot ? null : this.input(pressed),
      is_playing: this.isPlaying,
    };
    const text = JSON.stringify(order);
    if (text === this.lastSent) return;
    this.lastSent = text;
    this.lastSentAt = performance.now();
    this.session.send(order);
  }
}

// Turns frames that arrive unevenly into time that flows evenly, a little behind the newest.
import type { Frame } from './frame.ts';
import { Blend } from './poses.ts';

/** How far it trails: one tick to have two frames to blend, and a little for late ones. */
const trailingTicks = 1;
const trailingSeconds = 0.012;
const longestLagSeconds = 0.25;
const mostFrames = 64;

export class Playhead {
  /** The one that it has last passed, and those ahead. */
  private frames: Frame[] = [];
  private unseen: Frame[] = [];
  private position = 0;
  private secondsSinceFrame = 0;
  private secondsHeld = 0;

  clear(): void {
    this.frames = [];
    this.unseen = [];
  }

  /** Stands still for a moment, and then catches up. The world does not wait. */
  hold(seconds: number): void {
    this.secondsHeld = Math.max(this.secondsHeld, seconds);
  }

  add(frame: Frame): void {
    const last = this.frames.at(-1);
    if (!last || !frame.goes_on) {
      this.clear();
      this.position = frame.index;
    } else if (last.index === frame.index) {
      this.frames.pop();
    }
    if (last?.index !== frame.index) this.secondsSinceFrame = 0;
    // A hidden page gets frames, and draws none.
    this.frames = [...this.frames.slice(-mostFrames), frame];
    this.unseen = [...this.unseen.slice(-mostFrames), frame];
  }

  /** `rate` is in ticks a second, and 0 in a pause. `reached` are the frames whose events are now to be shown. */
  advance(seconds: number, rate: number): { blend: Blend; reached: Frame[] } | null {
    const newest = this.frames.at(-1);
    if (!newest) return null;
    const wanted = newest.index + (this.secondsSinceFrame - trailingSeconds) * rate - trailingTicks;
    this.secondsSinceFrame += seconds;
    const hurry = Math.min(Math.max((wanted - this.position) * 0.15, -0.5), 1);
    const held = Math.min(this.secondsHeld, seconds);
    this.secondsHeld -= held;
    this.position += (seconds - held) * rate * (1 + hurry);
    const earliest = newest.index - (rate === 0 ? 0 : trailingTicks + longestLagSeconds * rate);
    this.position = Math.min(Math.max(this.position, earliest), newest.index);

    while (this.frames.length > 2 && (this.frames[1]?.index ?? 0) < this.position) this.frames.shift();
    const from = this.frames[0] ?? newest;
    const to = this.frames[1] ?? newest;
    const share = to.index > from.index ? Math.max(this.position - from.index, 0) / (to.index - from.index) : 1;
    const reached = this.unseen.filter((frame) => frame.index <= to.index);
    this.unseen = this.unseen.slice(reached.length);
    return { blend: new Blend(from, to, share), reached };
  }
}

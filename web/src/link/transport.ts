// Time: pausing and stepping a live world, and moving through its past or a recording.
import type { Frame } from './frame.ts';
import type { Halt, Pace } from './protocol.ts';
import type { Session } from './session.ts';

/** It is exact as a float, and no speed that a person can choose. */
const slowMotion = 5 / 16;

export class Transport {
  speed = 1;
  isInSlowMotion = false;
  /** The breakpoint at which it stands. */
  halt: Halt | null = null;
  private isWorldPaused = false;
  /** The frame on the tape; null while it follows a live world. */
  private cursor: number | null = null;
  private isTapeRunning = false;
  /** The server has yet to answer a seek, so a drag does not pile them up. */
  private isSeeking = false;
  private lastSought: number | null = null;

  constructor(private readonly session: Session) {}

  get isLive(): boolean {
    return this.cursor === null;
  }

  get isPaused(): boolean {
    return this.isLive ? this.isWorldPaused : !this.isTapeRunning;
  }

  /** Ticks a second. */
  get rate(): number {
    return this.isPaused ? 0 : this.worldSpeed * (this.session.stage?.tick_rate ?? 0);
  }

  /** The frame that it is at, or is about to be. */
  get position(): number {
    return Math.floor(this.cursor ?? this.session.frame?.index ?? 0);
  }

  private get worldSpeed(): number {
    return this.isInSlowMotion ? Math.min(slowMotion, this.speed) : this.speed;
  }

  private get isRecording(): boolean {
    return this.session.stage?.is_recording === true;
  }

  private get last(): number {
    return (this.session.frame?.range[1] ?? 1) - 1;
  }

  /** For a new stage. */
  reset(): void {
    this.cursor = this.lastSought = this.isRecording ? 0 : null;
    this.isTapeRunning = this.isSeeking = false;
    this.halt = null;
  }

  /** Tells a new connection how things stood. */
  restore(): void {
    this.sendPace(this.isWorldPaused);
    this.sendSeek(false);
  }

  pause(): void {
    this.isTapeRunning = false;
    this.sendPace(true);
  }

  play(): void {
    this.halt = null;
    if (this.isLive) {
      this.sendPace(false);
      return;
    }
    if (this.isRecording && this.position >= this.last) this.seek(0);
    this.isTapeRunning = true;
    this.session.changed();
  }

  toggle(): void {
    if (this.isPaused) this.play();
    else this.pause();
  }

  /** Leaves the past, and lets the world run. */
  goLive(): void {
    if (!this.isLive) this.seek(Number.POSITIVE_INFINITY);
    this.play();
  }

  setSpeed(speed: number): void {
    this.speed = speed;
    this.sendPace(undefined);
  }

  /** For effect. The speed that the person chose is kept. */
  setSlowMotion(isOn: boolean): void {
    if (isOn === this.isInSlowMotion) return;
    this.isInSlowMotion = isOn;
    this.sendPace(undefined);
  }

  step(ticks: number): void {
    if (this.isLive && ticks > 0) this.sendPace(true, ticks);
    else this.seek(this.position + ticks);
  }

  seek(frame: number): void {
    this.halt = null;
    this.isTapeRunning = false;
    if (this.isLive && !this.isWorldPaused) this.pause();
    this.moveTo(frame, false);
    this.session.changed();
  }

  /** At each drawing. */
  advance(seconds: number): void {
    if (this.cursor === null || !this.isTapeRunning) return;
    this.moveTo(this.cursor + seconds * this.rate, true);
    if (this.isLive) this.play();
    if (this.isLive || this.position >= this.last) this.isTapeRunning = false;
  }

  takePace(pace: Pace): void {
    this.isWorldPaused = pace.is_paused;
    if (this.isRecording) return;
    if (pace.speed !== slowMotion) this.speed = pace.speed;
    if (pace.halt) this.stopAt(pace.halt);
    else this.halt = null;
  }

  takeFrame(frame: Frame): void {
    this.isSeeking = false;
    if (frame.halt) {
      this.cursor = this.lastSought = frame.halt.frame;
      this.isTapeRunning = false;
      this.stopAt(frame.halt);
      this.sendSeek(false);
    } else if (this.lastSought !== (this.isLive ? null : this.position)) {
      this.sendSeek(this.isTapeRunning);
    }
  }

  private stopAt(halt: Halt): void {
    this.halt = halt;
    this.session.set({ selected: halt.agent, view: 'inspect', isMenuOpen: false });
  }

  private moveTo(frame: number, isPlaying: boolean): void {
    const first = this.session.frame?.range[0] ?? 0;
    this.cursor = frame >= this.last && !this.isRecording ? null : Math.min(Math.max(frame, first), this.last);
    if (!this.isSeeking && this.lastSought !== (this.isLive ? null : this.position)) this.sendSeek(isPlaying);
  }

  private sendSeek(isPlaying: boolean): void {
    this.isSeeking = true;
    this.lastSought = this.isLive ? null : this.position;
    this.session.send({ type: 'seek', frame: this.lastSought, is_playing: isPlaying });
  }

  private sendPace(isPaused: boolean | undefined, steps = 0): void {
    this.isWorldPaused = isPaused ?? this.isWorldPaused;
    this.session.send({ type: 'pace', is_paused: isPaused, speed: this.worldSpeed, steps });
    this.session.changed();
  }
}

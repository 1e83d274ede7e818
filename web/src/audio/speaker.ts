// Plays sounds, from where they happen.
import type { Camera, Vector3 } from 'three';
import { settings } from '../settings.ts';
import { recipes, type SoundName, synthesize } from './recipes.ts';

const mostVoices = 24;
const faintest = 0.04;

export class Speaker {
  private output: { context: AudioContext; mix: AudioNode } | null = null;
  private readonly buffers = new Map<SoundName, AudioBuffer>();
  private voices = 0;

  constructor() {
    // A browser allows sound only after a click or a key press.
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, () => this.start(), { once: true });
  }

  /** With no place, it is the listener's own. */
  play(name: SoundName, from?: { place: Vector3; listener: Camera }): void {
    const offset = from?.listener.worldToLocal(from.place.clone());
    const loudness = 1 / (1 + (offset?.length() ?? 0) / recipes[name].carry);
    if (!this.output || settings.volume === 0 || loudness < faintest || (from && this.voices >= mostVoices)) return;
    const { context, mix } = this.output;
    const source = new AudioBufferSourceNode(context, {
      buffer: this.buffer(context, name),
      playbackRate: from ? 0.94 + 0.12 * Math.random() : 1,
    });
    source
      .connect(new BiquadFilterNode(context, { frequency: 1200 + 16_000 * loudness ** 2 }))
      .connect(new GainNode(context, { gain: settings.volume * loudness }))
      .connect(new StereoPannerNode(context, { pan: offset ? (0.85 * offset.x) / (offset.length() + 0.5) : 0 }))
      .connect(mix);
    this.voices++;
    source.onended = () => this.voices--;
    source.start();
  }

  private start(): void {
    if (this.output) return;
    const context = new AudioContext();
    const mix = new DynamicsCompressorNode(context);
    mix.connect(context.destination);
    this.output = { context, mix };
  }

  private buffer(context: AudioContext, name: SoundName): AudioBuffer {
    let buffer = this.buffers.get(name);
    if (!buffer) {
      const samples = synthesize(recipes[name], context.sampleRate);
      buffer = context.createBuffer(1, samples.length, context.sampleRate);
      buffer.copyToChannel(samples, 0);
      this.buffers.set(name, buffer);
    }
    return buffer;
  }
}

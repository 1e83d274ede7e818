// Every sound, as a function of time.

export interface Recipe {
  seconds: number;
  /** Metres at which it is half as loud. */
  carry: number;
  /** `noise` is white, through a low-pass filter of the given cut-off. Call it once a sample. */
  wave: (time: number, noise: (hertz: number) => number) => number;
}

const fade = (time: number, rate: number): number => (time < 0 ? 0 : Math.exp(-time * rate) * Math.min(time * 2000, 1));
const tone = (time: number, hertz: number): number => Math.sin(2 * Math.PI * hertz * time);
/** A tone that falls from one pitch to another. */
const thump = (time: number, from: number, to: number, rate: number): number =>
  Math.sin(2 * Math.PI * (to * time + ((from - to) * (1 - Math.exp(-rate * time))) / rate));

function tune(notes: number[], gap: number): Recipe {
  const note = (time: number, hertz: number): number =>
    (tone(time, hertz) + 0.3 * tone(time, 2 * hertz)) * fade(time, 9);
  return {
    seconds: notes.length * gap + 0.6,
    carry: 8,
    wave: (time) => 0.2 * notes.reduce((sum, hertz, i) => sum + note(time - i * gap, hertz), 0),
  };
}

export const recipes = {
  rifle: {
    seconds: 0.3,
    carry: 12,
    wave: (t, noise) =>
      0.8 * noise(500 + 6000 * fade(t, 35)) * fade(t, 20) + 0.45 * thump(t, 260, 70, 40) * fade(t, 28),
  },
  shotgun: {
    seconds: 0.55,
    carry: 14,
    wave: (t, noise) =>
      1.1 * noise(300 + 4500 * fade(t, 18)) * fade(t, 10) + 0.55 * thump(t, 170, 45, 30) * fade(t, 15),
  },
  launcher: {
    seconds: 0.5,
    carry: 12,
    wave: (t, noise) => 0.7 * noise(900) * fade(t, 9) + 0.7 * thump(t, 300, 60, 18) * fade(t, 12),
  },
  blast: {
    seconds: 1.5,
    carry: 25,
    wave: (t, noise) => 2 * noise(110 + 1800 * fade(t, 8)) * fade(t, 3.5) + 0.6 * thump(t, 110, 30, 8) * fade(t, 5),
  },
  swish: {
    seconds: 0.3,
    carry: 3,
    wave: (t, noise) => 0.5 * noise(500 + 5000 * t) * Math.sin((Math.PI * t) / 0.3) ** 4,
  },
  thud: { seconds: 0.25, carry: 6, wave: (t, noise) => (0.7 * thump(t, 190, 70, 35) + 0.5 * noise(900)) * fade(t, 28) },
  impact: {
    seconds: 0.12,
    carry: 3,
    wave: (t, noise) => 0.3 * noise(5000) * fade(t, 70) + 0.08 * thump(t, 3200, 1500, 25) * fade(t, 40),
  },
  hit: { seconds: 0.1, carry: 5, wave: (t) => 0.25 * tone(t, 1500) * fade(t, 55) },
  hurt: { seconds: 0.25, carry: 5, wave: (t, noise) => (0.6 * thump(t, 150, 55, 25) + 0.6 * noise(400)) * fade(t, 18) },
  death: { seconds: 0.7, carry: 8, wave: (t, noise) => (0.35 * thump(t, 280, 50, 6) + 0.4 * noise(300)) * fade(t, 6) },
  step: { seconds: 0.1, carry: 3, wave: (t, noise) => 0.45 * noise(450) * fade(t, 45) },
  reload: {
    seconds: 0.8,
    carry: 4,
    wave: (t, noise) =>
      (0.3 * noise(3500) + 0.12 * tone(t, 700)) * (fade(t, 60) + fade(t - 0.5, 50) + fade(t - 0.62, 70)),
  },
  heave: {
    seconds: 0.4,
    carry: 6,
    wave: (t, noise) => 1.3 * noise(200 + 2500 * t) * Math.sin((Math.PI * t) / 0.4) ** 4,
  },
  charge: {
    seconds: 0.75,
    carry: 14,
    wave: (t) =>
      0.22 * (tone(t, 220 + 380 * t) + 0.5 * tone(t, 331 + 570 * t)) * Math.min(8 * t, 1, 12 * (0.75 - t)) ** 2,
  },
  scuff: { seconds: 0.25, carry: 4, wave: (t, noise) => 0.6 * noise(2200 - 6000 * t) * fade(t, 18) },
  ready: { seconds: 0.3, carry: 4, wave: (t, noise) => (0.08 * tone(t, 2400) + 0.15 * noise(7000)) * fade(t, 16) },
  roar: {
    seconds: 0.9,
    carry: 16,
    wave: (t, noise) =>
      (0.5 * Math.tanh(4 * thump(t, 130, 62, 3)) + 1.2 * noise(500)) *
      (0.7 + 0.3 * tone(t, 27)) *
      Math.sin((Math.PI * t) / 0.9) ** 2,
  },
  slam: { seconds: 0.8, carry: 16, wave: (t, noise) => (thump(t, 120, 34, 14) + 1.6 * noise(260)) * fade(t, 7) },
  stomp: { seconds: 0.4, carry: 9, wave: (t, noise) => (0.7 * thump(t, 85, 36, 20) + 0.7 * noise(160)) * fade(t, 13) },
  cut: {
    seconds: 0.35,
    carry: 9,
    wave: (t, noise) => 0.8 * noise(600 + 7000 * fade(t, 30)) * fade(t, 18) + 0.7 * thump(t, 210, 60, 30) * fade(t, 16),
  },
  clang: {
    seconds: 0.9,
    carry: 12,
    wave: (t, noise) =>
      0.2 * (tone(t, 830) + tone(t, 1370) + 0.7 * tone(t, 2210) + 0.5 * tone(t, 3460)) * fade(t, 7) +
      0.6 * noise(8000) * fade(t, 60),
  },
  zap: { seconds: 0.25, carry: 4, wave: (t) => 0.25 * thump(t, 1100, 240, 18) * fade(t, 17) },
  flame: {
    seconds: 0.5,
    carry: 8,
    wave: (t, noise) => 1.1 * noise(1300 - 1800 * t) * Math.sin((Math.PI * t) / 0.5) ** 2,
  },
  blink: { seconds: 0.25, carry: 4, wave: (t) => 0.2 * tone(t, 500 + 3500 * t) * fade(t, 16) },
  aura: {
    seconds: 0.7,
    carry: 5,
    wave: (t) => 0.13 * (tone(t, 294) + tone(t, 443)) * Math.sin((Math.PI * t) / 0.7) ** 2,
  },
  gib: {
    seconds: 0.5,
    carry: 10,
    wave: (t, noise) => (1.3 * noise(700 + 600 * tone(t, 23)) + 0.5 * thump(t, 140, 40, 20)) * fade(t, 10),
  },
  weak: { seconds: 0.2, carry: 5, wave: (t) => 0.2 * (tone(t, 2100) + tone(t, 3150)) * fade(t, 26) },
  raise: tune([220, 262, 311, 440], 0.11),
  horn: tune([196, 196, 294], 0.18),
  pickup: tune([660, 880, 1320], 0.06),
  kill: tune([880, 1175], 0.08),
  news: tune([587, 784], 0.13),
  fanfare: tune([523, 659, 784, 1047], 0.12),
} satisfies Record<string, Recipe>;

export type SoundName = keyof typeof recipes;

export function synthesize({ seconds, wave }: Recipe, rate: number): Float32Array<ArrayBuffer> {
  let level = 0;
  const noise = (hertz: number): number => {
    level += (2 * Math.random() - 1 - level) * (1 - Math.exp((-2 * Math.PI * hertz) / rate));
    return level;
  };
  return Float32Array.from({ length: Math.ceil(seconds * rate) }, (_, i) => Math.tanh(wave(i / rate, noise)));
}

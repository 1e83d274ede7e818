// The parts of the page that need no browser.
import { expect, test } from 'vitest';
import { recipes, synthesize } from '../src/audio/recipes.ts';
import { brief } from '../src/inspector/wording.ts';
import { Playhead } from '../src/link/playhead.ts';

const cast = [{ name: 'runner' }];
const slots = new Map([['runner', 0]]);

function frameAt(index: number, x = 0.1 * index, goes_on = true) {
  return { index, tick: index, goes_on, cast, slots, poses: Float32Array.of(x, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0) };
}

test.each([60, 144])('frames that come unevenly give even motion at %i pictures a second', (pictures) => {
  let seed = 7;
  const lateness = () => {
    seed = (seed * 16_807) % 2_147_483_647;
    return (0.01 * seed) / 2_147_483_647;
  };
  const playhead = new Playhead();
  const places: number[] = [];
  const reached: number[] = [];
  let [next, due] = [0, 0];
  for (let picture = 0; picture < 10 * pictures; picture++) {
    for (; due <= picture / pictures; due = next / 30 + lateness()) playhead.add(frameAt(next++));
    const played = playhead.advance(1 / pictures, 30);
    places.push(played.blend.find('runner').x);
    reached.push(...played.reached.map(({ index }) => index));
  }
  const speeds = places.slice(pictures).map((x, i) => (x - places[pictures + i - 1]) * pictures);
  expect(Math.min(...speeds)).toBeGreaterThan(0.9 * 3);
  expect(Math.max(...speeds)).toBeLessThan(1.1 * 3);
  expect(places.at(-1)).toBeGreaterThan(30 - 0.3);
  expect(reached).toEqual([...reached.keys()]);
});

test('nobody glides across a teleport, or a jump in time', () => {
  for (const later of [frameAt(1, 50), frameAt(900, 50, false)]) {
    const playhead = new Playhead();
    playhead.add(frameAt(0));
    playhead.add(later);
    expect(playhead.advance(0.01, 30).blend.find('runner').x).toBe(50);
  }
});

test.each(Object.entries(recipes))('the sound %s can be heard, and dies away', (_name, recipe) => {
  const loudness = [...synthesize(recipe, 22_050)].map(Math.abs);
  expect(Math.max(...loudness)).toBeGreaterThan(0.05);
  expect(Math.max(...loudness.slice(-50))).toBeLessThan(0.02);
});

test('numbers are shortened, and names are not', () => {
  expect(['0.333333', '(1.005, 1e-09, 2)', '12345678901234567', 'v1.2345'].map(brief)).toEqual([
    '0.33',
    '(1, 0, 2)',
    '12345678901234567',
    'v1.2345',
  ]);
});

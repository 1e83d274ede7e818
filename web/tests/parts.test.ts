// The parts of the page that need no browser.

import { PlaneGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { recipes, synthesize } from '../src/audio/recipes.ts';
import { brief } from '../src/inspector/wording.ts';
import { dotsOf } from '../src/link/census.ts';
import { Playhead } from '../src/link/playhead.ts';
import { Blend } from '../src/link/poses.ts';
import { organsOf, walkerHeight } from '../src/scene/anatomy.ts';
import { metresTo } from '../src/scene/chunks.ts';
import { Level } from '../src/scene/level.ts';
import { modelOf } from '../src/scene/shapes.ts';
import { hourText } from '../src/ui/calendar.tsx';

const cast = [{ name: 'runner' }];
const slots = new Map([['runner', 0]]);

function frameAt(index: number, x = 0.1 * index, goes_on = true) {
  return {
    index,
    tick: index,
    goes_on,
    cast,
    slots,
    happenings: [],
    poses: Float32Array.of(x, 0, 0, 0, 0, 0, 1, 1, 0, 1, 0, 0),
  };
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
  const blink = { ...frameAt(1, 2), happenings: [{ type: 'teleported', agent: 'runner' }] };
  for (const later of [frameAt(1, 50), frameAt(900, 50, false), blink]) {
    const playhead = new Playhead();
    playhead.add(frameAt(0));
    playhead.add(later);
    expect(playhead.advance(0.01, 30).blend.find('runner').x).toBe(later.poses[0]);
  }
});

test('a hit stop holds the picture still, and it then catches up with the world', () => {
  const playhead = new Playhead();
  const lags = Array.from({ length: 120 }, (_, tick) => {
    playhead.add(frameAt(tick));
    if (tick === 60) playhead.hold(5 / 60);
    return tick - playhead.advance(1 / 60, 60).blend.tick;
  });
  expect(lags[64] - lags[59]).toBeCloseTo(5);
  expect(lags[119]).toBeCloseTo(lags[59], 1);
});

test('between two ticks a blade turns about its grip, and keeps its length', () => {
  const holding = (index: number, tip: number[]) => ({
    ...frameAt(index),
    blades: [{ agent: 'runner', grip: [0, 1, 0], tip }],
  });
  const { tip } = new Blend(holding(0, [2, 1, 0]), holding(1, [0, 1, 2]), 0.5).blade('runner');
  expect(tip).toEqual([Math.SQRT2, 1, Math.SQRT2].map((number) => expect.closeTo(number)));
});

test('every trait of an enemy changes its looks, and its weak spot glows where the world has it', () => {
  const options = {
    breed: ['fast, weak', 'deadly, frail', 'tough, slow'],
    archetype: ['juggernaut', 'assault', 'slayer', 'gunner', 'sniper', 'trickster'],
    movement: ['ground', 'teleport', 'flight'],
    skill_carrier: ['seeker', 'bomb', 'aura'],
    skill_effect: ['heal', 'poison', 'haste', 'slow', 'empower', 'weaken', 'shield', 'expose'],
    boss: ['false', 'true'],
  };
  const enemy = (trait = '', value = '') => ({
    flies: value === 'flight',
    traits: Object.entries(options).map(([name, [usual]]) => ({ name, value: name === trait ? value : usual })),
  });
  for (const [trait, values] of Object.entries(options))
    expect(new Set(values.map((value) => JSON.stringify(organsOf(enemy(trait, value))))).size).toBe(values.length);

  const weakSpot = modelOf(organsOf(enemy()).find(({ glows }) => glows).blocks);
  weakSpot.computeBoundingBox();
  expect(weakSpot.boundingBox.min.y / walkerHeight).toBeCloseTo(0.78);
  expect(weakSpot.boundingBox.max.y / walkerHeight).toBeCloseTo(1);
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

test('hours are told by the clock of their own day', () => {
  expect([Math.fround(6 + 50 / 60), 23.999, 24.25, -0.5].map(hourText)).toEqual(['6:50', '23:59', '0:15', '23:30']);
});

test('the dots of the map are unpacked to their cells and levels', () => {
  const census = { corner: [100, 0, 200], width: 1024, dots: [4 * 3 + 2, 4 * 512 + 0] };
  expect(dotsOf(census)).toEqual([
    { x: 107, z: 201, level: 2 },
    { x: 107, z: 203, level: 0 },
  ]);
});

test('of a large level only the chunks around the camera are built, and of a small one all', () => {
  const build = (metres: number) => {
    const ground = new PlaneGeometry(metres, metres, metres / 8, metres / 8).rotateX(-Math.PI / 2);
    const level = new Level();
    const [vertices, indices] = [ground.getAttribute('position').array, ground.index.array];
    level.reset({ vertices, indices, materials: [], materialOf: [], markers: [] }, null);
    return level;
  };
  const triangles = (level: Level) => [...level.built.keys()].reduce((sum, chunk) => sum + chunk.triangles.length, 0);
  const covers = (level: Level, point: Vector3) =>
    [...level.built.keys()].some((chunk) => metresTo(chunk, point) === 0);
  const [west, east] = [new Vector3(-900, 0, 0), new Vector3(900, 0, 0)];

  const large = build(2400);
  for (const [here, there] of [
    [west, east],
    [east, west],
  ]) {
    large.stream(here, 20_000);
    expect(triangles(large)).toBeGreaterThan(19_000);
    expect(triangles(large)).toBeLessThanOrEqual(20_000);
    expect([covers(large, here), covers(large, there)]).toEqual([true, false]);
  }

  const small = build(400);
  small.stream(east, 20_000);
  expect(triangles(small)).toBe(5000);
});

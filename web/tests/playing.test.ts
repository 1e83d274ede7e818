// The games, as a player meets them.
import { expect, test } from 'vitest';
import { open, scratch, sentryScenario, serve } from './fixtures.ts';
import { run, set } from './harness.ts';

test('the menu starts the arena, where keys and the mouse move the player, and the match runs again', async () => {
  const file = scratch()('match.trec');
  const server = await serve('play', '--record', file);
  const visit = await open(server.url);
  const { page } = visit;
  await page.getByRole('region', { name: 'arena' }).getByRole('button', { name: 'Play' }).click();
  await visit.playPaused();

  const start = await visit.pose('player');
  await visit.hold('w', 15);
  const end = await visit.pose('player');
  const ahead = (end.x - start.x) * Math.sin(start.yaw) + (end.z - start.z) * Math.cos(start.yaw);
  expect(ahead).toBeGreaterThan(1.5);

  // The view turns although no tick passes, and the body follows with the next.
  const yaw = () => page.evaluate(() => troupe.camera.rotation.y - Math.PI);
  const before = await yaw();
  await page.evaluate(() => {
    for (const type of ['pointermove', 'mousemove'])
      document.pointerLockElement.dispatchEvent(new MouseEvent(type, { movementX: 200, bubbles: true }));
  });
  await expect.poll(yaw).toBeCloseTo(before - 0.44);
  await visit.step(5);
  expect((await visit.pose('player')).yaw).toBeCloseTo(before - 0.44);

  await visit.hold('f', 1);
  await visit.hold('c', 10);
  expect(await visit.text('Ammunition')).toContain('19');
  expect((await visit.pose('player')).stature).toBeLessThan(1);

  expect(await server.stop()).toBe(0);
  expect(run('check', file).stdout).toContain('runs again with the same hash at every tick');
});

test('the player shoots an NPC of the arena dead, and so wins', async () => {
  const changes = [
    'winning_streak=1',
    'agents.red.position=[5.5,0,34.5]',
    'agents.red.speed=0.2',
    'agents.*.senses.sight_range=0',
  ];
  const visit = await open((await serve('play', 'arena', ...set(...changes))).url);
  const { page } = visit;
  await visit.playPaused();
  await page.mouse.down();
  const isOver = () => page.evaluate(() => troupe.session.frame.standing.is_over);
  for (let tick = 0; tick < 300 && !(await isOver()); tick += 10) {
    await visit.aimAt('red-1');
    await visit.step(10);
  }
  await page.getByRole('heading', { name: 'You win!' }).waitFor();
  const ranks = await page.evaluate(() => troupe.session.frame.standing.ranks);
  expect(ranks).toContainEqual(expect.objectContaining({ name: 'player', kills: 1 }));
  expect(ranks).toContainEqual(expect.objectContaining({ name: 'red-1', deaths: 1 }));

  await page.mouse.up();
  await visit.button('Inspect').click();
  await page.keyboard.press('i');
  await page.getByRole('region', { name: 'arena' }).getByRole('button', { name: 'Play' }).click();
  await expect.poll(() => visit.tick()).toBe(0);
});

test('flag can be watched in real time, and joined', async () => {
  const visit = await open((await serve('play')).url);
  const { page } = visit;
  const flag = page.getByRole('region', { name: 'flag' });
  await flag.getByRole('button', { name: 'Watch' }).click();
  await page.locator('.match .primary').click();
  await expect.poll(() => visit.tick()).toBeGreaterThan(30);
  expect(await page.locator('.headline').innerText()).toMatch(/0\s+flag home\s+0\s+flag home/i);
  expect(await visit.pose('player')).toBeNull();

  await page.keyboard.press('Escape');
  await flag.getByRole('button', { name: 'Join blue' }).click();
  await page.waitForFunction(() => troupe.session.canPlay);
  await visit.playPaused();
  expect(await visit.text('Health')).toBe('100');
});

test('an intruder in a scenario of one’s own has its weapons, and sees hits and kills', async () => {
  const path = sentryScenario({
    rest: `faction = "watch"
      fighter = { weapons = ["gun"] }
      [[weapons]]
      name = "gun"
      damage = 0.6`,
  });
  const visit = await open((await serve('play', path(''), '--visitor', 'hostile')).url);
  await visit.playPaused();
  await visit.aimAt('sentry');
  await visit.hold('f', 1);
  await visit.page.locator('.hit-mark').waitFor();
  await visit.hold('f', 15);
  await expect.poll(() => visit.text('Kills')).toMatch(/player\s+gun ▸\s+sentry/);
});

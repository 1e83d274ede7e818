// A living world, played and inspected.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { open, scratch, serve } from './fixtures.ts';
import { root, run, type Visit } from './harness.ts';
import { smallVillage, walkBefore } from './streets.ts';

const heading = (visit: Visit) => visit.page.getByLabel('Selected').getByRole('heading', { level: 2 }).innerText();
const panel = (visit: Visit) => visit.page.getByRole('tabpanel');

async function playAt(hour: number) {
  const visit = await open((await serve('play', ...smallVillage, '--set', `calendar.hour=${hour}`)).url);
  // A walk takes many pictures, which software draws slowly.
  await visit.page.setViewportSize({ width: 640, height: 400 });
  await visit.playPaused();
  return visit;
}

test('the player talks to a smith, robs him and knocks him out, and the other smith knows of it', async () => {
  const visit = await playAt(10);
  const { page } = visit;
  expect(await visit.text('Village')).toMatch(/Day 1\s+10:00\s+Reputation 0\s+Purses 0/);
  expect(await page.evaluate(() => troupe.level.waterHeight)).toBe(0);
  await walkBefore(visit, /_smithy$/);
  await visit.walkTo(await visit.placeBefore(/_smithy$/, -0.3));
  await visit.walkTo(await visit.pose('smith-1'), 1.3);
  await visit.step(2);
  await page.getByText('Talk to the smith').waitFor();
  await visit.hold('e', 20);
  await page.locator('.label.bubble', { hasText: 'there is work to do' }).waitFor();

  await page.keyboard.down('c');
  await visit.step(10);
  await page.getByText('Pick the smith’s pocket').waitFor();
  expect(await visit.text('Stealth')).toBe('Unseen'); // He has answered without turning from his anvil.
  await visit.hold('e', 2);
  await expect.poll(() => visit.text('Village')).toMatch(/Purses 1/);
  await page.keyboard.up('c');

  await visit.step(1);
  await visit.aimAt('smith-1');
  await visit.hold('f', 2);
  await visit.step(20);
  await expect.poll(() => page.evaluate(() => troupe.folk.find('smith-1').posture.pitch)).toBeCloseTo(-Math.PI / 2);

  await visit.step(90);
  await page.keyboard.press('i');
  await page.setViewportSize({ width: 1100, height: 640 });
  await visit.select('smith-2');
  await visit.tab('Knows');
  await expect.poll(() => visit.text('Knowledge')).toMatch(/assault on smith-1.*Suspects player/s);
});

test('the evening has an aim, and can be left to the bot', async () => {
  const visit = await open((await serve('play', ...smallVillage, '--set', 'story=tavern')).url);
  const { page } = visit;
  await page.setViewportSize({ width: 640, height: 400 });
  await page.getByText(/knock out a drunk/).waitFor();
  await visit.button('Watch the bot').click();
  await page.waitForFunction(() => troupe.blend?.to.states[troupe.blend.find('player')?.state] === 'loiters');
  expect(await page.evaluate(() => [troupe.session.view, troupe.session.selected])).toEqual(['watch', 'player']);
});

test('at night the sky is dark, people lie in their beds, and a door opens for the player', async () => {
  const visit = await playAt(1);
  const { page } = visit;
  expect(await page.evaluate(() => troupe.scene.fog.color.getHSL({}).l)).toBeLessThan(0.1);
  await walkBefore(visit, /_house1$/);
  const bed = await page.evaluate(() => troupe.folk.find('smith-1').posture);
  expect([bed.pitch, bed.back]).toEqual([expect.closeTo(-Math.PI / 2), expect.closeTo(1.45)]);

  const openness = () =>
    page.evaluate(() => [...troupe.doors.byName].find(([name]) => name.endsWith('_house1_door'))[1].openness);
  await visit.walkTo(await visit.placeBefore(/_house1$/, 5.5));
  expect(await openness()).toBe(0);
  await visit.face(await visit.placeBefore(/_house1$/, 0));
  await visit.hold('w', 35);
  await expect.poll(openness).toBeGreaterThan(0.9);
});

test('the inspector follows a smith’s day and links to his anvil, and the map leads to those far away', async () => {
  const sets = ['size=600', 'npcs=400', 'calendar.hour=10', 'player=none'].flatMap((one) => ['--set', one]);
  const visit = await open((await serve('play', 'village', ...sets)).url);
  const { page } = visit;
  await visit.step(90);
  await visit.select('smith-1');
  await visit.tab('Day');
  expect(await page.getByLabel('Routine').locator('[aria-current=true]').innerText()).toMatch(/work\s+\w+_anvil1/);
  await visit.tab('Claims');
  expect(await panel(visit).innerText()).toMatch(/work from \w+_anvil1\s+place 1/);
  expect(await panel(visit).locator('.tip b').innerText()).toMatch(/Occupy|MoveTo/);
  await visit.tab('Relations');
  await panel(visit)
    .getByRole('button', { name: /_anvil1$/ })
    .click();
  await expect.poll(() => panel(visit).innerText()).toMatch(/→ inside\s+\w+_smithy.*← works_at\s+smith-1/s);
  await visit.tab('Places');
  expect(await visit.text('Places')).toMatch(/Place 1\s+smith-1\s+work/);
  await panel(visit).getByRole('button', { name: 'smith-1' }).click();
  expect(await heading(visit)).toBe('smith-1');

  const facts = () =>
    page.evaluate(() => ({
      cast: troupe.session.frame.cast.map(({ name }) => name),
      leftOut: troupe.session.frame.left_out,
    }));
  const before = await facts();
  const counts = (await visit.text('Counts')).match(/\d+/g).map(Number);
  expect(before.leftOut).toBeGreaterThan(100);
  expect(counts[0] + counts[1] + counts[2]).toBe(before.cast.length + before.leftOut);
  await page.getByLabel('Map', { exact: true }).click({ position: { x: 150, y: 150 } });
  await expect
    .poll(async () => (await facts()).cast.filter((name) => !before.cast.includes(name)).length)
    .toBeGreaterThan(30);
});

test('a recording of a scenario from data files has the clock, nested claims and the users of a bench', async () => {
  const file = scratch()('evening.trec');
  run('sim', join(root, 'examples/tavern'), '--seconds', '120', '--record', file);
  const visit = await open((await serve('view', file)).url);
  const { page } = visit;
  await visit.select('miller');
  await page.getByLabel('Timeline').fill('3000');
  await expect.poll(() => visit.text('Clock')).toMatch(/Day 1\s+18:15/);
  await visit.tab('Claims');
  expect(await panel(visit).innerText()).toMatch(
    /leisure from hamlet.*drink from the_goose.*sit from \w+_bench.*Occupy/s,
  );

  await visit.settle();
  const triangles = () => page.evaluate(() => troupe.renderer.info.render.triangles);
  const plain = await triangles();
  await page.getByLabel('Objects').check();
  await expect.poll(triangles).toBeGreaterThan(plain + 500);
  await panel(visit)
    .getByRole('button', { name: /_bench$/ })
    .click();
  expect(await visit.text('Places')).toMatch(/miller\s+sit/);
});

// The duel, through the keys and the mouse.
import { expect, test } from 'vitest';
import { openSmall, sentryScenario } from './fixtures.ts';
import { set } from './harness.ts';

/** A gladiator who neither notices the player nor steps aside. */
const dummy = ['agents.normal.senses.sight_range=0', 'agents.normal.senses.hearing=0', 'agents.normal.avoids=[]'];

test('the tutorial leads through every move, and a block staggers the trainer', async () => {
  const visit = await openSmall('play', 'duel', ...set('mode=tutorial'));
  const { page } = visit;
  const lesson = (text: string) => expect.poll(() => visit.text('Lesson')).toContain(text);
  const kindOf = (who: string) => page.evaluate((name) => troupe.blend.blade(name).kind, who);
  await visit.playPaused();
  await lesson('Lesson 1');
  await visit.hold('w', 125);
  await lesson('Lesson 2');

  await page.mouse.down();
  await visit.step(1);
  expect(await kindOf('player')).toBe('attack');
  await visit.step(25);
  await lesson('Lesson 3');
  await visit.step(50);
  await page.mouse.up();
  await lesson('Lesson 4');

  await visit.hold('s', 70);
  await page.mouse.down({ button: 'right' });
  await page.mouse.up({ button: 'right' });
  await visit.step(1);
  await lesson('Lesson 5');
  expect(await page.getByLabel('special').getAttribute('aria-busy')).toBe('true');
  await visit.hold('Space', 1);
  await lesson('Lesson 6');

  await visit.stepUntil(() => troupe.blend.blade('trainer').phase === 'wind_up', 20);
  await page.locator('.label.as-warning').waitFor();
  await visit.stepUntil(() => troupe.blend.blade('trainer').progress > 0.7, 5);
  await visit.face(await visit.pose('trainer'));
  await visit.hold('Shift', 30);
  await lesson('Well done');
  expect(await kindOf('trainer')).toBe('stagger');
});

test('a death slows time, the body falls, the round is counted, and the menu picks another fight', async () => {
  const visit = await openSmall('play', 'duel', ...set('lives=1', ...dummy));
  const { page } = visit;
  await visit.playPaused();
  await visit.hold('w', 125);
  await visit.face(await visit.pose('gladiator'));
  await page.evaluate(() => {
    const { session, debris } = troupe;
    window.seen = { slowest: Number.POSITIVE_INFINITY, pieces: 0, verdict: '' };
    session.subscribe(() => {
      seen.slowest = Math.min(seen.slowest, session.transport.rate || seen.slowest);
      seen.pieces = Math.max(seen.pieces, debris.group.children.length);
      seen.verdict ||= document.querySelector('.banner')?.textContent ?? '';
    });
  });
  await page.mouse.down();
  await visit.step(1);
  await page.mouse.up();
  await page.keyboard.press('p');
  await page.waitForFunction(() => seen.verdict && troupe.session.frame.blades.length === 2);
  const outcome = await page.evaluate(() => ({ ...seen, rate: troupe.session.transport.rate }));
  expect(outcome).toMatchObject({ verdict: 'You win the round', rate: 60 });
  expect(outcome.slowest).toBeLessThan(30);
  expect(outcome.pieces).toBeGreaterThan(10);
  expect(await visit.text('Score')).toContain('1 : 0');

  await page.keyboard.press('Escape');
  const duel = page.getByRole('region', { name: 'duel' });
  await duel.getByLabel('Difficulty').selectOption('Hard');
  await page.evaluate(() => {
    const send = troupe.session.send.bind(troupe.session);
    troupe.session.send = (order) => {
      seen.choice ??= order.choice;
      send(order);
    };
  });
  await duel.getByRole('button', { name: 'Fight the troll' }).click();
  await page.waitForFunction(() => troupe.session.frame?.slots.has('troll'));
  expect(await page.evaluate(() => seen.choice.difficulty)).toBe(2);
});

test('in a scenario of one’s own, a player with a sword is seen from behind and cuts with it', async () => {
  const path = sentryScenario({
    rest: `faction = "watch"
      avoids = []
      fighter = { health = 1 }
      [[agents]]
      name = "player"
      position = [0, 0, 1.4]
      facing = [0, 0, -1]
      faction = "raiders"
      host_driven = true
      fighter = { moves = ["attack"] }
      [[moves]]
      name = "attack"
      wind_up = 0.1
      active = 0.2
      damage = 1
      swing = [{ grip = [0.3, 1.3, 0.4], yaw = 70, pitch = 0 }, { grip = [-0.2, 1.3, 0.4], yaw = -70, pitch = 0 }]`,
  });
  const visit = await openSmall('play', path(''), '--visitor', 'hostile');
  await visit.playPaused();
  expect(await visit.page.evaluate(() => troupe.camera.position.z)).toBeGreaterThan(4);
  expect(await visit.text('Moves')).toMatch(/^attack\s+Click$/i);
  await visit.hold('f', 12);
  await expect.poll(() => visit.text('Kills')).toMatch(/player\s+attack ▸\s+sentry/);
});

test('the camera stays inside the ring when the player backs up to the wall', async () => {
  const visit = await openSmall('play', 'duel', ...set(...dummy));
  const behind = async () =>
    (await visit.pose('player')).z - (await visit.page.evaluate(() => troupe.camera.position.z));
  await visit.playPaused();
  expect(await behind()).toBeGreaterThan(3);
  await visit.hold('s', 150);
  expect((await visit.pose('player')).z).toBeLessThan(-10);
  await expect.poll(behind).toBeGreaterThan(0);
  expect(await visit.page.evaluate(() => troupe.camera.position.z)).toBeGreaterThan(-11);
});

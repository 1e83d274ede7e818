// Waves and classics, through the keys and the mouse, and in the inspector.
import { expect, test } from 'vitest';
import { open, openSmall, scratch, serve } from './fixtures.ts';
import { run, set } from './harness.ts';

test('a shot in a weak spot shows its number, and the wave ends in statistics', async () => {
  // One blind enemy, who rises in the open ahead of the player.
  const changes = set(
    'allies=0',
    'waves.last=1',
    'waves.budget=1',
    'waves.grid=[[-1,0,13],[1,0,14]]',
    'waves.traits=[{name="movement",options=["ground"]}]',
    'agents.enemy.senses={sight_range=0,smell_range=0}',
    'weapons.rifle.spread_sideways=0',
    'weapons.rifle.spread_upwards=0',
  );
  const visit = await openSmall('play', 'waves', ...changes);
  const { page } = visit;
  await visit.playPaused();
  await visit.step(15);
  expect(await page.locator('.banner').innerText()).toBe('Wave 1');
  expect(await visit.text('Wave')).toContain('1 left');

  const { name, height } = await page.evaluate(() => troupe.session.frame.cast.find(({ traits }) => traits.length > 0));
  const isOver = () => page.evaluate(() => troupe.session.frame.standing.is_over);
  await page.mouse.down();
  for (let tick = 0; tick < 300 && !(await isOver()); tick += 10) {
    if (await visit.pose(name)) await visit.aimAt(name, 0.9 * height);
    await visit.step(10);
  }
  await page.getByRole('heading', { name: 'Every wave is beaten!' }).waitFor();
  expect(await visit.text('Statistics')).toMatch(/Wave\s+1\s+Kills\s+1\s+Accuracy\s+[1-9]\d*%\s+Head shots\s+[1-9]/);
  expect(await page.locator('.label.as-weak').last().textContent()).toMatch(/^\d+$/);
});

test('three hundred enemies take few draws, and the player who falls among them is told so', async () => {
  const visit = await openSmall(
    'play',
    'waves',
    ...set('allies=0', 'first_wave=20', 'waves.interval=0', 'waves.spacing=2'),
  );
  const { page } = visit;
  await visit.playPaused();
  await visit.stepUntil(() => troupe.horde.count > 300, 5);
  expect(
    await page.evaluate(() => troupe.brushes.group.children.flatMap(({ children }) => children).length),
  ).toBeLessThan(50);
  await page.getByLabel('Boss').waitFor();
  await visit.stepUntil(() => troupe.session.frame.standing.is_over, 200);
  await page.getByRole('heading', { name: 'The horde got you' }).waitFor();
});

test('in the crypt a husk that is shot lies as a corpse, and the priest raises it', async () => {
  const changes = set(
    'brawl=false',
    'agents.player.fighter.immortal=true',
    'agents.husk.count=1',
    'agents.husk.position=[0,0,14]',
    'agents.husk.senses={sight_range=0,hearing=0}',
    'agents.priest.position=[-6,0,17]',
  );
  const visit = await openSmall('play', 'classics', ...changes);
  const { page } = visit;
  await visit.playPaused();
  expect(await visit.text('Zone')).toContain('The porch');
  await visit.walkTo({ x: 0, z: 6 }, 1.5);
  expect(await visit.text('Zone')).toContain('The crypt');

  await page.mouse.down();
  for (let tick = 0; tick < 100 && (await visit.pose('husk-1')).health > 0; tick += 5) {
    await visit.aimAt('husk-1');
    await visit.step(5);
  }
  await page.mouse.up();
  expect(await visit.text('Kills')).toMatch(/player\s+rifle ▸\s+husk-1/);
  const headHeight = () => page.evaluate(() => troupe.puppets.find('husk-1').limbs[1].matrix.elements[13]);
  await visit.step(14);
  expect(await headHeight()).toBeLessThan(0.5);
  await visit.stepUntil(() => troupe.blend.find('husk-1').health > 0, 30);
  await visit.step(30);
  expect(await headHeight()).toBeGreaterThan(1);
});

test('the player who reaches the way out of classics wins, if the squad has no leader', async () => {
  const changes = set('brawl=false', 'agents.player.position=[12,0,81.5]', 'agents.leader.count=0');
  const visit = await openSmall('play', 'classics', ...changes);
  await visit.playPaused();
  await visit.face({ x: 18.5, z: 81.5 });
  await visit.step(1);
  await visit.page.getByText(/^Way out \d+ m$/).waitFor();
  await visit.hold('w', 45);
  expect(await visit.page.locator('.match h1').innerText()).toBe('You win!');
});

test.each([
  ['waves', set('player=none', 'allies=0'), 'enemy-1', 'horde', /Spawned/],
  ['duel', [], 'gladiator', 'puppets', /Saw player/],
  ['classics', [], 'leader-1', 'puppets', /plan: open_door/],
])('a recording of %s is scrubbed in the inspector', async (game, changes, name, drawer, story) => {
  const file = scratch()('run.trec');
  expect(run('sim', game, '--seconds', '6', '--record', file, ...changes).status).toBe(0);
  const visit = await open((await serve('view', file)).url);
  const { page } = visit;
  await visit.inspect();
  await page.getByLabel('Sectors').check();
  for (const tick of [170, 30]) {
    await page.getByLabel('Timeline').fill(String(tick));
    await expect.poll(() => visit.tick()).toBe(tick);
    await visit.settle();
  }
  await visit.select(name);
  expect(await page.evaluate(([part, who]) => troupe[part].find(who).member.name, [drawer, name])).toBe(name);
  await expect.poll(() => page.getByRole('tabpanel').innerText()).toMatch(story);
});

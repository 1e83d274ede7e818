// The pictures of the README and the manual, for scripts/screenshots. The runs are seeded, so the same moments come again.
import { join } from 'node:path';
import { launch, root, Server, set, Visit } from './harness.ts';
import { smallVillage } from './streets.ts';

const browser = await launch();

async function shoot(name: string, args: string[], scale: number, pose: (visit: Visit) => Promise<void>) {
  // Names on the command line choose among them.
  if (process.argv.length > 2 && !process.argv.includes(name)) return;
  const server = await Server.start('play', ...args);
  try {
    const visit = await Visit.open(browser, server.url, {
      width: 900 / scale,
      height: 510 / scale,
      scale,
      isFine: true,
    });
    await pose(visit);
    await visit.page.locator('.paused').evaluateAll((notes) => notes.map((note) => note.remove()));
    await visit.page.waitForTimeout(3000);
    await visit.page.screenshot({ path: join(root, 'docs/images', name), quality: 80 });
    await visit.close();
  } finally {
    await server.stop();
  }
}

await shoot(
  'play.jpg',
  ['arena', '--set', 'team_size=3', '--set', 'agents.red.position=[9,0,29]'],
  0.9375,
  async (visit) => {
    await visit.playPaused();
    await visit.step(20);
    await visit.aimAt('red-2');
    await visit.hold('f', 7);
  },
);

await shoot('inspector.jpg', ['arena', '--set', 'team_size=2', '--set', 'player=none'], 0.75, async (visit) => {
  await visit.step(1);
  await visit.select('blue-1');
  const isStrafing = () => visit.page.evaluate(() => troupe.session.mind?.query?.name === 'combat');
  while (!(await isStrafing())) await visit.step(30);
  await visit.page.getByLabel('Navmesh').check();
});

await shoot('editor.jpg', [join(root, 'examples/guards')], 0.75, async (visit) => {
  await visit.step(60);
  await visit.select('guard-1');
  await visit.button('Edit').click();
  await visit.node('Wander').click();
  await visit.field('speed').fill('brisk');
  await visit.page.locator('.bubble').waitFor();
  const { mouse } = visit.page;
  await mouse.move(500, 540);
  await mouse.down();
  await mouse.move(670, 560);
  await mouse.up();
});

await shoot('village.jpg', [...smallVillage, '--set', 'calendar.hour=17.9'], 0.9375, async (visit) => {
  await visit.playPaused();
  await visit.step(2000);
  await visit.walkTo(await visit.placeBefore(/_sentry_post1$/, 4));
  await visit.walkTo(await visit.pose('sentry-1'), 2.3);
  await visit.hold('e', 20);
  await visit.page.evaluate(() => troupe.firstPerson.turn(-0.3, 0));
  await visit.page.keyboard.press('ArrowUp');
});

await shoot('living.jpg', [...smallVillage, '--set', 'calendar.hour=18.5'], 0.75, async (visit) => {
  await visit.step(1500);
  await visit.select('smith-1');
  await visit.tab('Claims');
  for (const name of ['Objects', 'Cut away']) await visit.page.getByLabel(name).check();
  await visit.page.getByLabel('Sight').uncheck();
  await visit.page.getByLabel('World').evaluate((panel) => panel.scrollTo(0, 0));
  await visit.page.evaluate(() => troupe.freeCamera.lookFrom(troupe.focus.clone().set(3, 19, 9), troupe.focus));
});

const crowded = set(
  'first_wave=10',
  'player=invincible',
  'allies=0',
  'waves.interval=0.2',
  'waves.keep_away=8',
  'waves.grid=[[-6,0,9],[6,0,16]]',
);
await shoot('waves.jpg', ['waves', ...crowded], 0.9375, async (visit) => {
  await visit.playPaused();
  await visit.step(100);
  const boss = await visit.page.evaluate(() => troupe.session.frame.cast.find(({ height }) => height > 3).name);
  await visit.aimAt(boss, 3.5);
  await visit.hold('f', 6);
  await visit.hold('f', 5);
  await visit.aimAt(boss, 2.2);
  await visit.step(3);
  await visit.step(3);
});

await shoot('duel.jpg', ['duel', ...set('mode=troll')], 0.9375, async (visit) => {
  await visit.playPaused();
  await visit.step(120);
  await visit.stepUntil(() => troupe.blend.blade('troll').phase === 'wind_up', 10);
  await visit.step(20);
  await visit.hold('f', 11);
  for (let i = 0; i < 4; i++) await visit.step(2);
});

const ambush = set(
  'brawl=false',
  'agents.player.position=[0,0,8]',
  'agents.husk.position=[0,0,18]',
  'agents.brute.position=[-4,0,19]',
  'agents.priest.position=[4,0,17]',
);
await shoot('classics.jpg', ['classics', ...ambush], 0.9375, async (visit) => {
  await visit.playPaused();
  await visit.hold('f', 1);
  await visit.step(34);
  await visit.aimAt('husk-1');
  for (let i = 0; i < 2; i++) await visit.hold('f', 3);
});

await browser.close();

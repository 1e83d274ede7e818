// The inspector, as a designer meets it.
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { open, scratch, sentryScenario, sentryTree, serve } from './fixtures.ts';
import { root, run } from './harness.ts';

test('an agent is clicked, its live branch is read, and an edit of a key explains itself', async () => {
  const visit = await open((await serve('play', sentryScenario()(''))).url);
  const { page } = visit;
  await visit.step(2);
  await visit.clickOn('sentry');
  await visit.step(1);
  await expect.poll(() => visit.text('Live branch')).toBe('Sentry › Wait rest');
  expect(await page.locator('.outline [aria-current=true] b').allInnerTexts()).toEqual([
    'Fallback',
    'Sequence',
    'Wait',
  ]);

  await visit.tab('Blackboard');
  await page.getByLabel('alarm').fill('true');
  await page.keyboard.press('Enter');
  await visit.step(1);
  await expect.poll(() => visit.text('Live branch')).toBe('Sentry › {alarm} true › Wait hide');
  await visit.tab('Why?');
  expect(await visit.text('History')).toMatch(
    /alarm: unset → true\s+Observe.* aborted Sequence, in Wait rest sentry.xml:3/,
  );

  await visit.button('Back').click();
  await expect.poll(() => visit.text('Live branch')).toBe('Sentry › Wait rest');
});

test('a breakpoint stops a running world as the node is entered, and outlasts a reload of the page or the tree', async () => {
  const path = sentryScenario();
  const visit = await open((await serve('play', path(''), '--record', path('run.trec'))).url);
  await visit.step(1);
  await visit.select('sentry');
  await visit.breakAt('stroll');
  await visit.button('Run').click();
  await visit.page.getByText('Breakpoint: sentry reached MoveTo stroll').waitFor();
  await expect.poll(() => visit.tick()).toBe(31);
  await visit.page.reload();
  await expect.poll(() => visit.text('Live branch')).toContain('stroll');
  expect(await visit.tick()).toBe(31);

  writeFileSync(path('sentry.xml'), sentryTree.replace('<Fallback>', '<Fallbak>'));
  await expect.poll(() => visit.page.getByRole('alert').innerText()).toContain('sentry.xml:');
  writeFileSync(path('sentry.xml'), sentryTree.replace('"calm"', '"at ease"'));
  await visit.page.getByText('Reloaded the behaviours.').waitFor();
  await visit.page.locator('.outline', { hasText: 'at ease' }).waitFor();
  expect(
    await visit.page.getByRole('listitem').filter({ hasText: 'stroll' }).getByRole('button', { pressed: true }).count(),
  ).toBe(1);
  await visit.step(5);
  expect(run('check', path('run-2.trec')).stdout).toContain('same hash');
});

test('a recording is scrubbed back and forth, and plays to a breakpoint, although it was cut', async () => {
  const path = sentryScenario();
  const file = path('run.trec');
  run('sim', path(''), '--seconds', '10', '--record', file, '--tracks', path('tracks.csv'));
  truncateSync(file, readFileSync(file).length - 40);
  const tracks = readFileSync(path('tracks.csv'), 'utf8').split('\n');
  const visit = await open((await serve('view', file)).url);
  await visit.page.getByText('the recording is cut short').waitFor();
  await visit.select('sentry');
  for (const tick of [280, 10, 140, 5]) {
    await visit.page.getByLabel('Timeline').fill(String(tick));
    await expect.poll(() => visit.text('Time')).toMatch(new RegExp(`tick ${tick}$`));
    await visit.settle();
    expect((await visit.pose('sentry')).x).toBeCloseTo(Number(tracks[tick].split(',')[2]));
    expect(await visit.text('Live branch')).toContain(tick < 30 ? 'rest' : 'stroll');
  }

  await visit.breakAt('stroll');
  await visit.button('Run').click();
  await visit.page.getByText('Breakpoint: sentry reached MoveTo stroll').waitFor();
  expect(await visit.tick()).toBe(31);
  await visit.button('Run').click();
  await expect.poll(() => visit.tick()).toBeGreaterThan(45);
});

test('a flow graph shows the wires that fired, with their values', async () => {
  const visit = await open((await serve('play', join(root, 'examples/capture'))).url);
  await visit.step(3);
  await visit.select('rules');
  await expect.poll(() => visit.page.locator('.react-flow__edge.lit').count()).toBeGreaterThan(2);
  expect(await visit.text('History')).toMatch(/waypoint\.out → by_waypoint\.in · raider-3 · (north|south)/);
});

test('every overlay and tab draws a recorded fight, with the scores of a query and the time of each phase', async () => {
  const file = scratch()('fight.trec');
  run('sim', 'arena', '--seconds', '12', '--record', file);
  const visit = await open((await serve('view', file)).url);
  const { page } = visit;
  await visit.select('red-1');
  const drawn = () => page.evaluate(() => troupe.renderer.info.render.triangles + troupe.renderer.info.render.lines);
  await visit.settle();
  const plain = await drawn();
  for (const name of ['Navmesh', 'Areas', 'Links', 'Avoidance', 'Noises', 'Everyone'])
    await page.getByLabel(name).check();
  await page.getByLabel('Timeline').fill('60');
  await expect.poll(drawn).toBeGreaterThan(plain + 500);
  expect(await visit.text('World')).toMatch(/cheap\s+cost 0.1.*A tick takes [1-9].*sense.*think/s);

  for (const [tab, text] of [
    ['Why?', /The query weapon picked .*: score/],
    ['Query', /weapon.*\d+ points.*Score/s],
    ['Senses', /It sees 35 m/],
    ['Blackboard', /The past cannot be edited/],
  ] as const) {
    await visit.tab(tab);
    await expect.poll(() => page.getByRole('tabpanel').innerText()).toMatch(text);
  }
  await page.getByRole('checkbox', { name: 'Graph' }).check();
  await page.locator('.graph .box.running').first().waitFor();
});

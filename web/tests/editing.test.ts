// The editor, as a designer meets it.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { open, scratch, sentryScenario, sentryTree, serve } from './fixtures.ts';
import type { Visit } from './harness.ts';

async function edit(folder: string) {
  const visit = await open((await serve('play', folder)).url);
  await visit.step(2);
  await visit.page.keyboard.press('b');
  await visit.node('Fallback').waitFor();
  return visit;
}

async function save(visit: Visit) {
  await visit.page.keyboard.press('Control+s');
  await visit.button('Saved').waitFor();
}

/** Waits for the match that it starts. */
async function restart(visit: Visit, deed: () => Promise<unknown>) {
  const old = await visit.page.evaluateHandle(() => troupe.session.stage);
  await deed();
  await visit.page.waitForFunction((stage) => troupe.session.stage !== stage && troupe.session.frame, old);
  await visit.settle();
}

const stateOf = (visit: Visit, name: string) =>
  visit.page.evaluate((who) => troupe.session.frame.states[troupe.blend.find(who).state], name);

test('a tree is built from nothing, saved and given to an agent, who obeys it', async () => {
  const path = sentryScenario();
  const visit = await edit(path(''));
  const { page } = visit;
  await visit.button('New').click();
  await visit.field('File name').fill('errand');
  await page.keyboard.press('Enter');
  await visit.button('Sequence').dragTo(visit.node('BehaviorTree errand'));
  await visit.field('Find a node').fill('walks to a place');
  await visit.button('MoveTo').dragTo(visit.node('Sequence'));
  await visit.field('target').fill('-3, 0, 0');
  await visit.field('Find a node').fill('setstate');
  await page.keyboard.press('Enter');
  // These letters are also keys of the camera, the inspector and time.
  await visit.field('state').pressSequentially('is busy, p.');
  await visit.node('SetState').dragTo(visit.node('MoveTo'), { targetPosition: { x: 30, y: 3 } });
  expect(await visit.tick()).toBe(2);
  await save(visit);
  expect(readFileSync(path('errand.xml'), 'utf8')).toBe(`<root BTCPP_format="4">
  <BehaviorTree ID="errand">
    <Sequence>
      <SetState state="is busy, p."/>
      <MoveTo target="-3, 0, 0"/>
    </Sequence>
  </BehaviorTree>
</root>
`);

  await restart(visit, () => visit.field('Give to').selectOption('sentry'));
  await visit.step(120);
  expect(await stateOf(visit, 'sentry')).toBe('is busy, p.');
  expect((await visit.pose('sentry')).x).toBeLessThan(-2.5);
});

test('a bad edit shows on its node while the world runs on, and a file that changed on disk is kept', async () => {
  const path = sentryScenario();
  const visit = await edit(path(''));
  await visit.node('MoveTo stroll').click();
  await visit.field('speed').fill('<b>fast</b>');
  await expect
    .poll(() => visit.page.locator('.node.error').allInnerTexts())
    .toEqual([expect.stringMatching(/^MoveTo/)]);
  expect(await visit.page.locator('.bubble').innerText()).toMatch(/speed.*<b>fast<\/b>/);
  await save(visit);
  await visit.page.getByRole('alert').getByText('sentry.xml:6').waitFor();
  await visit.step(90);
  expect((await visit.pose('sentry')).x).toBeCloseTo(1, 0);

  await visit.page.keyboard.press('Control+z');
  await visit.field('speed').fill('1.4');
  await save(visit);
  expect(readFileSync(path('sentry.xml'), 'utf8')).toBe(sentryTree.replace('0.5', '1.4'));
  await visit.page.getByText('Reloaded the behaviours.').waitFor();
  await visit.step(90);
  expect((await visit.pose('sentry')).x).toBeGreaterThan(4);

  await visit.field('speed').fill('1');
  const theirs = sentryTree.replace('"rest"', '"doze"');
  writeFileSync(path('sentry.xml'), theirs);
  await visit.page.keyboard.press('Control+s');
  await visit.button('Show both').click();
  expect(await visit.text('On disk')).toContain('doze');
  expect(await visit.field('speed').inputValue()).toBe('1');
  await visit.button('Take theirs').click();
  await visit.node('Wait doze').waitFor();
  expect(readFileSync(path('sentry.xml'), 'utf8')).toBe(theirs);
});

test('a query is previewed as it is edited, and the workbench finds, explains, bakes and places', async () => {
  const path = sentryScenario({
    tree: sentryTree.replace('<BehaviorTree', '<include path="near.toml"/><BehaviorTree'),
  });
  writeFileSync(path('near.toml'), '[[queries]]\nname = "near"\ngenerate = [{ type = "circle", radius = 4 }]\n');
  writeFileSync(path('floor.blocks'), 'box -12 -1 -12  12 0 12\nbox 3 0 -4  3.4 1 4\n');
  const visit = await edit(path(''));
  const { page } = visit;
  await visit.button('near.toml').click();
  await visit.field('radius').fill('2');
  await visit.field('Add a test').selectOption('distance_ahead');
  await page.waitForFunction(() => troupe.mindOverlay.preview?.tests?.length === 1);
  expect(await visit.text('Preview')).toContain('8 points, 0 dropped');
  const { points } = await page.evaluate(() => troupe.mindOverlay.preview);
  expect(Math.hypot(...points[0].position)).toBeCloseTo(2, 1);

  await visit.tab('Navigation');
  await visit.clickAt([0, 0, 0]);
  await visit.clickAt([7, 0, 0]);
  await expect.poll(() => visit.text('Result')).toMatch(/complete: 1[12]\.\d m/);
  await visit.button('Why?').click();
  await visit.clickAt([-11.2, 0, 0]);
  await expect.poll(() => visit.text('Result')).toContain('is walkable');
  await visit.field('radius').fill('1.5');
  await restart(visit, () => visit.button('Bake').click());
  await visit.clickAt([-11.2, 0, 0]);
  await expect.poll(() => visit.text('Result')).toMatch(/is not walkable.*(edge|radius)/);

  await visit.button('Marker').click();
  await restart(visit, () => visit.clickAt([-5, 0, -5]));
  await visit.button('Agent').click();
  await visit.field('Like').selectOption('sentry');
  await restart(visit, () => visit.clickAt([-5, 0, 5]));
  expect((await visit.pose('npc1')).z).toBeCloseTo(5, 0);
  await visit.button('Keep in the scenario').click();
  await expect
    .poll(() => readFileSync(path('scenario.toml'), 'utf8'))
    .toMatch(/name = "npc1".*like = "sentry".*\[\[markers\]\]\nname = "spot1".*\[navmesh\]\nradius = 1.5\n/s);
});

test('a scenario opens at its first behaviour', async () => {
  const visit = await open((await serve('edit', sentryScenario()(''))).url);
  await visit.node('Fallback').waitFor();
  expect(await visit.field('File').inputValue()).toBe('sentry.xml');
});

test('a lone tree is edited with no world: subtrees, copies, transitions and keys', async () => {
  const path = scratch({
    'main.xml': '<root><include path="more.xml"/><BehaviorTree ID="Main"><SubTree ID="Moods"/></BehaviorTree></root>',
    'more.xml': `<root><BehaviorTree ID="Moods"><StateMachine>
      <State name="Calm"><Wait seconds="{pause}"/></State>
      <State name="Cross"/>
    </StateMachine></BehaviorTree></root>`,
  });
  const visit = await open((await serve('edit', path('main.xml'))).url);
  const { page } = visit;
  await visit.node('SubTree Moods').dblclick();
  await visit.node('Wait').click();
  await page.keyboard.press('Control+c');
  await visit.node('State Cross').click();
  await page.keyboard.press('Control+v');
  await page.locator('.port').first().dragTo(visit.node('State Cross'));
  await visit.field('after').selectOption('end');
  expect(await page.locator('.react-flow__edge.transition').count()).toBe(1);
  await visit.button('Fold Calm').click();
  await expect.poll(() => visit.node('Wait').count()).toBe(1);
  // The arrow goes to its Transition, inside the fold.
  await page.locator('.react-flow__edge.transition').dispatchEvent('click');
  await expect.poll(() => visit.node('Wait').count()).toBe(2);
  await visit.tab('Blackboard');
  await visit.button('Declare pause').click();
  await visit.field("Key's default").fill('2');
  await save(visit);
  expect(readFileSync(path('more.xml'), 'utf8').replace(/\n */g, '')).toMatch(
    /<Key name="pause" type="number" default="2"\/>.*"Calm"><Transition to="Cross" after="end"\/>.*"Cross"><Wait /,
  );
  await visit.button('‹ Main').click();
  expect(await visit.field('File').inputValue()).toBe('main.xml');
});

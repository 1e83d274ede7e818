// A browser for each file, and for each test a folder, and servers and pages that end with it.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launch, Server, Visit } from './harness.ts';

let browser: ReturnType<typeof launch> | undefined;
afterAll(async () => (await browser)?.close());

/** Returns a function from a name to its path. */
export function scratch(files: Record<string, string> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'troupe-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return (name: string) => join(folder, name);
}

export async function serve(...args: string[]) {
  const server = await Server.start(...args);
  onTestFinished(async () => void (await server.stop()));
  return server;
}

/** The test fails if the page has had an error, or has fetched anything from elsewhere. */
export async function open(url: string, expectedFaults = /^$/, size = {}) {
  browser ??= launch();
  const visit = await Visit.open(await browser, url, size);
  onTestFinished(async () => {
    const faults = visit.faults.filter((fault) => !expectedFaults.test(fault));
    await visit.close();
    expect(faults).toEqual([]);
  });
  return visit;
}

/** For a long run of steps: a small picture is drawn sooner. */
export async function openSmall(...args: string[]) {
  return open((await serve(...args)).url, undefined, { width: 560, height: 340 });
}

export const sentryTree = `<root BTCPP_format="4"><BehaviorTree ID="Sentry">
  <Fallback>
    <Observe key="{alarm}" is="true" aborts="both">
      <Sequence><SetState state="alarmed"/><Wait name="hide" seconds="600"/></Sequence>
    </Observe>
    <Sequence><SetState state="calm"/><Wait name="rest" seconds="1"/><MoveTo name="stroll" target="8, 0, 0" speed="0.5"/></Sequence>
  </Fallback>
</BehaviorTree></root>`;

/** A sentry on a bare floor, who rests for a second and then strolls, unless it is alarmed. */
export function sentryScenario({ name = 'sentry', tree = sentryTree, rest = '' } = {}) {
  return scratch({
    'floor.blocks': 'box -12 -1 -12  12 0 12\nmarker player 0 0 8  0 0 -1\n',
    'sentry.xml': tree,
    'scenario.toml': `level = "floor.blocks"
      [[agents]]
      name = '${name}'
      position = [0, 0, 0]
      behavior = "sentry.xml"
      ${rest}`,
  });
}

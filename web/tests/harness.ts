// Starts the real program and a real browser. Drawing in software is slow, so everything here goes by ticks.
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { type Browser, chromium, type Page } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const program = process.env.TROUPE ?? join(root, 'build/release/bin/troupe');

export function run(...args: string[]) {
  return spawnSync(program, args, { encoding: 'utf8' });
}

/** The options that change these values of a scenario. */
export function set(...changes: string[]) {
  return changes.flatMap((change) => ['--set', change]);
}

export class Server {
  private constructor(
    private readonly child: ChildProcess,
    readonly url: string,
  ) {}

  static async start(...args: string[]) {
    const child = spawn(program, [...args, '--no-open', '--json', '--threads', '1'], {
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    for await (const line of createInterface(child.stdout)) return new Server(child, JSON.parse(line).url);
    throw new Error(`troupe ${args.join(' ')} printed no address`);
  }

  /** Returns its exit status. */
  async stop(signal: NodeJS.Signals = 'SIGINT') {
    if (this.child.exitCode === null && this.child.signalCode === null) {
      this.child.kill(signal);
      await once(this.child, 'exit');
    }
    return this.child.exitCode;
  }
}

export function launch(...flags: string[]) {
  const name = process.env.CHROMIUM ?? 'chromium';
  const executablePath = [name, ...(process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name))].find(
    existsSync,
  );
  if (!executablePath) throw new Error('Chromium was not found; set CHROMIUM to its path');
  return chromium.launch({ executablePath, args: ['--enable-unsafe-swiftshader', '--disable-quic', ...flags] });
}

export class Visit {
  /** Errors of the page, and its requests to anywhere else. */
  readonly faults: string[] = [];

  private constructor(readonly page: Page) {}

  static async open(browser: Browser, url: string, { width = 1100, height = 640, scale = 1, isFine = false } = {}) {
    const context = await browser.newContext({ viewport: { width, height }, deviceScaleFactor: scale });
    await context.addCookies([
      { name: 'troupe_settings', value: encodeURIComponent(JSON.stringify({ isFine })), url: new URL(url).origin },
    ]);
    const visit = new Visit(await context.newPage());
    const { page, faults } = visit;
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => faults.push(String(error.stack)));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.url().startsWith(url) || faults.push(`fetched ${request.url()}`));
    await page.goto(url);
    return visit;
  }

  close() {
    return this.page.context().close();
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  text(label: string) {
    return this.page.getByLabel(label, { exact: true }).innerText();
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name }).click();
  }

  /** Selects from the list, in the inspector. */
  async select(name: string) {
    await this.inspect();
    await this.button(name).click();
    await this.page.waitForFunction(() => troupe.session.mind);
  }

  /** Selects in the picture. */
  async clickOn(name: string) {
    await this.inspect();
    await this.page.getByLabel('World').waitFor();
    await this.settle();
    const { x, y, z } = await this.pose(name);
    await this.clickAt([x, y + 1, z]);
  }

  async inspect() {
    await this.tick();
    if (await this.page.evaluate(() => troupe.session.isMenuOpen)) await this.button('Inspect').click();
  }

  field(label: string) {
    return this.page.getByLabel(label, { exact: true });
  }

  /** A box of the editor's graph, by its type and any name. */
  node(name: string) {
    return this.page.getByRole('figure', { name, exact: true });
  }

  /** Clicks a point of the level in the picture. */
  async clickAt(point: [number, number, number]) {
    const { x, y } = await this.page.evaluate(async (at) => {
      for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
      const seen = troupe.focus.clone().fromArray(at).project(troupe.camera);
      const view = troupe.renderer.domElement.getBoundingClientRect();
      return { x: view.left + ((1 + seen.x) * view.width) / 2, y: view.top + ((1 - seen.y) * view.height) / 2 };
    }, point);
    await this.page.mouse.click(x, y);
  }

  breakAt(node: string) {
    return this.page.locator('.outline li', { hasText: node }).getByLabel('Breakpoint').click();
  }

  async tick(): Promise<number> {
    await this.page.waitForFunction(() => troupe.session.frame);
    return this.page.evaluate(() => troupe.session.frame.tick);
  }

  /** Waits until the newest frame is on the screen. */
  async settle() {
    await this.page.waitForFunction(() => troupe.debris && troupe.blend?.to === troupe.session.frame);
  }

  async step(ticks: number) {
    const wanted = (await this.tick()) + ticks;
    await this.page.evaluate((count) => troupe.session.transport.step(count), ticks);
    await this.page.waitForFunction(
      (tick) => troupe.session.frame.tick === tick || troupe.session.frame.standing.is_over,
      wanted,
    );
    await this.settle();
  }

  /** Steps until something holds in the page, and throws if it does not within `most` ticks. */
  async stepUntil(holds: () => unknown, ticks: number, most = 40 * ticks) {
    for (let stepped = 0; !(await this.page.evaluate(holds)); stepped += ticks) {
      if (stepped >= most) throw new Error(`not within ${most} ticks: ${holds}`);
      await this.step(ticks);
    }
  }

  async hold(key: string, ticks: number) {
    await this.page.keyboard.down(key);
    await this.step(ticks);
    await this.page.keyboard.up(key);
  }

  /** Leaves the menu for the game, with the pointer locked and time standing still. */
  async playPaused() {
    await this.page.locator('.match .primary').waitFor();
    await this.settle();
    // In one go, so that no tick passes between the two.
    await this.page.evaluate(() => addEventListener('click', () => troupe.session.transport.pause(), { once: true }));
    await this.page.locator('.match .primary').click();
    await this.page.waitForFunction(() => troupe.firstPerson.isLocked);
    await this.step(1);
  }

  pose(name: string) {
    return this.page.evaluate((who) => troupe.blend.find(who), name);
  }

  /** Turns the player's view, level, to a point of the ground. Returns how far that is. */
  face(point: { x: number; z: number }): Promise<number> {
    return this.page.evaluate(({ x, z }) => {
      const [eyes, own] = [troupe.firstPerson, troupe.blend.find('player')];
      eyes.turn(Math.atan2(x - own.x, z - own.z) - eyes.yaw, -eyes.pitch);
      return Math.hypot(x - own.x, z - own.z);
    }, point);
  }

  /** In a straight line, until it is within some metres. */
  async walkTo(point: { x: number; z: number }, within = 0.5) {
    const ticksPerMetre = 7;
    for (let leg = 0; leg < 12; leg++) {
      const metres = await this.face(point);
      if (metres <= within) return;
      await this.hold('w', Math.ceil((metres - within) * ticksPerMetre) + 1);
    }
    throw new Error(`the player did not get to ${point.x}, ${point.z}`);
  }

  /** The place that is some metres ahead of the first smart object whose name fits. */
  placeBefore(name: RegExp, metres: number): Promise<{ x: number; z: number }> {
    return this.page.evaluate(
      ([pattern, ahead]) => {
        const { position, facing } = troupe.session.frame.fixtures.find((one) => pattern.test(one.name));
        return { x: position[0] + ahead * facing[0], z: position[2] + ahead * facing[2] };
      },
      [name, metres],
    );
  }

  /** Turns the player's view to an agent's chest, or to some metres above its place. */
  async aimAt(name: string, metres = 1.1) {
    await this.page.evaluate(
      ([who, height]) => {
        const [eyes, target] = [troupe.firstPerson, troupe.blend.find(who)];
        const [x, y, z] = [
          target.x - troupe.camera.position.x,
          target.y + height - troupe.camera.position.y,
          target.z - troupe.camera.position.z,
        ];
        eyes.turn(Math.atan2(x, z) - eyes.yaw, Math.atan2(y, Math.hypot(x, z)) - eyes.pitch);
      },
      [name, metres],
    );
  }
}

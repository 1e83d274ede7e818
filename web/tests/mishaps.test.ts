// What the page says when something is wrong.
import { connect, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { open, sentryScenario, sentryTree, serve } from './fixtures.ts';
import { launch, run, Visit } from './harness.ts';

const networkFaults = /WebSocket|Failed to load resource/;

/** A way to a server of ours that can be cut. */
async function tunnelTo(url: string) {
  const address = new URL(url);
  const port = Number(address.port);
  const sockets: Socket[] = [];
  const tunnel = { url: '', isOpen: true, cut: () => sockets.map((socket) => socket.destroy()) };
  const server = createServer((near) => {
    if (!tunnel.isOpen) return near.destroy();
    const far = connect(port, '127.0.0.1');
    sockets.push(near, far);
    for (const socket of [near, far]) socket.on('error', () => [near.destroy(), far.destroy()]);
    near.pipe(far).pipe(near);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  address.port = String(server.address().port);
  tunnel.url = address.href;
  return tunnel;
}

test('names and messages from files are shown as text', async () => {
  const name = '<img src=x onerror=alert(1)>';
  const markup = '&lt;u>loud&lt;/u>';
  const tree = sentryTree.replace(
    '<SetState state="calm"/>',
    `<SetState state="${markup}"/><Log message="${markup}"/>`,
  );
  const visit = await open((await serve('play', sentryScenario({ name, tree })(''))).url);
  await visit.step(2);
  await visit.select(name);
  await visit.page.getByRole('checkbox', { name: 'Graph' }).check();
  await expect.poll(() => visit.text('History')).toContain('Logged: <u>loud</u>');
  await visit.page.locator('.graph .box', { hasText: '<u>loud</u>' }).first().waitFor();
  await visit.page.locator('#view', { hasText: name }).waitFor();
  expect(await visit.page.locator('img, u').count()).toBe(0);
});

test('a lost connection is told, and the page comes back as it was', async () => {
  const tunnel = await tunnelTo((await serve('play', sentryScenario()(''))).url);
  const visit = await open(tunnel.url, networkFaults);
  await visit.step(1);
  await visit.select('sentry');
  tunnel.isOpen = false;
  tunnel.cut();
  await visit.page.getByText('The connection to Troupe is lost').waitFor();
  tunnel.isOpen = true;
  await visit.page.getByRole('alert').waitFor({ state: 'detached' });
  await visit.step(1);
  expect(await visit.tick()).toBe(2);
  await expect.poll(() => visit.text('Live branch')).toContain('Sentry');
  await visit.button('Run').waitFor();
});

test('a taken port is refused, and a page of an earlier run says where to go', async () => {
  const first = await serve('play');
  const { port } = new URL(first.url);
  const refused = run('play', '--no-open', '--port', port);
  expect(refused.status).toBe(1);
  expect(refused.stderr).toContain(`port ${port} is taken`);

  const visit = await open(first.url, networkFaults);
  await visit.page.getByRole('region', { name: 'arena' }).waitFor();
  await first.stop();
  await serve('play', '--port', port);
  await visit.page.getByText('started again, with a new address').waitFor();
});

test('a browser with no WebGL is told so', async () => {
  const browser = await launch('--disable-3d-apis');
  onTestFinished(() => browser.close());
  const visit = await Visit.open(browser, (await serve('play')).url);
  expect(await visit.page.getByRole('alert').innerText()).toContain('This page needs WebGL 2');
});

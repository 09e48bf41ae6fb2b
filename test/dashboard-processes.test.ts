// The dashboard in Chromium, behind an HTTPS proxy that sends requests to two processes in turn.
import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import path from 'node:path';
import { describeBrowser, launchBrowser } from './support/browser.js';
import { post, SECRET, signed } from './support/http.js';
import { describeWith, removeFolder, tempFolder } from './support/servers/process.js';
import { until } from './support/wait.js';

jest.setTimeout(60_000);

const PREFIX = '/admin/hooks';

async function startSite(folder) {
  const script = path.join(__dirname, 'fixtures/dashboard-site.cjs');
  const child = fork(script, [folder, SECRET], { execArgv: [], silent: true });
  let said = '';
  child.stderr.on('data', (text) => (said += text));
  const exited = once(child, 'close');
  // Only the site's own message gives an address. Its exit can only reject.
  const { origin } = await new Promise((resolve, reject) => {
    child.once('message', resolve);
    exited.then(([code]) => reject(new Error(`The site ended with ${code}: ${said}`)), reject);
  });
  return { origin, close: () => (child.kill(), exited) };
}

/** It strips its prefix and passes on no Host, as a careless proxy would. */
async function startProxy(sites) {
  const flags = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=admin.test';
  const pem = execFileSync('openssl', [...flags.split(' '), '-keyout', '-'], { stdio: 'pipe' });
  let pages = 0;
  const server = https.createServer({ key: pem, cert: pem }, (req, res) => {
    const { origin } = sites[req.url.includes('file=') ? 0 : pages++ % sites.length];
    const { host: _, ...headers } = req.headers;
    const options = { method: req.method, headers, agent: false };
    const onward = http.request(origin + req.url.replace(PREFIX, '/'), options, (answer) =>
      answer.pipe(res.writeHead(answer.statusCode, answer.headers)),
    );
    req.pipe(onward).on('error', () => res.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `https://admin.test:${server.address().port}${PREFIX}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

it('gives no address for a site that dies before it listens', async () => {
  // No folder can be made below a file.
  await expect(startSite(path.join(__filename, 'folder'))).rejects.toThrow('The site ended with 1');
});

describeWith(['openssl'], 'apt-get install openssl')('behind an HTTPS proxy', () =>
  describeBrowser('the dashboard of two processes', () => {
    let folder, sites, proxy, browser, context, page;
    let sent = 0;
    const inFolder = (name) => path.join(folder, name);
    const runs = () =>
      fs.readFileSync(inFolder('runs'), { encoding: 'utf8', flag: 'a+' }).split('\n').slice(0, -1);
    const send = (body, options?) =>
      post(`${sites[sent++ % 2].origin}/webhooks/acme`, signed({ type: 'paid', ...body }, options));
    const words = async () => (await page.innerText('main')).replace(/\s+/g, ' ');
    const reloadUntil = (pattern) =>
      until(async () => (await page.reload(), pattern.test(await words())), 30_000);
    const click = (role, name, tab = page) =>
      Promise.all([
        tab.waitForEvent('load'),
        tab.getByRole(role, { name, exact: true }).first().click(),
      ]);

    beforeAll(async () => {
      folder = tempFolder('dashboard');
      fs.writeFileSync(inFolder('broken'), '');
      sites = await Promise.all([startSite(folder), startSite(folder)]);
      [proxy, browser] = await Promise.all([startProxy(sites), launchBrowser()]);
      context = await browser.newContext({ ignoreHTTPSErrors: true });
      page = await context.newPage();
      for (let n = 0; n < 60; n++) {
        await send({
          id: `e${n}`,
          order: `A-${n}`,
          error: n < 40 ? `No order ${n}` : 'Card declined',
        });
      }
      for (const id of ['x1', 'x2']) await send({ id, type: 'viewed' });
      await send({ id: 'e0', order: 'changed' });
      for (let n = 0; n < 4; n++) await send({}, { secret: 'an-old-secret' });
      await page.goto(proxy.url);
      await reloadUntil(/Dead 60 To replay/);
      fs.rmSync(inFolder('broken'));
    });
    afterAll(async () => {
      await Promise.all([browser, proxy, ...(sites ?? [])].map((it) => it?.close()));
      removeFolder(folder);
    });

    it('shows the same figures from each, over each range, and after a restart', async () => {
      const figures =
        /Accepted 60 Dead 60 Duplicate 1 Ignored 2 Rejected 4 Reused ids 1 .*viewed \(2\).*signature_mismatch 4 401 · For acme/;
      await reloadUntil(figures);
      await sites[1].close();
      sites[1] = await startSite(folder);
      for (const range of ['Day', 'Week', 'Hour']) {
        await click('link', range);
        expect(await words()).toMatch(figures);
      }
    });

    it('reaches older events by keyboard without passing through the rows', async () => {
      await page.goto(`${proxy.url}?state=dead`);
      let presses = 0;
      while ((await page.evaluate('document.activeElement.innerText')) !== 'Older') {
        await page.keyboard.press('Tab');
        expect(++presses).toBeLessThan(15);
      }
      await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
      expect(await page.locator('td.id a').count()).toBe(10);
    });

    it('finds an order, replays it once from two tabs, and tells each once', async () => {
      await page.goto(proxy.url);
      await page.getByLabel('Search').fill('A-41 ');
      await click('button', 'Filter');
      await click('link', 'e41');
      const [second, third] = [await context.newPage(), await context.newPage()];
      await second.goto(page.url());
      await third.goto(`${page.url()}&change=discard`);

      await click('button', 'Replay');
      expect(await page.getByRole('status').innerText()).toMatch(/^Replayed/);
      await page.reload();
      expect(await page.getByRole('status').count()).toBe(0);
      await reloadUntil(/Done On attempt 1 after the replay/);
      await click('button', 'Replay', second);
      await click('button', 'Discard', third);
      expect(await second.getByRole('status').innerText()).toMatch(/^Not replayed/);
      expect(await third.getByRole('status').innerText()).toMatch(/^Not discarded/);
      expect(runs()).toEqual(['e41']);
      await Promise.all([second.close(), third.close()]);
    });

    it('pauses a type in both, replays a group into the pause, and resumes', async () => {
      const before = runs().length;
      await page.goto(proxy.url);
      await click('link', 'What is stuck');
      await click('link', 'Pause');
      await click('button', 'Pause');
      await click('link', 'By error');
      await click('link', 'Replay 40 dead');
      expect(await words()).toMatch(/Paused: paid events.*Dead now 40/);
      await click('button', 'Replay all');
      await click('link', 'Events');
      expect(await words()).toMatch(/Paused: paid events.*Pending 40 /);
      expect(runs()).toHaveLength(before);

      await click('button', 'Resume');
      await reloadUntil(/^(?!.*Paused).*Pending 0 .*Running 0 /);
      expect([runs().length, new Set(runs()).size]).toEqual([before + 40, before + 40]);
    });

    it("fits each page on a phone, and styles a stranger's refusal", async () => {
      const phone = await browser.newPage({
        ignoreHTTPSErrors: true,
        viewport: { width: 320, height: 640 },
      });
      for (const query of ['', '?by=type', '?by=error', '?q=declined', '?change=pause']) {
        await phone.goto(proxy.url + query);
        expect(await phone.evaluate('document.documentElement.scrollWidth')).toBe(320);
      }
      await phone.setExtraHTTPHeaders({ 'x-stranger': 'yes' });
      expect((await phone.goto(proxy.url)).status()).toBe(403);
      expect(await phone.evaluate('getComputedStyle(document.body).maxWidth')).toBe('480px');
      await phone.close();
    });
  }),
);

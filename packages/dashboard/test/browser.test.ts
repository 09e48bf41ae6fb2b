import { createDashboard } from '@tmailr-webhook/dashboard';
import { describeBrowser, launchBrowser } from '../../../test/support/browser';
import { serve, signed } from '../../../test/support/http';
import { MOUNTS } from './mounts';
import { closing, start, startInbox } from './support';

/** Here the browser sends no Sec-Fetch-Site, so Origin decides. */
const untrusted = (origin) => origin.replace('127.0.0.1', 'admin.test');

describeBrowser('the dashboard in a browser', () => {
  let browser, page, complaints;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser.close());
  beforeEach(async () => {
    complaints = [];
    page = await browser.newPage();
    page.on('console', (line) => complaints.push(line.text()));
  });
  afterEach(() => page.close());

  const click = (role, name) => page.getByRole(role, { name, exact: true }).click();
  const notice = (text) => page.getByRole('status').getByText(text).waitFor();

  it.each(MOUNTS)('replays on %s, with and without a trailing slash', async (_, mount) => {
    const inbox = await startInbox();
    await inbox.deliver({ id: 'e1' });
    await inbox.deliver({ id: 'e2' });
    inbox.fixed = true;
    const dashboard = createDashboard({ sources: { mail: inbox.receiver }, authorize: () => true });
    const { origin } = closing(await serve(await mount(dashboard)));

    const places = { e1: `${origin}/admin/hooks`, e2: `${untrusted(origin)}/admin/hooks/` };
    for (const [id, url] of Object.entries(places)) {
      await page.goto(url);
      expect(await page.evaluate('getComputedStyle(document.body).margin')).toBe('0px');
      await click('link', id);
      await click('button', 'Replay');
      await notice('Replayed');
      expect(page.url().split('?')[0]).toBe(url);
    }
    await inbox.receiver.idle();
    expect(inbox.handled).toEqual(['e1', 'e2']);
    expect(complaints).toEqual([]);
  });

  it('filters, discards and replays all by keyboard, asking first', async () => {
    const app = await start();
    for (const id of ['e1', 'e2', 'e3']) await app.deliver({ id, type: `${id}.type` });
    app.fixed = true;
    const focused = '(e => e.name || e.innerText.trim())(document.activeElement)';
    async function enter(label, text = '') {
      for (let presses = 0; (await page.evaluate(focused)) !== label; presses++) {
        expect(presses).toBeLessThan(40);
        await page.keyboard.press('Tab');
      }
      await page.keyboard.type(text);
      await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
    }

    await page.goto(app.origin);
    await enter('type', 'e2.type');
    expect(await page.locator('td.id a').allInnerTexts()).toEqual(['e2']);
    for (const label of ['e2', 'Discard', 'Cancel', 'Discard']) await enter(label);
    expect((await app.receiver.log.counts()).dead).toBe(3);
    await enter('Discard');
    await notice('Discarded');
    for (const label of ['Clear', 'Replay all dead']) await enter(label);
    expect((await app.receiver.log.counts()).dead).toBe(2);
    await enter('Replay all');
    await app.receiver.idle();
    expect(app.handled).toEqual(['e1', 'e3']);
  });

  it("keeps a sender's text as text, and inside a phone's width", async () => {
    const app = await start();
    const markup = `"'></pre></title><img src=x><script>document.title='ran'</script>`;
    const text = `${markup}\u202e\0\ud800${'W'.repeat(300)}`;
    const request = signed({ id: text, type: text, error: text, [text]: text });
    request.headers['x-note'] = markup;
    await app.deliver({}, markup, request);
    await page.setViewportSize({ width: 320, height: 640 });

    const [event] = (await app.get()).events;
    const filtered = `?${new URLSearchParams({ tenant: markup })}`;
    for (const query of ['', filtered, event, `${event}&change=discard`]) {
      await page.goto(`${app.origin}/${query}`);
      expect(await page.innerText('main')).toContain(`${markup}\\u202e\\u0000\\ud800W`);
      expect(await page.locator('script, main img').count()).toBe(0);
      const edges = `[...document.querySelectorAll('main :not(thead *, details *)')]
        .map((it) => it.getBoundingClientRect().right)`;
      expect(Math.max(...(await page.evaluate(edges)))).toBeLessThanOrEqual(320);
    }
    expect(complaints).toEqual([]);
  });

  it.each([
    ['Sec-Fetch-Site', (origin) => origin],
    ['Origin', untrusted],
  ])("refuses another page's form by %s", async (_, named) => {
    const app = await start();
    await app.deliver({ id: 'e1' });
    const [event] = (await app.get()).events;
    const action = `${named(app.origin)}/${event}&change=discard`;
    const form = `<!doctype html><form method="post" action="${action}"><button>Go</button></form>`;
    const other = closing(await serve((_, res) => res.end(form)));
    await page.goto(named(other.origin));
    await click('button', 'Go');
    await page.getByRole('heading', { name: 'Nothing was changed' }).waitFor();
    expect((await app.receiver.log.counts()).dead).toBe(1);
  });
});

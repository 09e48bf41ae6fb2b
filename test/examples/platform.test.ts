import { buffer } from 'node:stream/consumers';
import { verify } from '@tmailr-webhook/core';
import pg from 'pg';
import { describeBrowser, launchBrowser } from '../support/browser.js';
import { killExamples, startExample } from '../support/examples.js';
import { SECRET, serve } from '../support/http.js';
import { describePostgres, startPostgres } from '../support/servers/postgres.js';
import { until } from '../support/wait.js';

describePostgres()('the platform example', () => {
  let postgres, pool, consumers, app;
  const requests = [];
  /** By path. The default is 200. */
  const statuses = {};

  beforeAll(async () => {
    postgres = await startPostgres();
    pool = new pg.Pool({ connectionString: postgres.url });
    consumers = await serve(async (req, res) => {
      const [{ url, headers }, body] = [req, await buffer(req)];
      const status = statuses[url] ?? 200;
      requests.push({ url, headers, body, status, ...JSON.parse(`${body}`) });
      res.writeHead(status).end(status === 200 ? 'Thanks' : 'Out of order');
    });
    const mail = { MAIL_URL: `${consumers.origin}/mail`, MAIL_SECRET: SECRET };
    const env = { DATABASE_URL: postgres.url, ALLOW_PRIVATE_ADDRESSES: '1', ...mail };
    app = await startExample('platform', { env });
  }, 120_000);
  afterAll(async () => {
    await killExamples();
    await Promise.all([pool?.end(), consumers?.close()]);
    await postgres?.stop();
  });

  const at = (path) => requests.filter(({ url }) => url === path);
  const taken = (path) => at(path).filter(({ status }) => status === 200);
  const rowOf = async (path) =>
    (await pool.query('select * from endpoints where url = $1', [consumers.origin + path])).rows[0];
  const age = (id, column, by) =>
    pool.query(`update endpoints set ${column} = ${column} - $2::interval where id = $1`, [id, by]);

  async function signUp(email) {
    let cookie = '';
    const call = (path, init) =>
      fetch(app.origin + path, { headers: { cookie }, redirect: 'manual', ...init });
    const post = (path, fields = {}) =>
      call(path, { method: 'POST', body: new URLSearchParams(fields) });
    [cookie] = (await post('/sign-up', { email })).headers.get('set-cookie').split(';');
    async function add(path, ...types) {
      const chosen = Object.fromEntries(types.map((type) => [type, 'on']));
      await post('/endpoints', { url: consumers.origin + path, ...chosen });
      return rowOf(path);
    }
    return { post, add, read: async (path) => (await call(path, {})).text() };
  }

  it("fans out by type, only on commit, and keeps to each customer's own", async () => {
    const [acme, globex] = [await signUp('a@acme.test'), await signUp('g@globex.test')];
    const all = await acme.add('/all', 'invoice.created', 'invoice.paid');
    await acme.add('/paid', 'invoice.paid');
    await globex.add('/globex', 'invoice.paid');

    // The second of these passes its insert, and fails only at the commit.
    await pool.query('alter table invoices add unique (total) deferrable initially deferred');
    const create = async (total) => (await acme.post('/invoices', { total, paid: 'on' })).status;
    expect([await create(42), await create(42), await create(43)]).toEqual([302, 500, 302]);
    await until(() => at('/all').length >= 4 && at('/paid').length >= 2);
    expect(
      at('/paid')
        .map(({ type, data }) => `${type} ${data.total}`)
        .sort(),
    ).toEqual(['invoice.paid 42', 'invoice.paid 43']);
    expect(new Set((await acme.read('/log/')).match(/evt_[\w-]{36}/g)).size).toBe(4);
    expect(verify({ secret: all.secret, ...at('/all')[0] }).id).toMatch(/^evt_/);

    expect(await globex.read('/log/')).toContain('No deliveries yet');
    expect(await globex.read(`/log/?tenant=${all.id}`)).not.toContain('evt_');
    expect((await globex.post(`/endpoints/${all.id}/rotate`)).status).toBe(404);
    expect((await globex.post('/endpoints', { url: 'ftp://globex.test' })).status).toBe(400);
    expect((await fetch(`${app.origin}/log/`)).status).toBe(401);
  });

  it('signs with the old secret too, for a day after a rotation', async () => {
    const acme = await signUp('b@acme.test');
    const { id, secret: old } = await acme.add('/rotated');
    await acme.post(`/endpoints/${id}/rotate`);
    const { secret } = await rowOf('/rotated');
    await age(id, 'rotated_at', '23 hours');
    await acme.post(`/endpoints/${id}/test`);
    const during = await until(() => at('/rotated')[0]);
    await age(id, 'rotated_at', '2 hours');
    await acme.post(`/endpoints/${id}/test`);
    const after = await until(() => at('/rotated')[1]);

    expect(verify({ secret: old, ...during }).type).toBe('test');
    for (const request of [during, after]) expect(verify({ secret, ...request }).type).toBe('test');
    expect(() => verify({ secret: old, ...after })).toThrow(/signature/i);
  });

  it('pauses an endpoint that has failed for days, tells its owner once, and recovers', async () => {
    const acme = await signUp('owner@acme.test');
    const { id } = await acme.add('/down', 'invoice.created');
    statuses['/down'] = 410;
    await acme.post('/invoices', { total: 1 });
    await until(async () => (await rowOf('/down')).failing_since);
    await age(id, 'failing_since', '4 days');
    statuses['/down'] = 500;
    await Promise.all([2, 3].map((total) => acme.post('/invoices', { total })));
    await until(async () => at('/mail').length && (await acme.read('/log/')).includes('Paused by'));

    statuses['/down'] = 200;
    await acme.add('/up', 'invoice.created');
    await acme.post('/invoices', { total: 4 });
    await until(() => at('/up').length);
    expect(taken('/down')).toEqual([]);
    expect(await acme.read('/webhooks')).toContain('Paused after three days');

    await acme.post(`/endpoints/${id}/resume`);
    await until(() => taken('/down').length >= 4);
    expect(
      taken('/down')
        .map(({ data }) => data.total)
        .sort(),
    ).toEqual([1, 2, 3, 4]);
    expect(await rowOf('/down')).toMatchObject({ paused: false, failing_since: null });
    expect(at('/mail')).toMatchObject([{ data: { email: 'owner@acme.test', endpoint: id } }]);
  });

  describeBrowser('in a browser', () => {
    it('a customer adds an endpoint, reads why a test failed, and resends it', async () => {
      const browser = await launchBrowser();
      try {
        const page = await browser.newPage();
        const press = (name) => page.getByRole('button', { name, exact: true }).click();
        await page.goto(app.url);
        await page.getByLabel('Email').fill('c@acme.test');
        await press('Sign up');
        await page.getByLabel('URL').fill(`${consumers.origin}/portal`);
        await page.getByLabel('invoice.paid').check();
        await press('Add');
        statuses['/portal'] = 410;
        await press('Send a test');
        await until(async () => (await rowOf('/portal')).failing_since);

        await page.getByRole('link', { name: 'Log' }).click();
        await page.getByRole('link', { name: /^evt_/ }).click();
        const timeline = await page.getByRole('region', { name: 'Timeline' }).innerText();
        expect(timeline).toMatch(/The endpoint answered 410[^]*Out of order/);

        statuses['/portal'] = 200;
        await page.goto(app.url);
        await page.getByLabel('What failed since').fill('2020-01-01');
        await press('Resend');
        expect((await until(() => taken('/portal')[0])).id).toBe(at('/portal')[0].id);
      } finally {
        await browser.close();
      }
    }, 120_000);
  });

  it('stops by itself', async () => expect(await app.stop()).toBe(0));
});

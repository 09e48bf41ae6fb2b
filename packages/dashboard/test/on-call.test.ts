import { createReceiver, memoryStore } from '@tmailr-webhook/core';
import { tmailrWebhook } from '@tmailr-webhook/fetch';
import { SECRET, signed } from '../../../test/support/http';
import { closing, start, startDashboard } from './support';

afterEach(() => jest.restoreAllMocks());

const idsOn = ({ text }) => text.match(/(?<=<code>)e\d+(?=<)/g)?.join() ?? '';
const linkWith = ({ links }, ...parts) =>
  links.find((href) => parts.every((it) => href.includes(it)));
const tags = ({ payload }) => [payload.order];

describe('the search', () => {
  it('takes an id, a tag or text, within a time range, and says how far it looked', async () => {
    const app = await start({ tags });
    for (const [hour, body] of [
      [9, { id: 'e1', order: 'A-7' }],
      [14, { id: 'e2', type: 'paid', note: 'refund of a-7' }],
      [20, { id: 'e3', note: 'refund' }],
    ]) {
      jest.useFakeTimers({
        now: Date.UTC(2030, 0, 1, hour),
        advanceTimers: true,
        doNotFake: ['nextTick', 'setImmediate', 'setTimeout', 'clearTimeout', 'performance'],
      });
      await app.deliver(body, 'acme');
      jest.useRealTimers();
    }
    expect(idsOn(await app.get('?q=e2+'))).toBe('e2');
    expect(idsOn(await app.get('?type=paid+&tenant=+acme'))).toBe('e2');
    const byTag = await app.get('?q=A-7');
    expect(idsOn(byTag)).toBe('e1');
    expect(idsOn(await app.get(linkWith(byTag, 'in=payloads')))).toBe('e2,e1');
    const afternoon = await app.get('?q=refund&since=2030-01-01T12:00&until=2030-01-01T18:00');
    expect(idsOn(afternoon)).toBe('e2');
    expect(afternoon.words).toMatch(
      /2030-01-01 14:00:0\d UTC.*Looked in 1 event, from 2030-01-01 18:00:00 UTC, back to 2030-01-01 12:00:00 UTC\./,
    );
  });

  it('names `tags` where no payload is left to match', async () => {
    const app = await start({ keepPayloads: false });
    app.fixed = true;
    await app.deliver({ id: 'e1', order: 'A-7' });
    expect((await app.get('?q=A-7')).words).toMatch(/No text can match.*keepPayloads.*tags/);
  });
});

it('groups failures, and replays one group after giving its count', async () => {
  const app = await start();
  for (const n of [1, 2, 3])
    await app.deliver({ id: `e${n}`, type: 'paid', error: `No order ${n}000` });
  await app.deliver({ id: 'e4', type: 'paid', error: 'Card declined' });
  await app.deliver({ id: 'e5', type: ' ', error: 'Card declined' });
  app.fixed = true;
  const byType = await app.get('?by=type');
  expect(byType.words).toMatch(/paid 4 dead · Failing since .* Pause Replay 4 dead/);
  expect(byType.words).not.toContain('Replay 1 dead');
  expect((await app.get('?type=paid&change=replay-dead')).words).toContain('Replay 4 dead events?');
  expect(linkWith(await app.get('?type=paid'), 'state=dead')).toContain('type=paid');

  const byError = await app.get('?by=error');
  expect(byError.words).toMatch(/No order \d000 3 dead.*Card declined 2 dead/);
  const ask = linkWith(byError, 'change=replay-dead');
  expect((await app.get(ask)).words).toMatch(/Errors like No order 3000 To replay 3/);
  for (const slip of ['?type=+', '?q=e4']) {
    expect((await app.change(slip, 'replay-dead')).status).toBe(400);
  }
  const { headers } = await app.change(ask, 'replay-dead');
  await app.receiver.idle();
  expect(app.handled).toEqual(['e1', 'e2', 'e3']);
  expect((await app.get(headers.location)).words).toMatch(/Replayed: 3.*Card declined/);
});

it('says when there are more groups than it shows', async () => {
  const app = await start();
  for (let n = 0; n < 30; n++) await app.deliver({ id: `e${n}`, type: `t${n}` });
  expect((await app.get('?by=type')).words).not.toContain('There are more');
  await app.deliver({ id: 'last', type: 'another' });
  const { words } = await app.get('?by=type');
  expect(words).toContain('There are more than these 30.');
  expect(words.match(/Replay 1 dead/g)).toHaveLength(30);
});

it('tells an event as one timeline', async () => {
  let fixed = false;
  async function paid(_, { step }) {
    await step('receipt', () => 'r-1');
    if (!fixed) throw new Error('The ledger is closed');
  }
  const app = await start({ handlers: { paid }, retry: { delaysMs: [] } });
  await app.deliver({ id: 'e1', type: 'paid' });
  const [event] = (await app.get()).events;
  fixed = true;
  await app.change(event, 'replay');
  await app.receiver.idle();
  expect((await app.get(event)).words).toMatch(
    /Done On attempt 1 after the replay.*Replay asked for.*Attempt 1 failed.*Step receipt finished.*Received.*Attempts since the replay 1/,
  );
});

it('runs an event once for a double click on Replay', async () => {
  const app = await start({ keepPayloads: true });
  await app.deliver({ id: 'e1' });
  const [replay] = (await app.get((await app.get()).events[0])).forms;
  app.fixed = true;
  for (let click = 0; click < 2; click++) {
    await app.submit(replay);
    await app.receiver.idle();
  }
  expect(app.handled).toEqual(['e1']);
});

it.each(['q', 'id'])('does not take a search by `%s` for all dead events', async (name) => {
  const app = await start();
  await app.deliver({ id: 'e1' });
  app.fixed = true;
  expect((await app.change(`?${name}=e2`, 'replay-dead')).status).toBe(400);
  expect((await app.receiver.log.get('e1')).state).toBe('dead');
});

it('does not discard an event that has succeeded since the question was asked', async () => {
  const app = await start();
  await app.deliver({ id: 'e1' });
  const [discard] = (await app.get(`${(await app.get()).events[0]}&change=discard`)).forms;
  app.fixed = true;
  await app.receiver.log.replay('e1');
  await app.receiver.idle();
  const { headers } = await app.submit(discard);
  expect((await app.get(headers.location)).words).toMatch(/Not discarded.* e1 Done/);
});

it('says what becomes of failures and replays in route mode', async () => {
  const receiver = closing(
    createReceiver({ secret: SECRET, store: memoryStore(), keepPayloads: true, logger: false }),
  );
  const route = tmailrWebhook({
    receiver,
    route: ({ id }) => new Response(null, { status: id === 'e1' ? 200 : 500 }),
  });
  for (const id of ['e1', 'e2'])
    await route(new Request('http://localhost', { method: 'POST', ...signed({ id }) }));
  await receiver.idle();
  const app = await startDashboard({ receiver });
  const { words, events } = await app.get();
  expect(words).toMatch(/Route failed 1.*the event is not kept/);
  expect(words).toContain('Only routes serve this name');
  const pages = [events[0], `${events[0]}&change=rerun`, '?state=done', '?type=paid', '?by=type'];
  for (const { links, forms } of await Promise.all(pages.map(app.get))) {
    expect([...links, ...forms].join()).not.toMatch(/change=(rerun|replay|pause)/);
  }
  for (const refused of [app.change(events[0], 'rerun'), app.change('?state=done', 'replay-all')]) {
    expect(await refused).toMatchObject({
      status: 400,
      words: expect.stringContaining('needs a worker'),
    });
  }
  expect(await receiver.log.counts()).toMatchObject({ done: 1, pending: 0 });
});

describe('what authorize grants', () => {
  async function threeTenants(count = 1) {
    const authorize = ({ headers }) => JSON.parse(headers['x-tenant'] ?? 'true');
    const app = await start({ tags }, { authorize });
    for (let n = 0; n < 3 * count; n++)
      await app.deliver({ id: `e${n}`, type: 'paid', order: 'A' }, 'abc'[n % 3]);
    return Object.assign(app, { with: (access) => app.as(JSON.stringify(access)) });
  }

  it('shows several tenants as one log', async () => {
    const app = await threeTenants(30);
    const both = app.with({ tenants: ['a', 'b'] });
    const theirs = Array.from({ length: 90 }, (_, n) => 89 - n).filter((n) => n % 3 < 2);
    for (const query of ['?', '?q=A', '?q=paid']) {
      const first = await both.get(query);
      const second = await both.get(linkWith(first, 'cursor='));
      expect(`${idsOn(first)},${idsOn(second)}`).toBe(theirs.map((n) => `e${n}`).join());
    }
    expect((await both.get()).words).toMatch(/Dead 60 .*Accepted 60 /);
    expect((await both.get('?by=type')).words).toContain('paid 60 dead');
    expect((await both.get('?tenant=b')).words).toContain('Dead 30 ');
    app.fixed = true;
    expect((await both.change('?tenant=c', 'replay-dead')).status).toBe(403);
    await both.change('?', 'replay-dead');
    await app.receiver.idle();
    expect(await app.receiver.log.groups({ by: 'tenant' })).toMatchObject([{ key: 'c', dead: 30 }]);
  });

  it.each([
    [{ tenant: 'a' }, 'replay replay-dead run-now'],
    [{ tenant: 'a', can: ['discard'] }, 'discard'],
    [{ tenants: ['a'], can: ['replay'] }, 'replay replay-dead run-now'],
    [{ tenant: 'a', can: ['redact', 'pause'] }, 'redact redact-all pause'],
    [{ tenant: 'a', can: 'replay' }, ''],
    [{ tenant: 'a', can: null }, ''],
    [{ can: [] }, ''],
  ])('lets %j do only: %s', async (access, allowed) => {
    const app = await threeTenants();
    const viewer = app.with(access);
    const [event] = (await viewer.get()).events;
    const pages = await Promise.all([event, '?tag=A&state=pending', '?by=type'].map(viewer.get));
    const offered =
      pages
        .flatMap(({ links, forms }) => [...links, ...forms])
        .join()
        .match(/(?<=change=)[\w-]+/g) ?? [];
    expect(allowed.split(' ')).toEqual(expect.arrayContaining(offered));
    const done = [];
    for (const change of [
      'replay',
      'replay-dead',
      'run-now',
      'redact',
      'redact-all',
      'pause',
      'discard',
    ]) {
      const { status } = await viewer.change(`${event}&tag=A`, change);
      await app.receiver.idle();
      if (status !== 403) done.push(change);
    }
    expect(done.join(' ')).toBe(allowed);
    const untouched = { state: 'dead', redacted: false, replays: [] };
    expect(await app.receiver.log.get('e1', { tenant: 'b' })).toMatchObject(untouched);
  });

  it("lets a tenant lift its own pause, and never an operator's or another's", async () => {
    const app = await threeTenants();
    const [a, b] = ['a', 'b'].map((tenant) => app.with({ tenant, can: ['pause'] }));
    await app.change('?tenant=a', 'pause');
    await a.change('?', 'pause');
    await b.change('?', 'pause');
    const { forms: resumes } = await app.get();
    expect(resumes).toHaveLength(3);
    const [event] = (await a.get()).events;
    for (const query of ['', '?by=type', event, `${event}&change=pause`]) {
      expect((await a.get(query)).words.match(/Paused.*? for \w/g)).toHaveLength(2);
    }
    for (const resume of resumes) await a.submit(resume);
    const left = (await app.receiver.log.paused()).map(({ tenant, by }) => `${tenant} ${by}`);
    expect(left.sort()).toEqual(['a undefined', 'b tenant']);
  });
});

describe("a type that reads as a handler's key", () => {
  it('is refused as a filter, yet its events are still grouped', async () => {
    const app = await start();
    await app.deliver({ id: 'e1', type: 'invoice.*' });
    const [filtered, grouped] = [await app.get('?type=invoice.*'), await app.get('?by=type')];
    expect([filtered.status, grouped.status]).toEqual([400, 200]);
    expect(filtered.words).toContain('not a pattern');
    expect(grouped.words).toContain('invoice.* 1 dead');
  });

  it('is not paused on GitHub, and does not spoil a search of the other tabs', async () => {
    const [shop, github] = [await start(), await start({ scheme: 'github' })];
    const refused = await github.change('?type=issues.opened', 'pause');
    expect([refused.status, await github.receiver.log.paused()]).toEqual([400, []]);
    expect(refused.words).toContain("Give 'issues'");

    await shop.deliver({ id: 'e1', type: 'invoice.paid' });
    const { get } = await startDashboard({ shop: shop.receiver, github: github.receiver });
    const found = await get('?q=e1&type=invoice.paid');
    expect(idsOn(found)).toBe('e1');
    expect(found.words).not.toContain('Not searched');
  });
});

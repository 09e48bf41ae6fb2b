// Each source, through its vendor's real client, against a stand-in on loopback.
import { Paddle } from '@paddle/paddle-node-sdk';
import { githubDeliveries, paddleNotifications, stripeEvents } from '@tmailr-webhook/catch-up';
import { createReceiver, hmacScheme, memoryStore } from '@tmailr-webhook/core';
import { buildSync } from 'esbuild';
import Stripe from 'stripe';
import { closing } from '../../../test/support/cleanup';
import { post, recordingLogger, SECRET, signed } from '../../../test/support/http';
import { listening } from '../../../test/support/receiver';
import { until } from '../../../test/support/wait';
import * as standIns from './stand-ins';

const MINUTE = 60_000;
const KEY = 'key_that_must_stay_secret';
const ago = (minutes) => Date.now() - minutes * MINUTE;
const since = (minutes) => ({ since: new Date(ago(minutes)) });

/** Ids that do not sort by time, `gapMs` apart from two hours ago. */
const many = (count, type, gapMs = 1000, from = ago(120)) =>
  Array.from({ length: count }, (_, n) => ({
    id: `e${(n * 7919) % 10007}`,
    type,
    at: from + n * gapMs,
  }));

// Octokit is only an ES module, which jest cannot load.
const { Octokit } = (() => {
  const options = { entryPoints: ['@octokit/core'], bundle: true, platform: 'node', write: false };
  const module = {};
  new Function('module', 'require', buildSync(options).outputFiles[0].text)(module, require);
  return module.exports;
})();

async function app(scheme, catchUp, keys = ['*']) {
  const [ran, logger] = [[], recordingLogger()];
  const handlers = Object.fromEntries(keys.map((key) => [key, (event) => ran.push(event)]));
  const shared = { scheme, catchUp, handlers, store: memoryStore() };
  const started = await listening({ ...shared, logger, orderBy: () => 'one' });
  await until(async () => (await started.log.catchUpStatus()).sweep);
  const ids = () => started.receiver.idle().then(() => ran.map(({ id }) => id));
  const alerts = () => logger.lines.filter(({ kind }) => kind === 'catch_up');
  return { ...started, shared, ran, ids, logger, alerts };
}

async function stripe(sent, settings, keys) {
  const api = await closing(standIns.stripeStandIn(sent, settings));
  const options = { host: '127.0.0.1', port: api.port, protocol: 'http', maxNetworkRetries: 0 };
  const client = new Stripe(KEY, { ...options, telemetry: false });
  return { api, ...(await app('stripe', stripeEvents(client, { endpoint: 'we_1' }), keys)) };
}

async function github(sent, hook = standIns.HOOK, events, keys) {
  const api = await closing(standIns.githubStandIn(sent, hook, events));
  const client = new Octokit({ auth: KEY, baseUrl: api.origin });
  return { api, ...(await app('github', githubDeliveries(client, { hook }), keys)) };
}

async function paddle(sent, active) {
  const api = await closing(standIns.paddleStandIn(sent, active));
  const client = new Paddle(KEY, { environment: api.origin, logLevel: 'none' });
  return {
    api,
    ...(await app('paddle', paddleNotifications(client, { destination: 'ntfset_1' }))),
  };
}

const isList = ({ pathname }) => /(events|deliveries|notifications)$/.test(pathname);

describe.each([
  ['Stripe', stripe, 'invoice.paid', { error: { type: 'rate_limit_error', message: KEY } }],
  ['GitHub', github, 'issues', { message: KEY }],
  ['Paddle', paddle, 'customer.created', { error: { code: 'too_many_requests', detail: KEY } }],
])('%s', (_, start, type, limited) => {
  it('runs every missed event once, oldest first, over many pages', async () => {
    const sent = many(1150, type);
    const outside = [
      { id: 'early', type, at: ago(200) },
      { id: 'recent', type, at: ago(1) },
    ];
    const { receiver, ids, log } = await start([outside[0], ...sent, outside[1]]);
    expect(await receiver.catchUp(since(150))).toEqual({ found: 1150, missed: 1150 });
    expect(await receiver.catchUp(since(150))).toEqual({ found: 1150, missed: 0 });
    expect(await ids()).toEqual(sent.map(({ id }) => id));
    expect(await log.get(sent[0].id)).toMatchObject({ type, origin: 'fetched' });
  }, 120_000);

  it('waits out a short 429, and makes no request during a long one', async () => {
    const { api, receiver } = await start(many(3, type));
    const waits = ['0', '0'];
    api.hooks.refuse = (url) =>
      isList(url) && waits.length > 0
        ? { status: 429, headers: { 'retry-after': waits.shift() }, body: limited }
        : undefined;
    expect(await receiver.catchUp(since(150))).toEqual({ found: 3, missed: 3 });

    waits.push('3600');
    await expect(receiver.catchUp(since(150))).rejects.toMatchObject({ delayMs: 3_600_000 });
    api.requests.length = 0;
    await expect(receiver.catchUp(since(150))).rejects.toThrow('asked not to be called');
    expect(api.requests).toEqual([]);
  });

  it('obeys a short 429 that outlasts the process that got it', async () => {
    const { api, receiver, shared } = await start([]);
    api.hooks.refuse = () => ({ status: 429, headers: { 'retry-after': '50' }, body: limited });
    const sweeping = receiver.catchUp(since(150)).catch(({ code }) => code);
    const { values } = shared.store;
    await until(async () => {
      const read = await values.read(shared.scheme, 'catch-up', ['state']);
      return read.values.get('state').includes('notBefore');
    });
    await receiver.close();
    expect(await sweeping).toBe('shutting_down');
    const next = await listening({ ...shared, resident: false });
    await expect(next.receiver.catchUp(since(150))).rejects.toThrow('asked not to be called');
  });

  it('fails, and does not loop, where the provider takes no notice of the cursor', async () => {
    const { api, receiver } = await start(many(450, type));
    api.hooks.refuse = ({ searchParams }) => {
      for (const name of ['ending_before', 'cursor', 'after']) searchParams.delete(name);
    };
    await expect(receiver.catchUp(since(150))).rejects.toMatchObject({
      code: 'catch_up_failed',
      message: expect.stringContaining('does not advance'),
    });
  });

  it("is refused by another provider's receiver, and not by one whose provider is unknown", async () => {
    const { catchUp, scheme: own } = (await start([])).shared;
    const receiverOn = (scheme) =>
      closing(createReceiver({ scheme, catchUp, secret: SECRET, store: memoryStore() }));
    for (const scheme of [undefined, 'shopify']) {
      expect(() => receiverOn(scheme)).toThrow(`Set \`scheme: '${own}'\``);
    }
    for (const scheme of ['token', hmacScheme({ name: 'shopify' })]) {
      expect(() => receiverOn(scheme)).not.toThrow();
    }
  });

  it('says why the provider refused, without the key', async () => {
    const { api, receiver, log, logger } = await start([]);
    const body = { message: KEY, error: { code: 'bad_key', message: KEY, detail: KEY } };
    api.hooks.refuse = () => ({ status: 401, body });
    const error = await receiver.catchUp(since(10)).catch((error) => error);
    const { sweep } = await log.catchUpStatus();
    expect([error.code, sweep.error]).toEqual([
      'catch_up_failed',
      expect.stringMatching(/401|bad_key/),
    ]);
    expect(JSON.stringify([error.stack, error.cause, sweep]) + logger.text()).not.toContain(KEY);
  });
});

describe('Stripe', () => {
  it.each([
    ['spread over an hour', 7000],
    ['all in one second', 0],
  ])('reads a page for each hundred events %s, and a few more', async (_, gapMs) => {
    const sent = many(500, 'invoice.paid', gapMs);
    const { api, receiver, ids } = await stripe(sent);
    api.requests.length = 0;
    await receiver.catchUp(since(150));
    expect(await ids()).toEqual(sent.map(({ id }) => id));
    expect(api.requests.length).toBeLessThan(25);
  });

  it.each(['starting_after', 'created[lt]'])(
    'fails in its search for the oldest event, if %s has no effect',
    async (name) => {
      const { api, receiver } = await stripe(
        many(250, 'invoice.paid', name === 'created[lt]' ? 1000 : 0),
      );
      api.hooks.refuse = ({ searchParams }) => searchParams.set(name, `${Date.now()}`);
      await expect(receiver.catchUp(since(150))).rejects.toThrow('does not advance');
    },
  );

  it.each([0, 25])('takes only what the endpoint is sent, with %i other types', async (others) => {
    const enabled = ['invoice.paid', ...Array.from({ length: others }, (_, n) => `type.${n}`)];
    const sent = [
      { id: 'before', type: 'invoice.paid', at: ago(100) },
      { id: 'wanted', type: 'invoice.paid', at: ago(20) },
      { id: 'other', type: 'charge.failed', at: ago(10) },
    ];
    const created = Math.floor(ago(50) / 1000);
    const { receiver, ids } = await stripe(sent, { enabled_events: enabled, created });
    await receiver.catchUp(since(150));
    expect(await ids()).toEqual(['wanted']);
  });

  it('keeps another API version as dead, until a delivered copy takes its place', async () => {
    const event = { id: 'evt_1', type: 'invoice.paid', at: ago(10) };
    const { receiver, log, ids, origin, ran } = await stripe([{ ...event, version: '2020-08-27' }]);
    await receiver.catchUp(since(20));
    const { state, history } = await log.get('evt_1');
    expect([state, history[0].error]).toEqual(['dead', expect.stringContaining('2020-08-27')]);
    expect([await log.replayDead(), await ids()]).toEqual([0, []]);

    const deliver = () => post(origin, signed(standIns.stripeEvent(event), { scheme: 'stripe' }));
    expect([(await deliver()).said, (await deliver()).said]).toEqual([
      '200 accepted',
      '200 duplicate',
    ]);
    expect([await ids(), ran[0].payload.api_version]).toEqual([['evt_1'], standIns.VERSION]);
  });

  it('takes any version for an endpoint that has none', async () => {
    const sent = [{ id: 'evt_1', type: 'invoice.paid', at: ago(10), version: '2020-08-27' }];
    const { receiver, ids } = await stripe(sent, { api_version: null });
    await receiver.catchUp(since(20));
    expect(await ids()).toEqual(['evt_1']);
  });

  it('alerts on a disabled endpoint, and on a handler that is sent nothing', async () => {
    const settings = { status: 'disabled', enabled_events: ['invoice.paid'] };
    const { logger } = await stripe([], settings, ['invoice.*', 'charge.failed']);
    expect(logger.text()).toContain('has disabled this endpoint');
    expect(logger.text()).toContain('does not send this endpoint charge.failed, which');
  });

  it('refuses connected accounts and thin events', async () => {
    const { receiver } = await stripe([], { application: 'ca_1' });
    await expect(receiver.catchUp()).rejects.toThrow('connected accounts');
    expect(() => stripeEvents(new Stripe(KEY), { endpoint: 'ed_1' })).toThrow('thin events');
  });
});

describe('GitHub', () => {
  it.each([standIns.HOOK, '/orgs/acme/hooks/3', '/app/hook'])(
    'fetches one payload from %s for each event that is missing, which is no conflict',
    async (hook) => {
      const sent = ['had', 'lost', 'lost', 'lost'].map((id, n) => ({
        id,
        type: 'issues',
        at: ago(20 - n),
      }));
      const { api, receiver, origin, ids, log, ran } = await github(
        sent,
        hook,
        ['*'],
        ['issues.opened'],
      );
      const deliver = async (id) => {
        const body = '{ "action": "opened" }';
        return (await post(origin, signed(body, { scheme: 'github', id, type: 'issues' }))).said;
      };
      await deliver('had');
      expect(await receiver.catchUp(since(30))).toEqual({ found: 2, missed: 1 });
      expect(await deliver('lost')).toBe('200 duplicate');
      expect([await ids(), ran[1].payload.about]).toEqual([['had', 'lost'], 'lost']);
      expect((await log.counts()).dead).toBe(0);
      const fetched = api.requests
        .map(({ pathname }) => pathname)
        .filter((it) => /ies\/\d/.test(it));
      expect(fetched).toEqual([`${hook}/deliveries/3804004623172239367`]);
    },
  );

  it('alerts on a period that is no longer listed, and on a handler that is sent nothing', async () => {
    const { receiver, logger } = await github([], undefined, ['issues'], ['issues.opened', 'push']);
    await receiver.catchUp(since(4 * 24 * 60));
    expect(logger.text()).toContain('no longer lists them');
    expect(logger.text()).toContain('does not send this endpoint push, which');
  });
});

it('gives a Paddle payload as a delivery has it, and alerts on an inactive destination', async () => {
  const sent = { id: 'evt_1', type: 'customer.created', at: ago(10) };
  const { receiver, ids, ran, origin, alerts } = await paddle([sent], false);
  await receiver.catchUp(since(20));
  const payload = standIns.paddlePayload(sent);
  expect((await post(origin, signed(payload, { scheme: 'paddle' }))).said).toBe('200 duplicate');
  expect([await ids(), ran[0].payload]).toEqual([['evt_1'], payload]);
  expect(alerts()).not.toEqual([]);
});

it.each([
  [() => stripeEvents(KEY, { endpoint: 'we_1' }), '`stripe` must be a client'],
  [() => stripeEvents(new Stripe(KEY), { endpont: 'we_1' }), 'The nearest is `endpoint`'],
  [() => stripeEvents(new Stripe(KEY), { endpoint: undefined }), '`endpoint` must be'],
  [() => githubDeliveries(new Octokit(), { hook: '//example.com/hooks/1' }), '`hook` must be'],
  [() => paddleNotifications(new Paddle(KEY)), '`options` must be'],
])('refuses a slip in its options: %#', (make, fix) => {
  expect(make).toThrow(fix);
});

import { memoryStore } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import { tmailrWebhook } from '@tmailr-webhook/express';
import express from 'express';
import {
  delivery,
  NAMES,
  newKeys,
  NOW,
  SAMPLES,
  sha256,
} from '../packages/core/test/schemes/senders';
import { FRAMEWORKS } from './support/frameworks';
import { post, recordingLogger, serve } from './support/http';

const PUBLIC_URL = 'https://app.example/hooks';
const QUERY = '?line=1';

const ACKNOWLEDGEMENTS = { slack: '200 ', twilio: '200 <Response/>', discord: '204 ' };

const optionsFor = (scheme) => ({
  scheme,
  secret: delivery(scheme).secret,
  now: NOW,
  logger: false as const,
  ...(SCHEMES[scheme].requires?.includes('url') && { url: PUBLIC_URL }),
  ...(scheme === 'meta' && { verifyToken: 'chosen-token' }),
});

const closers: (() => unknown)[] = [];
afterEach(() => Promise.all(closers.splice(0).map((close) => close())));

describe.each(FRAMEWORKS)('$name', (framework) => {
  /** An app for one scheme. `handled()` gives the events that reached its route or handler. */
  async function start(scheme, mode, options = {}) {
    const events: Record<string, unknown>[] = [];
    const record = (event) => void events.push(event);
    const background = mode === 'background' ? record : undefined;
    const app = await framework.start(
      { ...optionsFor(scheme), background, ...options },
      ({ event }) => {
        if (event) record(event);
        return 200;
      },
    );
    closers.push(app.close);
    const send = ({ headers, body }) => post(app.url + QUERY, { headers, body });
    return {
      url: app.url,
      send,
      deliver: (changes = {}) => send(delivery(scheme, changes)),
      handled: () => app.receiver.idle().then(() => events),
    };
  }

  describe.each(['route', 'background'])('in %s mode', (mode) => {
    test.each(NAMES)('%s is handled once, and a forgery never', async (scheme) => {
      const app = await start(scheme, mode);
      const request = delivery(scheme);
      const forged = await app.deliver({ secret: newKeys(scheme).signWith });
      const unsigned = await app.send({ headers: {}, body: '{}' });
      expect([forged.said, unsigned.said]).toEqual([
        '401 signature_mismatch',
        '401 missing_signature',
      ]);

      const first = mode === 'route' ? '200 route' : (ACKNOWLEDGEMENTS[scheme] ?? '200 accepted');
      expect((await app.send(request)).said).toBe(first);
      expect((await app.send(request)).said).toBe(ACKNOWLEDGEMENTS[scheme] ?? '200 duplicate');

      const { id = sha256(request.body), type, body, item } = SAMPLES[scheme];
      const expected = item && mode === 'background' ? item : { id, type, payload: body };
      expect(await app.handled()).toMatchObject([expected]);
    });

    test("Slack's handshake and certificate probe are answered, and are no events", async () => {
      const app = await start('slack', mode);
      const body = { type: 'url_verification', challenge: 'c<1>' };
      expect(await app.deliver({ body })).toMatchObject({
        status: 200,
        json: { challenge: 'c<1>' },
      });
      expect((await app.send({ headers: {}, body: JSON.stringify(body) })).status).toBe(401);
      expect((await app.send({ headers: {}, body: 'token=x&ssl_check=1' })).said).toBe('200 ');
      expect((await app.deliver({ body: 'ssl_check=1' })).said).toBe('200 ');
      expect((await app.send({ headers: {}, body: 'command=/go' })).status).toBe(401);
      expect(await app.handled()).toEqual([]);
    });

    test("Discord's two pings are answered if they are signed", async () => {
      const app = await start('discord', mode);
      const secret = newKeys('discord').signWith;
      expect((await app.deliver({ body: { type: 0 } })).said).toBe('204 ');
      expect((await app.deliver({ body: { id: '1', type: 1 } })).said).toBe('200 {"type":1}');
      expect((await app.deliver({ body: { id: '1', type: 1 }, secret })).status).toBe(401);
      expect(await app.handled()).toEqual([]);
    });

    test("Meta's handshake needs the verify token", async () => {
      const app = await start('meta', mode);
      const ask = (token) =>
        post(`${app.url}?hub.mode=subscribe&hub.challenge=%3Cb%3E7${token}`, { method: 'GET' });
      expect(await ask('&hub.verify_token=chosen-token')).toMatchObject({
        said: '200 <b>7',
        headers: { 'content-type': expect.stringMatching(/^text\/plain/) },
      });
      for (const token of ['', '&hub.verify_token=', '&hub.verify_token=chosen-token2']) {
        expect((await ask(token)).status).toBe(403);
      }
      expect(await app.handled()).toEqual([]);
    });

    test.each([
      ['github', 'payload=%7B%22a%22%3A1%7D', '{"a":1}'],
      ['slack', 'command=%2Fgo&__proto__=x', '{"command":"/go","__proto__":"x"}'],
      ['twilio', 'constructor=1&constructor=2', '{"constructor":["1","2"]}'],
    ])('a %s form gives its payload', async (scheme, body, payload) => {
      const app = await start(scheme, mode);
      await app.deliver({ body });
      const events = await app.handled();
      expect(events.map((event) => [JSON.stringify(event.payload), String(event.rawBody)])).toEqual(
        [[payload, body]],
      );
    });
  });

  test('Meta without a verifyToken refuses every handshake', async () => {
    const app = await start('meta', 'route', { verifyToken: undefined });
    const answer = await post(`${app.url}?hub.mode=subscribe&hub.verify_token=`, { method: 'GET' });
    expect(answer.status).toBe(403);
  });

  test('a Discord interaction gets the reply of its route', async () => {
    const app = await start('discord', 'route');
    expect((await app.deliver({ body: { id: 'i_1', type: 2 } })).said).toBe('200 route');
  });

  test('Twilio is answered in XML, and its url may be a function', async () => {
    const app = await start('twilio', 'background', { url: () => PUBLIC_URL + QUERY });
    expect(await app.deliver()).toMatchObject({
      said: '200 <Response/>',
      headers: { 'content-type': expect.stringMatching(/^text\/xml/) },
    });
  });

  test('a SendGrid retry that regroups its items runs each once', async () => {
    const app = await start('sendgrid', 'background');
    for (const ids of ['ab', 'bcc', 'ca', '']) {
      const body = [...ids].map((id) => ({ sg_event_id: id, event: 'open' }));
      expect((await app.deliver({ body })).status).toBe(200);
    }
    expect((await app.handled()).map(({ id }) => id).sort()).toEqual(['a', 'b', 'c']);
  });

  test("Mailgun's signature on another event is a duplicate", async () => {
    const app = await start('mailgun', 'background');
    const { headers, body } = delivery('mailgun');
    await app.send({ headers, body });
    const altered = String(body).replace('opened', 'failed');
    expect((await app.send({ headers, body: altered })).said).toBe('200 duplicate');
    expect(await app.handled()).toMatchObject([{ type: 'opened' }]);
  });

  test('the likely cause of a refusal is in the log and not in the answer', async () => {
    const logger = recordingLogger();
    const app = await start('tmailr', 'route', { logger });
    const answer = await app.send(delivery('stripe'));
    expect(logger.text()).toContain("scheme: 'stripe'");
    expect(answer.text).not.toContain('stripe');
  });
});

test('two schemes share one app and one store without mixing ids', async () => {
  const store = memoryStore();
  const app = express();
  const handled: string[] = [];
  const receivers = ['tmailr', 'stripe'].map((scheme) => {
    const webhook = tmailrWebhook({ ...optionsFor(scheme), store });
    app.post(
      `/${scheme}`,
      webhook.background(({ id }) => handled.push(`${scheme} ${id}`)),
    );
    return webhook.receiver;
  });
  const server = await serve(app);
  closers.push(server.close, ...receivers.map((receiver) => () => receiver.close()));
  const said = async (path, scheme) => {
    const { headers, body } = delivery(scheme);
    return (await post(`${server.origin}/${path}`, { headers, body })).said;
  };

  expect(await said('tmailr', 'tmailr')).toBe('200 accepted');
  expect(await said('stripe', 'stripe')).toBe('200 accepted');
  expect(await said('stripe', 'stripe')).toBe('200 duplicate');
  expect(await said('stripe', 'tmailr')).toBe('401 missing_signature');
  await Promise.all(receivers.map((receiver) => receiver.idle()));
  expect(handled.sort()).toEqual(['stripe e_1', 'tmailr e_1']);
});

test.each([
  [{ scheme: 'twilio', secret: 'token' }, 'url'],
  [{ scheme: 'discord', secret: 'a bot token' }, '64 hex digits'],
  [{ scheme: 'sendgrid', secret: 'an API key' }, 'P-256'],
  [{ scheme: 'standardWebhooks', secret: 'not base64!' }, 'whsec_'],
])('%j is refused at start-up', (options, fix) => {
  expect(() => tmailrWebhook(options as never)).toThrow(
    expect.objectContaining({ code: 'invalid_options', message: expect.stringContaining(fix) }),
  );
});

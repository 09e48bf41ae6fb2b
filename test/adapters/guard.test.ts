import { inspect } from 'node:util';
import { createReceiver, WebhookError } from '@tmailr-webhook/core';
import { closing } from '../support/cleanup';
import { FRAMEWORKS } from '../support/frameworks';
import { post, recordingLogger, SECRET, signed } from '../support/http';

const NOW = 1_800_000_000_000;

describe.each(FRAMEWORKS)('$name: the guard', ({ name, start }) => {
  let seen;
  const app = (options) => {
    seen = [];
    return closing(start(options, (request) => void seen.push(request)));
  };

  it('hands over the event, without its signature or credentials', async () => {
    const { url, receiver } = await app({ now: NOW });
    const { headers, body } = signed(
      { event_id: 'e1', id: 'other', type: 'a.b' },
      { now: NOW - 2000 },
    );
    const extra = { authorization: 'Basic abc', cookie: 'a=b', 'X-Trace': 'on' };
    await post(url, { headers: { ...headers, ...extra }, body });

    const [{ event, request }] = seen;
    expect(event).toEqual({
      id: 'e1',
      type: 'a.b',
      payload: { event_id: 'e1', id: 'other', type: 'a.b' },
      rawBody: body,
      headers: expect.objectContaining({ 'x-trace': 'on' }),
      signedAt: new Date(NOW - 2000),
      receivedAt: expect.any(Date),
    });
    expect(Object.keys(event.headers).join()).not.toMatch(/signature|authorization|cookie/);
    expect(receiver.event(request)).toBe(event);
    expect(() => closing(createReceiver({ secret: SECRET })).event(request)).toThrow(
      expect.objectContaining({ code: 'not_verified', constructor: WebhookError }),
    );
  });

  it('refuses each kind of bad signature, and tells no secret', async () => {
    const logger = recordingLogger();
    const { url, receiver } = await app({ now: NOW, logger });
    const good = signed({ id: 'a' }, { now: NOW });
    const withHeader = (value) => ({ body: good.body, headers: { 'x-tmailr-signature': value } });
    const answers = [
      await post(url, { body: good.body }),
      await post(url, withHeader('nonsense')),
      await post(url, withHeader(`t=${NOW / 1000},v1=abc`)),
      await post(url, withHeader(`t=${NOW / 1000},v1=${'é'.repeat(64)}`)),
      await post(url, { ...good, body: '{"id":"b"}' }),
      await post(url, signed({ id: 'a' }, { now: NOW, secret: 'another' })),
      await post(url, signed({ id: 'a' }, { now: NOW - 301_000 })),
      await post(url, signed({ id: 'a' }, { now: NOW + 301_000 })),
    ];
    expect(answers.map(({ said }) => said)).toEqual([
      '401 missing_signature',
      '401 malformed_signature',
      ...Array(4).fill('401 signature_mismatch'),
      '401 timestamp_too_old',
      '401 timestamp_too_new',
    ]);
    expect(seen).toEqual([]);
    expect(Object.keys(answers[6].json)).toEqual(['error', 'message']);
    expect(logger.lines.find(({ code }) => code === 'timestamp_too_old').hint).toContain('301');

    const expected = good.headers['x-tmailr-signature'].slice(-64);
    const shown =
      JSON.stringify(answers) + logger.text() + inspect(receiver, { depth: 10, showHidden: true });
    expect(shown).not.toContain(SECRET);
    expect(shown).not.toContain(expected);
  });

  it.each(['POST', 'PUT', 'PATCH', 'DELETE'])('guards %s, even with no body', async (method) => {
    const { url } = await app();
    expect((await post(url, { method })).said).toBe('401 missing_signature');
  });

  it.each(['GET', 'HEAD', 'OPTIONS'])(
    'lets %s through with no event, unless it has a body',
    async (method) => {
      const { url } = await app();
      expect((await post(url, { method, body: '{}' })).status).toBe(401);
      const { status } = await post(url, { method });
      // A fetch handler has no next route.
      if (name === 'fetch') expect([status, seen]).toEqual([405, []]);
      else expect([status, seen[0].event]).toEqual([200, undefined]);
    },
  );

  it('takes every secret of a rotation', async () => {
    const { url } = await app({ secret: ['new\n', Buffer.from('old')] });
    expect((await post(url, signed({ id: 'a' }, { secret: 'old' }))).said).toBe('200 route');
    expect((await post(url, signed({ id: 'b' }, { secret: 'new' }))).said).toBe('200 route');
    expect((await post(url, signed({ id: 'c' }, { secret: 'older' }))).status).toBe(401);
  });

  it('asks a resolver for the secret, and scopes ids by its tenant', async () => {
    const asked = [];
    const { url } = await app({
      storeTimeoutMs: 300,
      async secret(request) {
        asked.push(request);
        const tenant = request.headers['x-tenant'];
        if (tenant === 'broken') throw new Error('vault is down');
        if (tenant === 'hanging') await new Promise(() => {});
        if (tenant === 'empty') return ' ';
        if (tenant === 'unset') return { tenant, secret: undefined };
        return tenant === 'unknown' ? undefined : { tenant, secret: `key-${tenant}` };
      },
    });
    const from = (tenant, secret = `key-${tenant}`) => {
      const { headers, body } = signed({ id: 'same' }, { secret });
      return post(`${url}?x=1`, { headers: { ...headers, 'x-tenant': tenant }, body });
    };

    expect((await from('a')).said).toBe('200 route');
    expect((await from('b')).said).toBe('200 route');
    expect((await from('a')).said).toBe('200 duplicate');
    expect(seen.map(({ event }) => event.tenant)).toEqual(['a', 'b']);
    expect(asked[0].url).toBe('/webhooks?x=1');
    expect(asked[0].raw).toBe(seen[0].request);

    const wrongSecret = await from('a', 'key-b');
    expect(wrongSecret.said).toBe('401 signature_mismatch');
    expect((await from('unknown')).json).toEqual(wrongSecret.json);
    expect((await from('unset')).json).toEqual(wrongSecret.json);
    for (const tenant of ['broken', 'hanging', 'empty', '']) {
      const { said, headers, text } = await from(tenant);
      expect([said, headers['retry-after']]).toEqual(['503 secret_unavailable', '5']);
      expect(text).not.toContain('vault');
    }
  });

  it('uses a receiver that is given to it', async () => {
    const receiver = createReceiver({ secret: SECRET });
    const started = await app({ receiver });
    expect(started.receiver).toBe(receiver);
    expect((await post(started.url, signed({ id: 'a' }))).said).toBe('200 route');
    await expect(start({ receiver, secret: 'x' })).rejects.toMatchObject({
      code: 'invalid_options',
    });
  });
});

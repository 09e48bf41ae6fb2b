import { setImmediate as nextTurn } from 'node:timers/promises';
import zlib from 'node:zlib';
import { closing } from '../support/cleanup';
import { FRAMEWORKS } from '../support/frameworks';
import { open, post, recordingLogger, signed } from '../support/http';
import { gate, until } from '../support/wait';

const payload = { id: 'evt_1', type: 'message.received', subject: 'Grüße 🎉' };
const json = JSON.stringify(payload);
const encoded = (encoding, bytes, body) => ({
  headers: { ...signed(body).headers, 'content-encoding': encoding },
  body: bytes,
});

describe.each(FRAMEWORKS)('$name: the body', ({ start }) => {
  let seen;
  const app = (options) => {
    seen = [];
    return closing(start(options, (request) => void seen.push(request)));
  };

  it.each([
    undefined,
    'text/plain',
    'application/x-www-form-urlencoded',
    'application/vnd.tmailr+json',
    'application/json; charset=utf-16',
    'multipart/form-data',
    'no media type',
  ])('is JSON under Content-Type %s', async (type) => {
    const { url } = await app();
    const { headers, body } = signed(json);
    delete headers['content-type'];
    if (type) headers['content-type'] = type;
    expect((await post(url, { headers, body })).said).toBe('200 route');
    expect(seen[0].event.payload).toEqual(payload);
    expect(seen[0].body).toEqual(payload);
    expect(seen[0].event.headers['content-type']).toBe(type);
  });

  it.each([
    ['pretty-printing', JSON.stringify(payload, null, 2)],
    ['CRLF', JSON.stringify(payload, null, 2).replaceAll('\n', '\r\n')],
    ['a trailing newline', `${json}\n`],
    ['a byte order mark', `\uFEFF${json}`],
  ])('verifies with %s, and keeps the bytes', async (_, text) => {
    const { url } = await app();
    expect((await post(url, signed(text))).said).toBe('200 route');
    expect(seen[0].event.payload).toEqual(payload);
    expect(seen[0].event.rawBody).toEqual(Buffer.from(text));
  });

  it('verifies when chunks split its characters', async () => {
    const { url } = await app();
    const { headers, body } = signed(json);
    const { request, answer } = open(url, { headers });
    for (const byte of body) {
      request.write(Buffer.of(byte));
      await nextTurn();
    }
    request.end();
    expect((await answer).said).toBe('200 route');
    expect(seen[0].event.payload).toEqual(payload);
  });

  it.each([
    ['gzip', zlib.gzipSync],
    ['GZIP', zlib.gzipSync],
    ['deflate', zlib.deflateSync],
    ['br', zlib.brotliCompressSync],
    ['identity', Buffer.from],
    ['UTF-8', Buffer.from],
    ['ISO-8859-1', Buffer.from],
    ['none', Buffer.from],
    ['gzip, utf-8', zlib.gzipSync],
  ])('is verified after %s is undone', async (encoding, compress) => {
    const { url } = await app();
    expect((await post(url, encoded(encoding, compress(json), json))).said).toBe('200 route');
    expect(seen[0].event.rawBody.toString()).toBe(json);
  });

  it('is refused when it expands past the cap, is truncated, or has another encoding', async () => {
    const { url } = await app({ maxBodyBytes: 100_000 });
    const bomb = zlib.gzipSync(Buffer.alloc(20_000_000, ' '));
    expect((await post(url, encoded('gzip', bomb, json))).said).toBe('413 body_too_large');
    const cut = zlib.gzipSync(json).subarray(0, -10);
    expect((await post(url, encoded('gzip', cut, json))).said).toBe('400 invalid_payload');
    expect((await post(url, encoded('br', json, json))).said).toBe('400 invalid_payload');
    for (const encoding of ['compress', 'gzip, gzip', 'constructor']) {
      expect((await post(url, encoded(encoding, json, json))).said).toBe(
        '415 unsupported_encoding',
      );
    }
    expect(seen).toEqual([]);
  });

  it('names who set a Content-Encoding that is wrong', async () => {
    const logger = recordingLogger();
    const { url } = await app({ logger });
    await post(url, encoded('base64', json, json));
    await post(url, encoded('gzip', json, json));
    expect(logger.lines.flatMap(({ hint }) => hint ?? [])).toEqual([
      expect.stringContaining(
        'The provider, or a proxy on the way, set Content-Encoding to "base64"',
      ),
      expect.stringContaining('A proxy may have decompressed it'),
    ]);
  });

  it("may be 2 MB, over the framework's own limit, but not over 5 MiB", async () => {
    const { url } = await app();
    expect((await post(url, signed({ id: 'a', text: 'x'.repeat(2e6) }))).said).toBe('200 route');
    const huge = signed({ id: 'b', text: 'x'.repeat(5 * 2 ** 20) });
    expect((await post(url, huge)).said).toBe('413 body_too_large');
  });

  it('may be exactly as long as the cap, declared or not', async () => {
    const { url } = await app({ maxBodyBytes: 20 });
    const chunked = ({ headers, body }) => {
      const { request, answer } = open(url, { headers });
      request.write(body);
      request.end();
      return answer;
    };
    expect((await post(url, signed('{"id":1}'.padEnd(20)))).said).toBe('200 route');
    expect((await chunked(signed('{"id":2}'.padEnd(20)))).said).toBe('200 route');
    expect((await post(url, signed('{"id":3}'.padEnd(21)))).said).toBe('413 body_too_large');
    expect((await chunked(signed('{"id":4}'.padEnd(21)))).said).toBe('413 body_too_large');
  });

  it.each(['', 'not json', '{"id":'])('%j, correctly signed, is invalid_payload', async (text) => {
    const { url, receiver } = await app();
    expect((await post(url, signed(Buffer.from(text)))).said).toBe('400 invalid_payload');
    expect((await receiver.log.list()).items).toEqual([]);
  });

  it.each(['{', ''])('that stops after %j is answered 408, and is closed', async (start) => {
    const { url } = await app({ bodyTimeoutMs: 100 });
    const { request, answer } = open(url, {
      headers: { ...signed(json).headers, connection: 'keep-alive' },
    });
    request.flushHeaders();
    request.write(start);
    const { said, headers } = await answer;
    expect([said, headers.connection]).toEqual(['408 body_timeout', 'close']);
    await until(() => request.socket.destroyed);
  });

  it('is not waited for when there is no signature', async () => {
    const { url } = await app();
    const { request, answer } = open(url, { headers: { 'content-length': 100 } });
    request.write('{');
    expect((await answer).said).toBe('401 missing_signature');
    request.destroy();
  });

  it('that is cut off runs nothing', async () => {
    const { url, receiver } = await app();
    const rejected = gate();
    receiver.on('rejected', rejected.open);
    const { headers, body } = signed(json);
    const { request, answer } = open(url, {
      headers: { ...headers, 'content-length': 999, expect: '100-continue' },
    });
    request.on('continue', () =>
      request.write(body, () => setTimeout(() => request.destroy(), 50)),
    );
    await expect(answer).rejects.toThrow();
    expect((await rejected.opened).code).toBe('invalid_payload');
    expect(seen).toEqual([]);
  });

  it('is refused with 503 while others fill maxBufferedBytes, unless it is small', async () => {
    const lookup = gate();
    let waiting = 0;
    const secret = async ({ headers }) => {
      if (headers['x-slow']) await (waiting++, lookup.opened);
      return 'k';
    };
    const { url, receiver } = await app({
      secret,
      alert: { failures: 1 },
      maxBodyBytes: 200_000,
      maxBufferedBytes: 200_000,
      storeTimeoutMs: 20_000,
    });
    const sized = (id, size) => signed(`{"id":"${id}"}`.padEnd(size), { secret: 'k' });
    const alerted = jest.fn();
    receiver.on('alert', alerted);
    const slow = sized('slow', 200_000);
    const first = post(url, { ...slow, headers: { ...slow.headers, 'x-slow': '1' } });
    await until(() => waiting);
    expect((await post(url, sized('large', 100_000))).said).toBe('503 store_unavailable');
    expect((await post(url, sized('small', 65_536))).said).toBe('200 route');
    expect(alerted).toHaveBeenCalledTimes(1);
    lookup.open();
    expect((await first).said).toBe('200 route');
    expect((await post(url, sized('large', 200_000))).said).toBe('200 route');
  });
});

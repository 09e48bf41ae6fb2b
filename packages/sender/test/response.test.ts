import http from 'node:http';
import { Duplex } from 'node:stream';
import fc from 'fast-check';
import { ResponseReader } from '../src/http/response.js';

function read(answer, step = Infinity) {
  const [bytes, reader] = [Buffer.from(answer, 'latin1'), new ResponseReader()];
  for (let at = 0; at < bytes.length; at += step) reader.push(bytes.subarray(at, at + step));
  return { ...reader.reply, isDone: reader.isDone, idleMs: reader.idleMs };
}

function readByNode(answer) {
  const socket = new Duplex({ read() {}, write: (_, __, done) => done() });
  return new Promise((resolve, reject) => {
    const request = http.request({ method: 'POST', createConnection: () => socket as never });
    request.on('error', reject).on('response', async (response) => {
      const text = Buffer.concat(await response.toArray()).toString();
      resolve({ status: response.statusCode, retryAfter: response.headers['retry-after'], text });
    });
    request.end(() => socket.push(answer, 'latin1'));
  });
}

test("agrees with Node's parser on valid answers, however they are split", async () => {
  const piece = fc.oneof(
    fc
      .uint8Array({ minLength: 1, maxLength: 40 })
      .map((bytes) => Buffer.from(bytes).toString('latin1')),
    fc.constantFrom('\r\n', '\n', '0\r\n\r\n', 'HTTP/1.1 500 No\r\n\r\n'),
  );
  const answers = fc.record({
    early: fc.subarray(['100 Continue', '102 Processing', '103 Early Hints\r\nRetry-After: 9']),
    status: fc.constantFrom('200 OK', '200', '201 ', '302 Found', '429 Slow down', '599 X'),
    headers: fc.shuffledSubarray([
      'Retry-After:  5 ',
      'retry-after:7',
      'X-Content-Length: 3',
      'A:',
    ]),
    pieces: fc.array(piece, { maxLength: 5 }),
    chunked: fc.constantFrom(undefined, '', ';ext=1'),
    trailer: fc.constantFrom('', 'X-Sum: 1\r\n'),
    step: fc.integer({ min: 1, max: 300 }),
  });
  const property = fc.asyncProperty(
    answers,
    async ({ early, status, headers, pieces, chunked, trailer, step }) => {
      const chunks = pieces.map((one) => `${one.length.toString(16)}${chunked}\r\n${one}\r\n`);
      const [framing, body] =
        chunked === undefined
          ? [`Content-Length: ${pieces.join('').length}`, pieces.join('')]
          : ['Transfer-Encoding: Chunked', `${chunks.join('')}0\r\n${trailer}\r\n`];
      const heads = [...early, [status, ...headers, framing].join('\r\n')];
      const answer = heads.map((head) => `HTTP/1.1 ${head}\r\n\r\n`).join('') + body;
      expect(read(answer, step)).toEqual({
        ...((await readByNode(answer)) as object),
        isDone: true,
        idleMs: 4000,
      });
      expect(read(answer.slice(0, -1), step)).toMatchObject({ isDone: false, idleMs: 0 });
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 400 });
});

test.each([
  ['HTTP/1.1 204 No Content\r\n\r\n', 4000],
  ['HTTP/1.1 200 OK\nContent-Length: 2\n\nok', 4000],
  ['HTTP/1.1 200 OK\r\nKeep-Alive: timeout=3, max=9\r\nContent-Length: 0\r\n\r\n', 2000],
  ['HTTP/1.1 200 OK\r\nConnection: a\r\nConnection: Close\r\nContent-Length: 0\r\n\r\n', 0],
  ['HTTP/1.0 200 OK\r\nContent-Length: 0\r\n\r\n', 0],
  ['HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\nHTTP/1.1 200 OK\r\n', 0],
  ['HTTP/1.1 200 OK\r\nContent-Length: 0\r\nContent-Length: 5\r\n\r\n', 0],
  ['HTTP/1.1 200 OK\r\nContent-Length: -1\r\n\r\n', 0],
  ['HTTP/1.1 200 OK\r\nContent-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n', 0],
  ['HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip\r\n\r\n', 0],
  ['HTTP/1.1 204 No Content\r\nContent-Length: 2\r\n\r\n', 0],
  ['HTTP/1.1 101 Switching Protocols\r\n\r\n', 0],
])('%j is whole, and its connection is kept for %i ms', (answer, idleMs) => {
  const status = Number(answer.slice(9, 12));
  for (const step of [1, Infinity])
    expect(read(answer, step)).toMatchObject({ status, isDone: true, idleMs });
});

test('a body with no framing runs until the connection closes', () => {
  expect(read('HTTP/1.1 200 OK\r\n\r\nso\r\nfar')).toEqual({
    status: 200,
    text: 'so\r\nfar',
    isDone: false,
    idleMs: 0,
  });
});

test.each([
  ['another protocol', '220 mail ready\r\n', /not valid HTTP/],
  ['a status of four digits', 'HTTP/1.1 2000 OK\r\n\r\n', /not valid HTTP/],
  ['an endless header', `HTTP/1.1 200 OK\r\nA: ${'a'.repeat(300_000)}`, /256 KiB/],
  ['endless early answers', 'HTTP/1.1 100 Continue\r\n\r\n'.repeat(20_000), /256 KiB/],
  [
    'a chunk longer than it says',
    'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nab\r\n',
    /not valid/,
  ],
])('stops at %s', (_, answer, words) => expect(() => read(answer, 1000)).toThrow(words));

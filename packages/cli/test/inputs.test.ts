import fs from 'node:fs';
import { gzipSync } from 'node:zlib';
import { readHeaderFlags } from '../src/io/input.js';
import { readCapture } from '../src/capture/read.js';
import { asCurl, asJson, asRequest } from '../src/capture/write.js';
import { readSecretFile } from '../src/io/secret.js';
import { httpUrl, instant, integer, rate, schedule, time as pastTime } from '../src/io/values.js';
import { parseStore } from '../src/stores/address.js';
import { file, ROOT, run } from './support.js';

describe('a captured request', () => {
  const BODY = '{\n\n"id":"é"}';
  const HEAD = 'POST /hooks HTTP/1.1\nX-Signature: abc\n';
  const LENGTH = 'Content-Length: 13\n';
  const crlf = (text) => text.replaceAll('\n', '\r\n');
  const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
  const message = { headers: { 'x-signature': 'abc' }, body: Buffer.from(BODY) };
  const URL_CALLED = 'https://app.example/hooks?a=1&b=2';
  const har = (...requests) =>
    bytes(JSON.stringify({ log: { entries: requests.map((request) => ({ request })) } }));
  const POSTED = {
    url: URL_CALLED,
    headers: [
      { name: ':path', value: '/hooks' },
      { name: 'X-Signature', value: 'abc' },
    ],
    postData: { text: BODY },
  };

  test.each([
    ['what sign --format curl prints', bytes(asCurl(message, URL_CALLED))],
    [
      'that, with a byte order mark and CRLF between its lines',
      bytes('\ufeff', asCurl(message, URL_CALLED).replace(/(\\|')\n/g, '$1\r\n')),
    ],
    [
      "a browser's curl command",
      bytes(
        String.raw`curl '${URL_CALLED}' -H 'X-Signature: abc' -H 'Accept;' --compressed --data-raw $'{\n\n"id":"\u00e9"}'`,
      ),
    ],
    [
      "an API client's",
      bytes(
        `curl --location --request POST --url "${URL_CALLED}" --header "X-Signature:abc" -d '${BODY}'`,
      ),
    ],
    ['a HAR file', har({ url: 'https://app.example/', headers: [] }, POSTED)],
    [
      'a HAR file in base64',
      har({ ...POSTED, postData: { text: bytes(BODY).toString('base64'), encoding: 'base64' } }),
    ],
  ])('is read with its address from %s', (_name, capture) => {
    expect(readCapture(capture, {})).toMatchObject({ ...message, url: URL_CALLED });
  });

  test('keeps the quotes, backslashes and dollar signs in the body of a curl command', () => {
    const body = bytes(String.raw`@{"a":"it's $HOME \n \\ $(id) #!"}`, '\r\n');
    expect(readCapture(bytes(asCurl({ headers: {}, body }, URL_CALLED)), {}).body).toEqual(body);
  });

  test("has curl's --user as its Basic credentials", () => {
    const { headers } = readCapture(bytes(`curl -u a:b -d {} ${URL_CALLED}`), {});
    expect(headers).toEqual({ authorization: 'Basic YTpi' });
  });

  test('is the chosen one of several in a HAR file', () => {
    const capture = har({ ...POSTED, postData: { text: '{}' } }, POSTED);
    expect(readCapture(capture, {}, 2)).toMatchObject(message);
    for (const entry of [undefined, 3]) {
      expect(() => readCapture(capture, {}, entry)).toThrow('--entry 1 to 2');
    }
  });

  test.each([
    ['LF', bytes(HEAD, '\n', BODY)],
    ['CRLF', bytes(crlf(`${HEAD}\n`), BODY)],
    ['a byte order mark and blank lines', bytes('\ufeff\r\n\n', HEAD, '\n', BODY)],
    ['no request line', bytes('x-signature:abc \n \n', BODY)],
    ['a newline past Content-Length', bytes(HEAD, LENGTH, '\n', BODY, '\r\n')],
    [
      'chunks',
      bytes(HEAD, 'Transfer-Encoding: chunked\n\n3\r\n{\n\n\r\nA;x\r\n"id":"é"}\r\n0\r\n\r\n'),
    ],
    ['chunks already joined', bytes(HEAD, 'Transfer-Encoding: chunked\n\n', BODY)],
    ['gzip', bytes(HEAD, 'Content-Encoding: gzip\n\n', gzipSync(BODY))],
    [
      'gzip and no request line',
      bytes('X-Signature: abc\nContent-Encoding: gzip\n\n', gzipSync(BODY)),
    ],
    [
      'JSON headers that are not all text',
      bytes(
        JSON.stringify({ headers: { 'X-Signature': ['abc'], a: { toString: 1 } }, body: BODY }),
      ),
    ],
    ['gzip already undone', bytes(HEAD, 'Content-Encoding: gzip\n\n', BODY)],
    ['what sign prints', asRequest(message)],
    ['what sign --json prints', bytes(JSON.stringify(asJson(message)))],
  ])('is read with %s', (_name, capture) => {
    expect(readCapture(capture, {})).toMatchObject(message);
  });

  test('keeps what is past Content-Length, if it is more than whitespace', () => {
    expect(readCapture(bytes(HEAD, LENGTH, '\n', BODY, 'x'), {}).body).toEqual(bytes(BODY, 'x'));
  });

  test('is a bare body, byte for byte, when headers are given', async () => {
    const headers = await readHeaderFlags(['A: 1', `@${file('h', '\ufeffa: 2\r\nB: x:y\r\n')}`]);
    const body = bytes('\ufeffkey: value\r\n\r\n');
    expect(readCapture(body, headers)).toEqual({ headers: { a: '1, 2', b: 'x:y' }, body });
  });

  test.each([
    [bytes(' \n'), /empty/],
    [bytes(`curl ${URL_CALLED} --data-binary @body.json`), /from a file/],
    [bytes(`curl ${URL_CALLED}`), /no body/],
    [bytes(`curl ${URL_CALLED} -d '{`), /not closed/],
    [bytes(`curl ^"${URL_CALLED}^" ^\r\n  -d ^"1^"`), /for bash/],
    [har({ url: URL_CALLED }), /No request/],
    [bytes('{ "log": { "entries": [{ "request": { "postData": '), /not valid JSON/],
    [bytes(HEAD, BODY.replaceAll('\n', '')), /blank line/],
    [bytes(HEAD, 'oops\n\n', BODY), /Line 3 .* not a header/],
    [Buffer.from(`\ufeff${HEAD}\n${BODY}`, 'utf16le'), /not UTF-8/],
  ])('is refused when it cannot be one (%#)', (capture, error) => {
    expect(() => readCapture(capture, {})).toThrow(error);
  });
});

test.each([
  ['', /empty/],
  ['one\ntwo\n', /several lines/],
  [Buffer.from('\ufeffsecret', 'utf16le'), /not UTF-8/],
  [undefined, /^Cannot read the file given to --secret-file: no such file or directory\.$/],
])('a secret file that cannot be right is refused (%#)', async (content, error) => {
  await expect(readSecretFile(file('secret', content), '--secret-file')).rejects.toThrow(error);
});

test('values are read strictly', () => {
  expect(schedule('250ms, 1.5s,2m,1h')).toEqual([250, 1500, 120e3, 3600e3]);
  expect(schedule('none')).toEqual([]);
  for (const time of [
    '1700000000',
    '1700000000000',
    '2023-11-14T23:13:20+01:00',
    'Tue, 14 Nov 2023 22:13:20 GMT',
  ]) {
    expect(instant(time)).toBe(1_700_000_000_000);
  }
  for (const bad of ['5', '', '1s,', '-1s', '999h']) expect(() => schedule(bad)).toThrow(/unit/);
  for (const bad of ['2023-11-14T22:13:20', 'soon', '']) expect(() => instant(bad)).toThrow(/zone/);
  for (const bad of ['0', '1.5', '1e1', '11', ''])
    expect(() => integer(1, 10)(bad)).toThrow(/1 to 10/);
  expect(httpUrl('http://app:50%25@localhost/')).toBe('http://app:50%25@localhost/');
  expect(() => httpUrl('http://app:50%@localhost/')).toThrow(/%25/);
  for (const bad of ['0', '-1', 'NaN']) expect(() => rate(bad)).toThrow(/a second/);
});

test('a time ago may be of any length, in any unit', () => {
  for (const [text, hours] of Object.entries({ '90m': 1.5, '200h': 200, '1.5d': 36, '30d': 720 })) {
    expect((Date.now() - +pastTime(text)) / 3600e3).toBeCloseTo(hours, 1);
  }
  expect(+pastTime('1700000000')).toBe(1_700_000_000_000);
  for (const bad of ['2023-11-14T22:13:20', '2w', '']) expect(() => pastTime(bad)).toThrow(/ago/);
});

test.each([
  ['sqlite:a b.db', 'sqlite', 'sqlite:a b.db'],
  ['sqlite:///var/a.db', 'sqlite', 'sqlite:/var/a.db'],
  ['sqlite::memory:', 'memory', 'memory'],
  ['rediss://:hunter2@example.com:6380/1', 'redis', 'rediss://example.com:6380/1'],
  ['postgresql://example.com/app?password=hunter2', 'postgres', 'postgresql://example.com/app'],
  ['mysql://app:hun@ter2@example.com/app\n', 'mysql', 'mysql://example.com/app'],
])('the store %j has a label with no password', (text, kind, label) => {
  expect(parseStore(text)).toMatchObject({ kind, label });
});

test.each([
  'events.db',
  'sqlite:',
  'mongodb://a:hunter2@b',
  'redis://a:hunter2#@b',
  'mysql://a:12/hunter2@b',
])('the store %j is refused without being quoted', (text) =>
  expect(() => parseStore(text)).toThrow(/^(?!.*hunter2).*--store/),
);

test("--version prints the package's version", async () => {
  const { version } = JSON.parse(fs.readFileSync(`${ROOT}/package.json`, 'utf8'));
  expect(await run(['--version'])).toMatchObject({ code: 0, stdout: `${version}\n` });
});

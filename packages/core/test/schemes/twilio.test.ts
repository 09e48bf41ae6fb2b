import { sign } from '@tmailr-webhook/core';
import { validateRequest } from 'twilio/lib/webhooks/webhooks';
import { check, delivery, errorOf, hint, mac, SECRET, sha256, verdict } from './senders.js';

const URL = 'https://app.example/sms?a=1';
const request = (signedText, body, url = URL, algorithm = 'sha1') => {
  const headers = { 'x-twilio-signature': mac(signedText, 'base64', algorithm) };
  return { scheme: 'twilio', url, body, headers };
};

test('signs decoded fields in code-unit order, and each distinct value once', () => {
  const body = 'b=2&a=x+y&Z=%C3%A9&b=1&b=2&10=&9=';
  const event = check(request(`${URL}109Zéax yb1b2`, body));
  expect(event.payload).toEqual({ b: ['2', '1', '2'], a: 'x y', Z: 'é', 10: '', 9: '' });
  expect(event.id).toBe(sha256(body));
});

test('fields named like members of Object.prototype are plain data', () => {
  const body = '__proto__=a&__proto__=b&constructor=c&toString=d';
  const { payload } = check(request(`${URL}__proto__a__proto__bconstructorctoStringd`, body));
  expect(Object.getPrototypeOf(payload)).toBe(Object.prototype);
  expect(JSON.stringify(JSON.parse(JSON.stringify(payload)))).toBe(
    '{"__proto__":["a","b"],"constructor":"c","toString":"d"}',
  );
  expect(verdict(request(URL, '__proto__=a'))).toBe('signature_mismatch');
});

test('without bodySHA256 the body is a form, whatever it looks like', () => {
  expect(check(request(`${URL}{"a":1}`, '{"a":1}')).payload).toEqual({ '{"a":1}': '' });
  expect(check(request(`${URL}?a1`, '?a=1')).payload).toEqual({ '?a': '1' });
  expect(check(request(URL, '')).payload).toEqual({});
});

test('with bodySHA256 only the URL is signed, and the body is the JSON that it names', () => {
  const body = '{"EventType":"x"}';
  const url = `${URL}&bodySHA256=${sha256(body)}`;
  expect(check(request(url, body, url)).type).toBe('x');
  expect(verdict(request(url, '{}', url))).toBe('signature_mismatch');
  expect(check(delivery('twilio', { url, body })).payload).toEqual({ EventType: 'x' });
  expect(errorOf(() => delivery('twilio', { url, body: '{}' }))?.code).toBe('invalid_options');

  const formUrl = `${URL}&bodySHA256=${sha256('a=1')}`;
  expect(verdict(request(formUrl, 'a=1', formUrl))).toBe('invalid_payload');
});

test.each([
  ['https://a.example/x', 'https://a.example:443/x', 'ok'],
  ['http://a.example?x=:1', 'http://a.example:80?x=:1', 'ok'],
  ['https://a.example:8443/x', 'https://a.example/x', 'ok'],
  ['https://u:1@[::1]/x', 'https://u:1@[::1]:443/x', 'ok'],
  ["https://A.example/a/../x?q='", "https://A.example/a/../x?q='", 'ok'],
  ['https://a.example/x', 'https://a.example:80/x', 'signature_mismatch'],
  ['https://a.example/x', 'http://a.example/x', 'signature_mismatch'],
  ['https://a.example/x', 'https://a.example/x/', 'signature_mismatch'],
  ['https://A.example/x', 'https://a.example/x', 'ok'],
  ['https://a.example/X', 'https://a.example/x', 'signature_mismatch'],
  ['https://a.example/x?a=1+2&b=%27', "https://a.example/x?a=1+2&b='", 'ok'],
  [
    `https://a.example/x?a=1${'&'.repeat(1000)}&b=2`,
    'https://a.example/x?a=1',
    'signature_mismatch',
  ],
  ['https://a.example/x?body\tSHA256=0', 'https://a.example/x?bodySHA256=0', 'signature_mismatch'],
])('given %s and signed for %s: %s', (url, signedUrl, expected) => {
  expect(verdict(request(signedUrl, '', url))).toBe(expected);
});

test("accepts every spelling that Twilio's SDK accepts", () => {
  const queries = ["?n=O'E", '?n=O%27E', '?n=a+b', '?n=a%20b', '?n=é', '?n=%C3%A9', '?n', '?n='];
  const urls = [
    'https://a.example/x',
    'https://A.example:443/y/../x',
    'https://a.example:8443/x',
  ].flatMap((address) => queries.map((query) => address + query));
  const pairs = urls
    .flatMap((given) => urls.map((signed) => [given, signed]))
    .filter(([given, signed]) => validateRequest(SECRET, mac(signed, 'base64', 'sha1'), given, {}));
  expect(pairs.length).toBeGreaterThan(2 * urls.length);
  expect(pairs.filter(([given, signed]) => verdict(request(signed, '', given)) !== 'ok')).toEqual(
    [],
  );
});

test('the length of the signature picks SHA-1 or SHA-256, and nothing else', () => {
  expect(verdict(request(URL, '', URL, 'sha256'))).toBe('ok');
  expect(verdict(request(URL, '', URL, 'sha512'))).toBe('signature_mismatch');
});

test.each([
  [{ CallStatus: 'd', SmsStatus: 'c', MessageStatus: 'b', EventType: 'a' }, 'a'],
  [{ CallStatus: 'd', SmsStatus: 'c', MessageStatus: 'b', EventType: '' }, 'b'],
  [{ CallStatus: 'd', SmsStatus: 'c', MessageStatus: ['x', 'y'] }, 'c'],
  [{ CallStatus: 'd' }, 'd'],
])('the type of %j is %s', (body, type) => {
  const signed = delivery('twilio', { body });
  expect(signed.headers['content-type']).toBe('application/x-www-form-urlencoded');
  expect(check(signed)).toMatchObject({ type, payload: body });
});

test.each([undefined, '/sms', 5])('the url %j is refused, since it is no whole address', (url) => {
  expect(verdict({ ...request(URL, ''), url })).toBe('invalid_options');
  const signing = () => sign({ scheme: 'twilio', secret: SECRET, body: '', url: url as never });
  expect(errorOf(signing)?.code).toBe('invalid_options');
});

test('a form may have 10,000 fields and no more', () => {
  const of = (count) => verdict(request(`${URL}a1`, Array(count).fill('a=1').join('&')));
  expect([of(10_000), of(10_001)]).toEqual(['ok', 'body_too_large']);
});

test('a mismatch points at the url option', () => {
  expect(hint(request('https://proxy.example/sms', ''))).toContain('url option');
});

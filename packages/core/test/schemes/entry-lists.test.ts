import { sign } from '@tmailr-webhook/core';
import { check, mac, NOW, SECRET, sha256, T, verdict } from './senders.js';

const body = '{"id":"e_1"}';

describe.each([
  ['tmailr', 'x-tmailr-signature', ',', 't', 'v1'],
  ['stripe', 'stripe-signature', ',', 't', 'v1'],
  ['paddle', 'paddle-signature', ';', 'ts', 'h1'],
])('%s', (scheme, name, separator, t, v) => {
  const joiner = scheme === 'paddle' ? ':' : '.';
  const signatureAt = (time) => `${v}=${mac(`${time}${joiner}${body}`)}`;
  const [time, good, bad] = [`${t}=${T}`, signatureAt(T), `${v}=${'0'.repeat(64)}`];
  const of = (entries) => verdict({ scheme, body, headers: { [name]: entries.join(separator) } });

  test.each([
    ['in any order', [good, time]],
    ['with spaces around them', [` ${time} `, ` ${good}\t`]],
    ['beside unknown and empty ones', ['v0=abc', time, '', 'flag', good, `${t}x=1`]],
    ['with the match first', [time, good, bad]],
    ['with the match last, after broken ones', [time, bad, `${v}=`, `${v}=zz`, good]],
    ['with the match after a thousand others', [time, ...Array(1000).fill(bad), good]],
    ['with a leading zero that was signed', [`${t}=0${T}`, signatureAt(`0${T}`)]],
  ])('accepts entries %s', (_name, entries) => {
    expect(of(entries)).toBe('ok');
  });

  test.each([
    ['no timestamp', [good]],
    ['no signature', [time]],
    ['only an unknown version', [time, good.replace(v, 'v0')]],
    ['two timestamps, though equal', [time, time, good]],
    ...['', '-5', '+5', '1.5', 'NaN', '0x10', '1e9', '١٢'].map((value) => [
      `the timestamp "${value}"`,
      [`${t}=${value}`, signatureAt(value)],
    ]),
  ])('finds a header with %s malformed', (_name, entries) => {
    expect(of(entries)).toBe('malformed_signature');
  });

  test('refuses a changed timestamp, and one too large for a number', () => {
    expect(of([`${t}=${T + 1}`, good])).toBe('signature_mismatch');
    expect(of([`${t}=${'9'.repeat(400)}`, signatureAt('9'.repeat(400))])).toBe('timestamp_too_new');
  });

  test('signs with each secret of a list', () => {
    const signed = sign({ scheme: scheme as never, secret: [SECRET, 'old'], body, now: NOW + 999 });
    expect(signed.headers[name].split(separator)).toEqual([time, good, expect.any(String)]);
    expect(verdict({ scheme, ...signed, secret: 'old' })).toBe('ok');
  });
});

describe.each(['tmailr', 'hmac'] as const)('the identity of a %s event', (scheme) => {
  const eventOf = (text) =>
    check({ scheme, ...sign({ scheme, secret: SECRET, body: text, now: NOW }) });

  test.each([
    ['{"event_id":"a","id":"b"}', 'a'],
    ['{"event_id":" ","id":" B "}', ' B '],
    ['{"event_id":null,"id":0}', '0'],
    ['{"event_id":1.5,"id":-7}', '-7'],
    ['{"id":9007199254740991}', '9007199254740991'],
    ['{"id":9007199254740993}', undefined],
    ['{"id":true}', undefined],
    ['{"id":{"a":1}}', undefined],
    ['{"id":""}', undefined],
    ['{"__proto__":{"id":"a"}}', undefined],
  ])('%s has the id %j, or else its hash', (text, id) => {
    expect(eventOf(text).id).toBe(id ?? sha256(text));
  });

  test.each([
    ['{"type":"a","event":"b"}', 'a'],
    ['{"type":"","event":"b"}', 'b'],
    ['{"type":5,"event":{"type":"b"}}', ''],
  ])('%s has the type %j', (text, type) => {
    expect(eventOf(text).type).toBe(type);
  });
});

import { verify, WebhookError } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// Each vector's `oracle` names the vendor SDK, or openssl, that confirmed its signature.
const vectors = JSON.parse(readFileSync(join(__dirname, 'fixtures/signatures.json'), 'utf8'));

const check = ({ scheme, secret, headers, bodyBase64, url, nowMs }) =>
  verify({ scheme, secret, headers, body: Buffer.from(bodyBase64, 'base64'), url, now: nowMs });

test.each(vectors.filter(({ valid }) => valid))('$scheme accepts: $name', (vector: never) => {
  const { id, type } = vector;
  expect(check(vector)).toMatchObject({ id, type });
});

test.each(vectors.filter(({ valid }) => !valid))('$scheme refuses: $name', (vector: never) => {
  expect(() => check(vector)).toThrow(WebhookError);
  expect(() => check(vector)).not.toThrow(expect.objectContaining({ code: 'invalid_options' }));
});

test.each(Object.keys(SCHEMES))('%s has vectors of both verdicts', (name) => {
  const verdicts = vectors.filter(({ scheme }) => scheme === name).map(({ valid }) => valid);
  expect(new Set(verdicts)).toEqual(new Set([true, false]));
});

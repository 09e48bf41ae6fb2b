import { verify, WebhookError } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

// Each vector's `oracle` names the vendor SDK, or openssl, that confirmed its signature.
// It is `none` where the check is a plain comparison.
const vectors = ['signatures.json', 'more-signatures.json'].flatMap((file) =>
  JSON.parse(readFileSync(join(__dirname, 'fixtures', file), 'utf8')),
);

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

// These are Standard Webhooks under other names.
const ON_SVIX = ['resend', 'clerk'];

test.each(ON_SVIX)('%s gives the verdicts of standardWebhooks', (scheme) => {
  for (const vector of vectors.filter((each) => each.scheme === 'standardWebhooks')) {
    const run = () => check({ ...vector, scheme });
    if (vector.valid) expect(run()).toMatchObject({ id: vector.id, type: vector.type });
    else expect(run).toThrow(WebhookError);
  }
});

test.each(Object.keys(SCHEMES).filter((name) => !ON_SVIX.includes(name)))(
  '%s has vectors of both verdicts',
  (name) => {
    const verdicts = vectors.filter(({ scheme }) => scheme === name).map(({ valid }) => valid);
    expect(new Set(verdicts)).toEqual(new Set([true, false]));
  },
);

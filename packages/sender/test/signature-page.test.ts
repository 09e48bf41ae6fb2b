import fs from 'node:fs';
import path from 'node:path';
import { sign, verify } from '@tmailr-webhook/core';
import { shell } from '../../../test/support/examples.js';
import { describeWith } from '../../../test/support/servers/process.js';
import { consumer, sendOne, start } from './support.js';

const page = fs.readFileSync(path.join(__dirname, '../../../docs/signature.md'), 'utf8');
const block = (language) => page.split(`\`\`\`${language}\n`)[1].split('\n```')[0];

const HEADER = 'x-tmailr-signature';
const [, secret] = /with the secret `(.+?)`/.exec(page);
const [, header, t, v1] = /signature: (t=(\d+),v1=(\w+))/.exec(block('http'));
const body = block('http').split('\n\n')[1];
const now = Number(t) * 1000;
const isGenuine = new Function('require', `${block('js')}; return isGenuine;`)(require);

test('the worked example is what the library signs and accepts', () => {
  expect(sign({ secret, body, now }).headers[HEADER]).toBe(header);
  expect(verify({ secret, body, now, headers: { [HEADER]: header } }).id).toBe('evt_1');
});

describeWith(['openssl'], 'apt-get install openssl')('its command', () => {
  test('prints its signature', async () => expect(await shell(block('sh'))).toContain(v1));
});

test("the page's function accepts the example, and refuses it when stale or changed", () => {
  const at = Number(t);
  expect(isGenuine(header, body, secret, at + 300)).toBe(true);
  expect(isGenuine(header, body, secret, at + 301)).toBe(false);
  expect(isGenuine(header, `${body}\n`, secret, at)).toBe(false);
  for (const bad of [undefined, '', `t=${t},v1`, `t=${t},v1=ab`, `v1=${v1}`]) {
    expect(isGenuine(bad, body, secret, at)).toBe(false);
  }
});

test('a real delivery has the body shown, and passes that function during a rotation', async () => {
  const { url, requests } = await consumer();
  const { created_at, ...event } = JSON.parse(body);
  const record = await sendOne(start({ acme: { url, secret: ['whsec_next', secret] } }), event);
  expect(`${requests[0].body}`).toBe(body.replace(created_at, record.receivedAt.toISOString()));
  expect(isGenuine(requests[0].headers[HEADER], requests[0].body, secret)).toBe(true);
});

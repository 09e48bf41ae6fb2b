import { memoryStore } from '@tmailr-webhook/core';
import { createSender } from '@tmailr-webhook/sender';
import { SECRET, serve } from '../../../test/support/http';
import { closing, startDashboard } from './support';

async function deliver(body, status, options = {}) {
  const { origin: url } = closing(await serve((_, res) => res.writeHead(status).end()));
  const endpoints = { acme: { url, secret: SECRET } };
  const quiet = { store: memoryStore(), allowPrivateAddresses: true, logger: false };
  const sender = closing(createSender({ ...quiet, endpoints, ...options }));
  await sender.send('acme', { type: 'paid', body });
  await sender.idle();
  const operator = await startDashboard({ outgoing: sender });
  const customer = operator.as('acme');
  return { operator, customer, event: (await customer.get()).events[0] };
}

it.each([
  ['<paid total="1"/>\n<end/>', '<paid total="1"/> <end/>'],
  ['a=1&b=%20', 'a=1&b=%20'],
  ['[not JSON, but words]', '[not JSON, but words]'],
  ['1.50', '1.50'],
  ['{"n":12345678901234567890}', '{ "n" : 12345678901234567890 }'],
  [Buffer.from([0, 255, 254]), '00 ff fe'],
])('shows the body %j as it was sent', async (body, shown) => {
  const { customer, event } = await deliver(body, 200);
  expect((await customer.get(event)).words).toContain(`${body.length} bytes ${shown} `);
});

it('gives a customer words and numbers, and an operator the code too', async () => {
  const { operator, customer, event } = await deliver('{}', 502);
  const pages = await Promise.all([event, ''].map(customer.get));
  for (const { words } of pages) expect(words).toContain('The endpoint answered 502.');
  for (const { words } of pages) expect(words).not.toContain('bad_status');
  expect((await operator.get(event)).words).toContain('bad_status');
});

it('names no option to a customer whose payload was not kept', async () => {
  const { operator, customer, event } = await deliver('{}', 200, { keepPayloads: false });
  for (const page of [event, '?q=x&in=payloads']) {
    expect((await operator.get(page)).words).toContain('keepPayloads');
    expect((await customer.get(page)).words).toMatch(/^(?!.*keepPayloads).*payload/);
  }
});

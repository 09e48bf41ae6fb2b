import { createReceiver, memoryStore } from '@tmailr-webhook/core';
import { closing } from './cleanup';
import { post, SECRET, serve, signed } from './http';

const NAMES = [
  'accepted',
  'duplicate',
  'ignored',
  'rejected',
  'done',
  'retry',
  'dead',
  'superseded',
  'storeError',
  'alert',
];

/** Every outcome that a receiver or worker reports from now on, by name. */
export function outcomesOf(source) {
  const outcomes = Object.fromEntries(NAMES.map((name) => [name, []]));
  for (const name of NAMES) source.on(name, (outcome) => outcomes[name].push(outcome));
  return outcomes;
}

/** A background receiver on `node:http`, closed after the test. `send` gives what it said. */
export async function listening(options) {
  const receiver = closing(
    createReceiver({ secret: SECRET, logger: false, store: memoryStore(), ...options }),
  );
  const outcomes = outcomesOf(receiver);
  const { origin } = await closing(serve(receiver.listener));
  const send = async (body, headers) => {
    const delivery = signed(body);
    return (await post(origin, { ...delivery, headers: { ...delivery.headers, ...headers } })).said;
  };
  return { receiver, log: receiver.log, outcomes, origin, send };
}

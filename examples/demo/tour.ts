import { randomUUID } from 'node:crypto';
import { generateSecret, sign, type Worker } from 'tmailr-webhook';
import { bold, green, red } from './style.js';

const HOUR_MS = 3_600_000;

function report(right: boolean, text: string, expected: string): boolean {
  console.log(right ? `${green('✓')} ${text}` : red(`✗ ${text}, expected ${expected}`));
  return right;
}

/** Sends four deliveries over HTTP and prints their answers. True if all went as it should. */
export async function tour(url: string, secret: string, receiver: Worker): Promise<boolean> {
  // A new id on every run, since the database remembers the earlier ones.
  const id = `evt_${randomUUID()}`;
  const data = { from: 'ada@example.com', subject: 'Your invoice for March' };
  const body = { id, type: 'message.received', data };

  async function deliver(title: string, request: ReturnType<typeof sign>, expected: string) {
    console.log(`\n${bold(title)}`);
    const response = await fetch(url, { method: 'POST', ...request });
    const answer = (await response.json()) as { status?: string; error?: string };
    await receiver.idle();
    const said = `${response.status} ${answer.error ?? answer.status}`;
    return report(said === expected, said, expected);
  }

  async function handled() {
    const state = (await receiver.log.get(id))?.state;
    return report(state === 'done', `the store has it as ${state}`, 'done');
  }

  await receiver.idle();
  const valid = sign({ secret, body });
  const forged = sign({ secret: generateSecret(), body });
  const stale = sign({ secret, body, now: Date.now() - HOUR_MS });
  return [
    await deliver('1. A valid delivery, which the handler files', valid, '200 accepted'),
    await handled(),
    await deliver('2. A duplicate, which is not handled again', valid, '200 duplicate'),
    await deliver('3. A forgery, signed with another secret', forged, '401 signature_mismatch'),
    await deliver('4. A stale delivery, signed an hour ago', stale, '401 timestamp_too_old'),
  ].every(Boolean);
}

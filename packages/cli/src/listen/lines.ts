import type { Receiver, WebhookEvent } from '@tmailr-webhook/core';
import { duration, messageOf, print, printJson, shortened, writable } from '../io/output.js';

const MAX_NAME_LENGTH = 100;

/** Prints a line for each outcome. `done` is news only where events are forwarded. */
export function printOutcomes(
  receiver: Receiver,
  flags: { json?: boolean; forward?: string },
): void {
  function line(outcome: string, fields: object, ...words: string[]): void {
    const at = new Date().toISOString();
    if (flags.json) printJson({ at, outcome, ...fields });
    else print([at, outcome.padEnd(9), ...words.filter(Boolean)].join('  '));
  }
  function about(outcome: string, { id, type }: WebhookEvent, fields: object, text = ''): void {
    const names = [type, id].map((name) => shortened(name, MAX_NAME_LENGTH));
    line(outcome, { id, type, ...fields }, ...names, text);
  }

  receiver.on('accepted', ({ event }) =>
    about('accepted', event, { payload: writable(event.payload) }),
  );
  receiver.on('duplicate', ({ event }) => about('duplicate', event, {}));
  receiver.on('rejected', ({ code, status, error }) => {
    const message = messageOf(error);
    line('rejected', { code, status, error: message }, `${status} ${code}`, message);
  });
  receiver.on('storeError', ({ error }) => {
    line('storeError', { error: messageOf(error) }, messageOf(error));
  });
  if (!flags.forward) return;

  receiver.on('done', ({ event, attempt }) => {
    about('done', event, { attempt }, `forwarded on attempt ${attempt}`);
  });
  receiver.on('retry', ({ event, attempt, delayMs = 0, error }) => {
    const text = `attempt ${attempt}, next in ${duration(delayMs)}: ${messageOf(error)}`;
    about('retry', event, { attempt, delayMs, error: messageOf(error) }, text);
  });
  receiver.on('dead', ({ event, attempt, error }) => {
    const text = `attempt ${attempt}: ${messageOf(error)}`;
    about('dead', event, { attempt, error: messageOf(error) }, text);
  });
}

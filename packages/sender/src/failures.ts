// A delivery's history is shown to the customer who owns the endpoint. So these messages are in words
// for them, and leave out their causes, which are about the sender's own systems.
import { PermanentError } from '@tmailr-webhook/core';
import { PRIVATE_CAUSE } from '@tmailr-webhook/core/internal';

/** A failure that the next attempt may not meet. */
export function temporary(code: string, message: string, options?: ErrorOptions): Error {
  return Object.assign(new Error(message, options), { code, [PRIVATE_CAUSE]: true });
}

/** A failure that lasts until someone changes the endpoint, so the delivery is dead at once. */
export function permanent(code: string, message: string): Error {
  return Object.assign(new PermanentError(message), { code });
}

export const timedOut = (timeoutMs: number): Error =>
  temporary('timeout', `The endpoint did not answer within ${timeoutMs / 1000} s.`);

const NO_SUCH_NAME = "The endpoint's host name was not found.";
const NO_DNS = "The endpoint's host name could not be looked up.";
const NO_ROUTE = 'The endpoint could not be reached.';
const HUNG_UP = 'The endpoint closed the connection without an answer.';

/** For the commonest errors of the network. The rest speak for themselves. */
export const NETWORK_WORDS: ReadonlyMap<string, string> = new Map([
  ['ENOTFOUND', NO_SUCH_NAME],
  ['ENODATA', NO_SUCH_NAME],
  ['ETIMEOUT', NO_DNS],
  ['ESERVFAIL', NO_DNS],
  ['EAI_AGAIN', NO_DNS],
  ['ECONNREFUSED', 'The endpoint refused the connection.'],
  ['ECONNRESET', HUNG_UP],
  ['EPIPE', HUNG_UP],
  ['EHOSTUNREACH', NO_ROUTE],
  ['ENETUNREACH', NO_ROUTE],
  ['ETIMEDOUT', NO_ROUTE],
]);

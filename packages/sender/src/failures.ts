import { PermanentError } from '@tmailr-webhook/core';
import { PRIVATE_CAUSE } from '@tmailr-webhook/core/internal';

/** A failure that the next attempt may not meet. Customers read its message, but not its cause. */
export function temporary(code: string, message: string, options?: ErrorOptions): Error {
  return Object.assign(new Error(message, options), { code, [PRIVATE_CAUSE]: true });
}

/** A failure that lasts until someone changes the endpoint, so the delivery is dead at once. */
export function permanent(code: string, message: string): Error {
  return Object.assign(new PermanentError(message), { code });
}

export const timedOut = (): Error =>
  temporary('timeout', 'The endpoint did not answer within `timeoutMs`.');

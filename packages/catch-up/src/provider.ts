// What every source does around its provider's client: check its options, obey a rate limit, and
// stop if the pages go round in a circle.
import { setTimeout as sleep } from 'node:timers/promises';
import { type CatchUpContext, RetryLaterError, WebhookError } from '@tmailr-webhook/core';
import { demand, demandObject, isText, refuseUnknown } from '@tmailr-webhook/core/internal';

export const DAY_MS = 86_400_000;

/** A longer wait ends the sweep, and the next begins after it. */
const MAX_WAIT_MS = 60_000;
const MAX_TRIES = 5;

export interface SourceOptions {
  /** Where the receiver's `secret` is a function: the tenant that it gives for this endpoint, or `false` for none. */
  tenant?: string | false;
}

/** Why a provider refused a request. */
export interface Refusal {
  /** Its status and code. A client's own message can quote the key, and so is left out. */
  reason: string;
  /** Present for a rate limit. */
  waitMs?: number;
}

export function checkOptions(
  source: string,
  options: SourceOptions,
  id: [string, RegExp, string],
): void {
  const [name, form, example] = id;
  demandObject('options', options, `{ ${name}: '${example}' }`);
  refuseUnknown(options, [name, 'tenant'], `\`${source}\``);
  const value = (options as Record<string, unknown>)[name];
  demand(typeof value === 'string' && form.test(value), name, `of the form '${example}'`);
  const { tenant = false } = options;
  demand(tenant === false || isText(tenant), 'tenant', 'a string that is not blank, or false');
}

/** The wait that a `Retry-After` header asks for, if it gives one in seconds. */
export function retryAfterMs(header: unknown): number | undefined {
  const seconds = parseFloat(String(header));
  return seconds >= 0 ? seconds * 1000 : undefined;
}

/** Gives a function to call with the cursor of each page in one list. It throws at one that it has had. */
export function refuseRepeats({ provider }: { provider: string }): (cursor: unknown) => void {
  const seen = new Set<unknown>();
  return (cursor) => {
    if (seen.has(cursor)) {
      const message = `${provider}'s list does not advance: it led back to a page that was already read.`;
      throw new WebhookError('catch_up_failed', message);
    }
    seen.add(cursor);
  };
}

/** Makes a request, and again after each wait that a rate limit asks for. */
export async function ask<T>(
  { provider, refusalOf }: { provider: string; refusalOf: (error: never) => Refusal },
  { signal, limited }: CatchUpContext,
  request: () => PromiseLike<T>,
): Promise<T> {
  for (let tries = 1; ; tries++) {
    signal.throwIfAborted();
    try {
      return await request();
    } catch (error) {
      const { reason, waitMs } = refusalOf(error as never);
      const message = `A request to ${provider} failed: ${reason}.`;
      if (waitMs === undefined) throw new WebhookError('catch_up_failed', message);
      if (waitMs > MAX_WAIT_MS || tries === MAX_TRIES) throw new RetryLaterError(waitMs, message);
      await limited?.(waitMs);
      await sleep(waitMs, undefined, { signal });
    }
  }
}

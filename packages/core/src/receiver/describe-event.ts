// What the user's own functions say about an event as it is stored: its tags, order key and version.
import { isDate } from 'node:util/types';
import type { WebhookEvent } from '../event.js';
import { describeError } from '../observe/describe-error.js';
import { isRecord } from '../options/checks.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import { fromPayload, usableId } from '../signature/verify-request.js';
import type { Submission } from '../worker/engine.js';

const MAX_TAGS = 20;
const MAX_TAG_LENGTH = 200;

/** @internal Blank entries are dropped and numbers become text. Throws if any cannot be kept. */
export function cleanTags(given: unknown, keep: (tag: string) => void): void {
  const tags = new Set<string>();
  let problem: string | undefined;
  for (const tag of (Array.isArray(given) ? given : [given]) as unknown[]) {
    if (tag === undefined || tag === null || tag === false) continue;
    const isNumber = typeof tag === 'bigint' || Number.isFinite(tag);
    const text = typeof tag === 'string' ? tag.trim() : isNumber ? `${tag as number}` : undefined;
    if (text === undefined) problem = 'A tag must be text or a number.';
    else if (text.length > MAX_TAG_LENGTH)
      problem = `A tag has ${MAX_TAG_LENGTH} characters at most.`;
    else if (text === '' || tags.has(text)) continue;
    else if (tags.size === MAX_TAGS) problem = `An event has ${MAX_TAGS} tags at most.`;
    else keep((tags.add(text), text));
  }
  if (problem) throw new TypeError(problem);
}

/** Tags only help to find an event, so nothing that goes wrong with them refuses it. */
export async function tagsOf(
  { tags, name, log }: ReceiverSettings,
  event: WebhookEvent,
): Promise<string[]> {
  const kept: string[] = [];
  try {
    cleanTags(await tags?.(event), (tag) => kept.push(tag));
  } catch (error) {
    log.error?.({ receiver: name, err: describeError(error) }, 'webhook `tags` function failed');
  }
  return kept;
}

function latestOf(given: unknown): Submission['latest'] {
  const { key: givenKey, version: givenVersion } =
    isRecord(given) && 'key' in given ? given : { key: given, version: undefined };
  const key = usableId(typeof givenKey === 'bigint' ? String(givenKey) : givenKey);
  if (key === undefined) {
    if (
      givenKey === undefined ||
      givenKey === null ||
      givenKey === false ||
      typeof givenKey === 'string'
    )
      return undefined;
    throw new TypeError('A key must be a string or a whole number.');
  }
  if (givenVersion === undefined || givenVersion === null) return { key };
  const version = isDate(givenVersion) ? givenVersion.getTime() : givenVersion;
  if (typeof version === 'number' && Number.isFinite(version)) return { key, version };
  throw new TypeError('A version must be a finite number or a valid Date.');
}

/** Throws `invalid_payload`: to run an event with no key could put it out of order. */
export async function keysOf(
  { latestBy, orderBy }: ReceiverSettings,
  event: WebhookEvent,
): Promise<Pick<Submission, 'latest' | 'orderKey'>> {
  const latest =
    latestBy && (await fromPayload('latestBy', async () => latestOf(await latestBy(event))));
  if (latest) return { latest: latest as Submission['latest'] };
  return { orderKey: orderBy && usableId(await fromPayload('orderBy', () => orderBy(event))) };
}

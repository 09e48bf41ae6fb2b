// What became of a change, told once on the page that follows it. The address names the notice, so
// any process can show it, and a cookie marks it as seen, so a reload does not show it again.
import type { IncomingHttpHeaders } from 'node:http';
import { number } from './views/format.js';

const COOKIE = 'tmailr-webhook-seen';
const FRESH_SECONDS = 60;

/** `#` stands for a count. An address only chooses among these, so a link cannot add words. */
const NOTICES = {
  replayed: ['done', 'Replayed, with a fresh set of attempts.'],
  queued: [
    'pending',
    'Queued: #. A route cannot be replayed, so nothing runs until a worker does.',
  ],
  'not-replayed': [
    'pending',
    'Not replayed by this click: it had already changed, or its payload was not kept.',
  ],
  discarded: ['done', 'Discarded.'],
  'not-discarded': ['pending', 'Not discarded: it was running, or had changed since you saw it.'],
  redacted: ['done', 'Redacted: #.'],
  'not-redacted': ['pending', 'Nothing was redacted: it was unfinished, or had already changed.'],
  'replayed-dead': ['done', 'Replayed them all: #, each with a fresh set of attempts.'],
  'none-dead': ['pending', 'There was nothing dead to replay.'],
  'made-due': ['done', 'Retries that no longer wait for their time: #.'],
  'none-waiting': ['pending', 'No retry was waiting for its time.'],
  'under-way': ['pending', 'The change is still under way. Refresh to follow it.'],
  paused: ['done', 'Paused. Attempts that had started will finish.'],
  resumed: ['done', 'That pause was lifted.'],
  'not-paused': ['pending', 'That pause had already been lifted.'],
} as const;

export type Notice = keyof typeof NOTICES;

/** For an address. */
export const noticeFor = (name: Notice, count = 1): string => `${name}.${count}.${Date.now()}`;

/** The notice in an address, unless it is unknown, old, or has been seen. */
export function unseenNotice(
  notice = '',
  { cookie = '' }: IncomingHttpHeaders,
): string | undefined {
  const [, name = '', at] = /^([a-z-]+)\.\d{1,15}\.(\d{1,15})$/.exec(notice) ?? [];
  const fresh = Math.abs(Date.now() - Number(at)) < FRESH_SECONDS * 1000;
  const seen = cookie.includes(`${COOKIE}=${notice}`);
  return Object.hasOwn(NOTICES, name) && fresh && !seen ? notice : undefined;
}

export const seenCookie = (notice: string): string =>
  `${COOKIE}=${notice}; Max-Age=${FRESH_SECONDS}; HttpOnly; SameSite=Strict`;

export function wordsOf(notice: string): { tone: string; text: string } {
  const [name, count] = notice.split('.');
  const [tone, text] = NOTICES[name as Notice];
  return { tone, text: text.replace('#', number(Number(count))) };
}

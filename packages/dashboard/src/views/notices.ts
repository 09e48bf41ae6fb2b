import { type Content, html } from './html.js';

export type Notice =
  | 'replayed'
  | 'not-replayed'
  | 'discarded'
  | 'not-discarded'
  | 'replayed-dead'
  | 'replaying-dead'
  | 'none-dead';

const NOTICES: Record<Notice, [tone: 'done' | 'pending', text: string]> = {
  replayed: ['done', 'Replayed, with a fresh set of attempts.'],
  'not-replayed': ['pending', 'Not replayed: its state has changed, or its payload was not kept.'],
  discarded: ['done', 'Discarded.'],
  'not-discarded': ['pending', 'Not discarded: it is running. Try again when it has finished.'],
  'replayed-dead': ['done', 'Replayed them all, each with a fresh set of attempts.'],
  'replaying-dead': ['pending', 'The replay is still under way. Refresh to follow it.'],
  'none-dead': ['pending', 'There was nothing dead to replay.'],
};

/** An address only chooses among these, so a link cannot put words of its own on the page. */
export function noticeOf(name: string = ''): Content {
  if (!Object.hasOwn(NOTICES, name)) return undefined;
  const [tone, text] = NOTICES[name as Notice];
  return html`<p class="notice ${tone}" role="status">${text}</p>`;
}

import type { Rejections } from '../activity.js';
import { card, cut, empty, note, number, relative } from './format.js';
import { type Html, html } from './html.js';

const MAX_REASON = 300;

const cause = ({ code, status, count, lastAt, reason }: Rejections): Html =>
  html`<li>
    <p class="spread"><code>${code}</code> <strong>${number(count)}</strong></p>
    <p class="muted">${status} · ${relative(lastAt)} · ${cut(reason, MAX_REASON)}</p>
  </li>`;

export function rejections(causes: Rejections[]): Html {
  return card(
    'Rejected requests',
    note('Last hour, this process'),
    causes.length > 0
      ? html`<ul class="causes" tabindex="0" aria-label="Causes">
          ${causes.map(cause)}
        </ul>`
      : empty(
          'None rejected',
          'A request with a bad signature, timestamp or body would show here.',
        ),
  );
}

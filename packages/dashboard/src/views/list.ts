import { type Filter, fitsAddress, link, referenceTo, STATES } from '../address.js';
import type { Found, Listing } from '../find.js';
import type { Offers } from '../bulk.js';
import { canPause } from '../pauses.js';
import { hasManyTenants, type Visit } from '../visit.js';
import { badge, capital, card, code, cut, empty, relative, SHORT, utc } from './format.js';
import { type Content, type Html, html } from './html.js';
import { button, hiddenFields, tenantName } from './layout.js';

/** A word longer than this may be broken in a table, or it would push the other columns out. */
const LONG_WORD = /\S{41}/;

export const isNarrowed = (filter: Filter): boolean =>
  Object.values({ ...filter, source: undefined, range: undefined }).some((it) => it !== undefined);

export function list(visit: Visit, listing: Listing, offers: Offers): Html {
  const { filter, source } = visit;
  const { items, cursor } = listing;
  const older = cursor && { ...filter, cursor };
  // Paging comes before the rows, so that a keyboard need not pass through them all.
  const actions = html`<div class="actions">
    ${filter.cursor && button('Newest', { ...filter, cursor: undefined })}
    ${older && button('Older', older)} ${bulkActions(visit, offers)}
  </div>`;
  return card(capital(source.words.many), actions, [
    filters(visit),
    items.length > 0 ? table(visit, items) : nothing(visit, listing),
    older && html`<footer>${button('Next page', older)}</footer>`,
  ]);
}

function bulkActions(visit: Visit, offers: Offers): Content {
  const { filter } = visit;
  const { type, state } = filter;
  const offer = (label: string, change: keyof Offers, kind?: string) =>
    change in offers && button(label, { ...filter, change }, kind);
  return [
    offer('Redact all', 'redact-all', 'danger'),
    offer(`Discard all ${state}`, 'discard-all', 'danger'),
    type !== undefined &&
      canPause(visit, type) &&
      button('Pause this type', { ...filter, change: 'pause' }),
    offer('Retry now', 'run-now'),
    offer('Replay all dead', 'replay-dead'),
    offer(`Replay all ${state}`, 'replay-all'),
  ];
}

/** If `folded`, all but the search box is out of the way until it is opened. */
export function filters(visit: Visit, { folded }: { folded?: boolean } = {}): Html {
  const { filter, source, viewer } = visit;
  const field = (name: 'q' | 'type' | 'tenant', label: string, value = filter[name]) =>
    html`<label class="${name === 'q' && 'search'}"
      >${label}
      <input
        name="${name}"
        value="${value}"
        placeholder="${name === 'q' ? 'An id, a tag, or text in a payload' : 'Any'}"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
    /></label>`;
  const time = (name: 'since' | 'until', label: string) =>
    html`<label class="time"
      >${label} <input type="datetime-local" name="${name}" value="${filter[name]}"
    /></label>`;
  const options = STATES.map(
    (state) =>
      html`<option value="${state}" ${state === filter.state && 'selected'}>
        ${capital(state)}
      </option>`,
  );
  const fields = html`<div>
      <label for="state">State</label>
      <select id="state" name="state">
        <option value="">Any</option>
        ${options}
      </select>
    </div>
    ${field('type', 'Type')} ${hasManyTenants(viewer) && field('tenant', source.words.tenant)}
    ${time('since', 'From (UTC)')} ${time('until', 'Before (UTC)')}`;
  const buttons = html`<div class="actions">
    <button class="button primary">Filter</button>
    ${isNarrowed(filter) && button('Clear', { source: source.name })}
  </div>`;
  const { state, type, tenant, tag, error, since, until } = filter;
  const inUse = [state, type, tenant, since, until].filter(Boolean).length;
  const more = html`<details>
    <summary>More filters ${inUse > 0 && `(${inUse} in use)`}</summary>
    <div class="filters">${fields}</div>
  </details>`;
  return html`<form class="filters" role="search">
      ${hiddenFields({ source: source.name, tag, error })}
      ${field('q', 'Search', filter.q ?? filter.id)} ${folded ? [buttons, more] : [fields, buttons]}
    </form>
    ${tag && html`<p class="muted inset">Only those with the tag ${code(tag)}.</p>`}
    ${error && html`<p class="muted inset">Only those with the error that you chose.</p>`}`;
}

export function backwardsRange({ matching: { since, until } }: Visit): Html | undefined {
  const advice = '“From” must be earlier than “Before”.';
  return since && until && since >= until ? empty('No time is in this range', advice) : undefined;
}

function nothing(visit: Visit, { cursor, mayBeMisspelt }: Listing): Html {
  const { filter, source } = visit;
  const { words } = source;
  if (cursor) return empty('None on this page', 'There may be older ones.');
  if (filter.cursor) return empty(`No older ${words.many}`, 'The log ends here.');
  if (!isNarrowed(filter)) {
    const unlisted =
      source.routes() && ' One whose route fails is not kept, since its provider retries.';
    return empty(`No ${words.many} yet`, [words.empty, unlisted]);
  }
  const advice = mayBeMisspelt
    ? `A tag, type or ${words.tenant.toLowerCase()} must be whole, and its case matters.`
    : 'None matches these filters now.';
  const isAllDead = filter.state === 'dead' && !isNarrowed({ ...filter, state: undefined });
  if (isAllDead) {
    return empty(`No dead ${words.many}`, 'Any that fail for good will wait here to be replayed.');
  }
  return backwardsRange(visit) ?? empty(`No ${words.many} match`, advice);
}

/** What a search found in this event. */
function whatMatched({ filter: { q } }: Visit, { id, tags, match }: Found): Content {
  if (q === undefined) return undefined;
  if (id === q) return html`<p class="muted remark">Matches by its id</p>`;
  if (tags.includes(q)) return html`<p class="muted remark">Has the tag <mark>${q}</mark></p>`;
  const parts = match?.split(new RegExp(`(${q.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')})`, 'i'));
  const marked = parts?.map((part, index) => (index % 2 ? html`<mark>${part}</mark>` : part));
  return marked && html`<p class="muted remark"><code>${marked}</code></p>`;
}

/** What sets an event apart from others in its state. */
function remark({ state, history, redacted, conflict, origin }: Found): Content {
  const error = state !== 'done' && history.at(-1)?.error;
  const remarks = [
    origin && capital(origin),
    redacted && 'Redacted',
    conflict && 'Conflict: its id came before, with other content',
    !redacted && !conflict && error && cut(error, SHORT),
  ].filter(Boolean);
  return remarks.length > 0 && html`<p class="muted remark">${remarks.join(' · ')}</p>`;
}

export function table(visit: Visit, items: Found[]): Html {
  const { filter, source, viewer } = visit;
  const showsTenant = hasManyTenants(viewer) && items.some((it) => it.tenant !== undefined);

  function narrowBy(name: 'type' | 'tenant', value = ''): Html {
    const text = name === 'tenant' ? tenantName(visit, value) : cut(value, SHORT);
    const narrowed = link({ ...filter, cursor: undefined, [name]: value });
    return html`<td class="${LONG_WORD.test(text) && 'long'}">
      ${fitsAddress(value) ? html`<a class="quiet" href="${narrowed}">${text}</a>` : text || '—'}
    </td>`;
  }

  function row(record: Found): Html {
    const { id, type, tenant, attempts, receivedAt, history, replays } = record;
    const to = link({ ...filter, event: referenceTo(record) });
    const status = history.at(-1)?.status ?? '—';
    return html`<tr>
      <td class="state">${badge(record)}</td>
      <td class="id">
        <a class="${LONG_WORD.test(id) && 'long'}" href="${to}">${code(id)}</a>
        ${whatMatched(visit, record)} ${remark(record)}
      </td>
      ${narrowBy('type', type)} ${showsTenant && narrowBy('tenant', tenant)}
      ${source.sends && html`<td class="figure" data-label="Status">${status}</td>`}
      <td class="figure" data-label="Attempts">
        ${attempts} ${replays.length > 0 && 'since replay'}
      </td>
      <td class="figure">${utc(receivedAt)} <span class="note">${relative(receivedAt)}</span></td>
    </tr>`;
  }

  const heading = (name: string | false, kind = '') =>
    name && html`<th scope="col" class="${kind}">${name}</th>`;
  const names = ['State', 'Id', 'Type', showsTenant && source.words.tenant];
  const figures = [source.sends && 'Status', 'Attempts', source.words.arrived];
  return html`<div class="wide">
    <table class="events">
      <thead>
        <tr>
          ${names.map((name) => heading(name))} ${figures.map((name) => heading(name, 'figure'))}
        </tr>
      </thead>
      <tbody>
        ${items.map(row)}
      </tbody>
    </table>
  </div>`;
}

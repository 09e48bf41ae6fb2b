import type { Counts, EventRecord } from '@tmailr-webhook/core';
import { link, STATES } from '../address.js';
import { type Listing, SCAN_LIMIT } from '../find.js';
import { referenceTo } from '../reference.js';
import type { Visit } from '../visit.js';
import { badge, capital, card, cut, empty, note, number, relative, SHORT } from './format.js';
import { type Content, type Html, html } from './html.js';
import { button } from './layout.js';

export function list(visit: Visit, { items, cursor, partial }: Listing, counts: Counts): Html {
  const { filter, source } = visit;
  const { words } = source;
  const replayDead =
    counts.dead > 0 &&
    filter.id === undefined &&
    button('Replay all dead', { ...filter, change: 'replay-dead' });
  const pages =
    (filter.cursor ?? cursor) &&
    html`<nav class="actions" aria-label="Pages">
      ${filter.cursor && button('Newest', { ...filter, cursor: undefined })}
      ${cursor && button('Older', { ...filter, cursor })}
    </nav>`;
  const caveat =
    partial &&
    note(
      `Across ${words.tenant.toLowerCase()}s, a search by id stops early: it reads the newest ${number(SCAN_LIMIT)} ${words.many} at most. Fill in “${words.tenant}” to search everything.`,
    );
  return card(capital(words.many), replayDead, [
    filters(visit),
    items.length > 0 ? table(visit, items) : nothing(visit),
    (caveat || pages) && html`<footer>${caveat} ${pages}</footer>`,
  ]);
}

const isFiltered = ({ filter: { source: _, ...rest } }: Visit): boolean =>
  Object.values(rest).some((value) => value !== undefined);

function filters(visit: Visit): Html {
  const { filter, source, viewer } = visit;
  const field = (name: 'type' | 'tenant' | 'id', label: string) =>
    html`<label
      >${label}
      <input
        name="${name}"
        value="${filter[name]}"
        placeholder="Any"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
    /></label>`;
  const options = STATES.map(
    (state) =>
      html`<option value="${state}" ${state === filter.state && 'selected'}>
        ${capital(state)}
      </option>`,
  );
  return html`<form class="filters" role="search">
    <input type="hidden" name="source" value="${source.name}" />
    <div>
      <label for="state">State</label>
      <select id="state" name="state">
        <option value="">Any</option>
        ${options}
      </select>
    </div>
    ${field('type', 'Type')} ${viewer.tenant === undefined && field('tenant', source.words.tenant)}
    ${field('id', 'Id')}
    <div class="actions">
      <button class="button primary">Filter</button>
      ${isFiltered(visit) && button('Clear', { source: source.name })}
    </div>
  </form>`;
}

function nothing(visit: Visit): Html {
  const { words } = visit.source;
  const { state, type, id, cursor } = visit.filter;
  if (!isFiltered(visit)) return empty(`No ${words.many} yet`, words.empty);
  if (state === 'dead' && !(type ?? id ?? cursor)) {
    return empty(`No dead ${words.many}`, 'Any that fail for good will wait here to be replayed.');
  }
  return empty(`No ${words.many} match`, 'Filters match whole values, and case matters.');
}

function table(visit: Visit, items: EventRecord[]): Html {
  const { filter, source, viewer } = visit;
  const showsTenant = viewer.tenant === undefined && items.some((it) => it.tenant !== undefined);

  function narrowBy(name: 'type' | 'tenant', value = ''): Content {
    // Only short, ordinary text comes back unchanged from an address and a form field.
    if (value.length > SHORT || !/^\P{C}+$/u.test(value)) return cut(value, SHORT) || '—';
    const narrowed = link({ ...filter, cursor: undefined, [name]: value });
    return html`<a class="quiet" href="${narrowed}">${value}</a>`;
  }

  function row(record: EventRecord): Html {
    const { id, type, tenant, state, attempts, receivedAt, history } = record;
    const last = history.at(-1);
    const error = state !== 'done' && last?.error;
    return html`<tr>
      <td class="state">${badge(state)}</td>
      <td class="id">
        <a href="${link({ ...filter, event: referenceTo(record) })}"
          ><code>${cut(id, SHORT)}</code></a
        >
        ${error && html`<p class="muted error">${cut(error, SHORT)}</p>`}
      </td>
      <td>${narrowBy('type', type)}</td>
      ${showsTenant && html`<td>${narrowBy('tenant', tenant)}</td>`}
      ${source.sends && html`<td class="figure" data-label="Status">${last?.status ?? '—'}</td>`}
      <td class="figure" data-label="Attempts">${attempts}</td>
      <td class="figure">${relative(receivedAt)}</td>
    </tr>`;
  }

  const heading = (name: string | false, kind = '') =>
    name && html`<th scope="col" class="${kind}">${name}</th>`;
  const names = ['State', 'Id', 'Type', showsTenant && source.words.tenant];
  const figures = [source.sends && 'Status', 'Attempts', source.words.arrived];
  return html`<table class="events">
    <thead>
      <tr>
        ${names.map((name) => heading(name))} ${figures.map((name) => heading(name, 'figure'))}
      </tr>
    </thead>
    <tbody>
      ${items.map(row)}
    </tbody>
  </table>`;
}

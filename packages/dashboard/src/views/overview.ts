import type { Counts, EventRecord, EventState } from '@tmailr-webhook/core';
import { link, STATES } from '../address.js';
import type { Listing } from '../find.js';
import type { Visit } from '../visit.js';
import { chart } from './chart.js';
import { capital, cut, number, SHORT, span } from './format.js';
import { type Html, html } from './html.js';
import { button, layout } from './layout.js';
import { list } from './list.js';
import { rejections } from './rejections.js';

export function overviewPage(
  visit: Visit,
  counts: Counts,
  oldestPending: EventRecord | undefined,
  listing: Listing,
): Html {
  const { source, filter, tenant } = visit;
  const captions: Record<EventState, string> = {
    pending: oldestPending
      ? `Oldest has waited ${span(Date.now() - oldestPending.receivedAt.getTime())}`
      : 'Nothing is waiting',
    running: counts.running > 0 ? 'In progress now' : 'Nothing in progress',
    done: 'Within retention',
    dead: counts.dead > 0 ? 'To replay or discard' : 'Nothing needs attention',
  };
  const tile = (state: EventState) =>
    html`<a
      class="card tile ${state} ${counts[state] > 0 && 'some'}"
      href="${link({ source: source.name, tenant: filter.tenant, state })}"
      aria-current="${String(state === filter.state)}"
    >
      <span class="key">${capital(state)}</span> <strong>${number(counts[state])}</strong>
      <span class="muted">${captions[state]}</span></a
    >`;

  const title = source.sends ? 'Outgoing deliveries' : 'Incoming events';
  // Someone who is searching or paging wants the list, not the charts, at the top.
  const browsing = filter.state ?? filter.type ?? filter.id ?? filter.cursor;
  const showsRejections = tenant === undefined && !source.sends;
  return layout(
    `${title} · ${source.name}`,
    visit,
    html`<div class="title">
        <h1>
          ${title}
          ${filter.tenant && html`<span class="muted">for <bdi>${cut(filter.tenant, SHORT)}</bdi></span>`}
        </h1>
        ${button('Refresh', filter)}
      </div>
      <nav class="tiles" aria-label="Counts by state">${STATES.map(tile)}</nav>
      ${!browsing && html`<div class="${showsRejections && 'columns'}">${chart(visit)} ${showsRejections && rejections(source.activity.rejections())}</div>`}
      ${list(visit, listing, counts)}`,
  );
}

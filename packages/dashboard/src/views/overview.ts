import type { Activity, CatchUpStatus, Counts, EventState, HandlerKey } from '@tmailr-webhook/core';
import { link, STATES } from '../address.js';
import type { Listing } from '../find.js';
import type { Offers } from '../bulk.js';
import type { Visit } from '../visit.js';
import { chart } from './chart.js';
import { capital, card, empty, note, number, span } from './format.js';
import { forTenant, groupList, type OfferedGroup } from './groups.js';
import { type Content, type Html, html } from './html.js';
import { catchUpCard, handlersCard, type Rejections, rejectionsCard } from './intake.js';
import { button, layout } from './layout.js';
import { isNarrowed, list } from './list.js';

/** The last three are for an operator who is looking at a receiver or a worker. */
export interface Trends {
  /** The start of the chart's first period. */
  since: Date;
  activity: Activity;
  /** Absent if there are too many events to group on this page. */
  errors?: OfferedGroup[];
  rejections?: Rejections;
  handlers?: HandlerKey[];
  catchUp?: CatchUpStatus;
}

interface Overview {
  counts: Counts;
  oldestPending?: Date;
  /** Whether any dead event can be replayed. */
  canReplay: boolean;
  listing: Listing;
  offers: Offers;
  trends?: Trends;
}

export function overviewPage(visit: Visit, overview: Overview): Html {
  const { source, filter } = visit;
  const { listing, offers, trends } = overview;
  const title = source.sends ? 'Outgoing deliveries' : 'Incoming events';
  const stuck = { source: source.name, tenant: filter.tenant, by: 'type' } as const;
  return layout(
    `${title} · ${source.name}`,
    visit,
    html`<div class="title">
        <h1>${title} ${forTenant(visit)}</h1>
        <div class="actions">
          <a class="button ${!trends && 'skip'}" href="#list"
            >${trends ? 'Search' : 'Skip to the list'}</a
          >
          ${button('What is stuck', stuck)} ${button('Refresh', filter)}
        </div>
      </div>
      ${tiles(visit, overview)} ${trends && trendCards(visit, trends)}
      <div id="list">${list(visit, listing, offers)}</div>`,
  );
}

function tiles(
  { filter, source }: Visit,
  { counts, oldestPending, canReplay, trends }: Overview,
): Content {
  const forDead = canReplay ? 'To replay or discard' : 'To look at, or discard';
  const captions: Record<EventState, string> = {
    pending: oldestPending
      ? `Oldest came ${span(Date.now() - oldestPending.getTime())} ago`
      : 'Nothing is waiting',
    running: counts.running > 0 ? 'In progress now' : 'Nothing in progress',
    done: 'Within retention',
    ignored: 'Kept, but not run',
    dead: counts.dead > 0 ? forDead : 'Nothing needs attention',
  };
  const tile = (state: EventState) =>
    html`<a
      class="card tile ${state} ${counts[state] > 0 && 'some'}"
      href="${link({ ...filter, cursor: undefined, state })}"
      aria-current="${String(state === filter.state)}"
    >
      <span class="key">${capital(state)}</span> <strong>${number(counts[state])}</strong>
      <span class="muted">${captions[state]}</span></a
    >`;
  const states = STATES.filter((state) => state !== 'ignored' || !source.sends);
  return [
    html`<nav class="tiles ${!trends && 'compact'}" aria-label="Counts by state">
      ${states.map(tile)}
    </nav>`,
    isNarrowed({ ...filter, state: undefined, tenant: undefined, cursor: undefined }) &&
      note('These are totals. Only the list is filtered.'),
  ];
}

function trendCards(visit: Visit, trends: Trends): Content {
  const { since, activity, errors, rejections, handlers, catchUp } = trends;
  const { source, tenant } = visit.filter;
  return [
    html`<div class="${rejections && 'columns'}">
      ${chart(visit, activity, since)} ${rejections && rejectionsCard(visit, rejections, since)}
    </div>`,
    errors?.length !== 0 &&
      card(
        'Commonest errors',
        html`<a href="${link({ source, tenant, by: 'error' })}">All errors</a>`,
        errors
          ? groupList(visit, 'error', errors)
          : empty('The backlog is large', 'Open “All errors” to see whether any of it is failing.'),
      ),
    handlers &&
      catchUp &&
      html`<div class="columns even">
        ${handlersCard(visit, handlers)} ${catchUpCard(visit, catchUp)}
      </div>`,
  ];
}

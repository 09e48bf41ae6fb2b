import { link } from '../address.js';
import { type Finding, type Listing, SCAN_LIMIT } from '../find.js';
import { canRedact } from '../bulk.js';
import { may, type Visit } from '../visit.js';
import { card, counted, empty, note, number, utc } from './format.js';
import { type Content, type Html, html } from './html.js';
import { button, layout } from './layout.js';
import { backwardsRange, filters, isNarrowed, table } from './list.js';

/** The sources that have a match come first, straight after the box, so that a phone shows one. */
export function searchPage(visit: Visit, findings: Finding[]): Html {
  const hasMatch = ({ listing }: Finding) => Boolean(listing?.items.length);
  const matched = findings.filter(hasMatch);
  const sorted = [...matched, ...findings.filter((it) => !hasMatch(it))];
  const jumpTo = ({ visit: { source } }: Finding, index: number) =>
    html`${index > 0 && ', '}<a href="#found-${index}">${source.name}</a>`;
  const isWhole = findings.every(({ listing }) => listing && !listing.cursor && !listing.partial);
  const title = isWhole ? `No ${visit.source.words.many} match` : 'No match so far';
  const advice =
    'An id or a tag must be whole, and its case matters. Text in a payload need not be.';
  return layout(
    'Search',
    visit,
    html`<h1>Search</h1>
      <div class="card query">
        ${filters(visit, { folded: true })}
        ${matched.length === 0 && (backwardsRange(visit) ?? empty(title, advice))}
      </div>
      ${matched.length > 1 && note(html`Found in ${matched.map(jumpTo)}`)}
      ${sorted.map((finding, index) => html`<div id="found-${index}">${result(finding)}</div>`)}
      ${note(blindSpots(visit))}`,
  );
}

const blindSpots = ({ viewer }: Visit): string =>
  'A search does not read headers or errors, and cannot see what was rejected or discarded, or is past its retention' +
  (viewer.tenants ? '.' : ', or a type that is listed in “drop”.');

function result({ visit, listing }: Finding): Html {
  const { source, filter } = visit;
  if (!listing) {
    const why = note('Not searched: its store is unavailable.');
    return card(source.name, undefined, html`<footer>${why}</footer>`);
  }
  const { items, cursor, scanned } = listing;
  const older = cursor && { ...filter, in: scanned && ('payloads' as const), cursor };
  return card(
    source.name,
    html`<div class="actions">
      ${items.length === 0 && note('No match')} ${redactTag(visit, listing)}
      ${filter.cursor && button('Newest', { ...filter, cursor: undefined })}
      ${older && button(scanned ? 'Look further back' : 'Older', older)}
    </div>`,
    [
      items.length > 0 && table(visit, items),
      html`<footer>
        <div class="caveats">${caveats(visit, listing).map((it) => it && note(it))}</div>
      </footer>`,
    ],
  );
}

/** A search is not a filter that a change can take, but the tag that it found is. */
function redactTag(visit: Visit, { items, cursor }: Listing): Content {
  const { q, in: _, cursor: __, ...filter } = visit.filter;
  if (q === undefined || filter.tag !== undefined || !may(visit, 'redact-all')) return undefined;
  const tagged = items.filter(({ tags }) => tags.includes(q));
  const canWork = tagged.some((event) => canRedact(event) || cursor !== undefined);
  const to = { ...filter, id: undefined, tag: q, change: 'redact-all' } as const;
  return canWork && button('Redact all with this tag', to, 'danger');
}

function howFar({ filter, matching, source }: Visit, { scanned, cursor }: Listing): Content {
  if (!scanned) return undefined;
  const { state, type, tenant, tag, error } = filter;
  const stop = cursor ? scanned.to : matching.since;
  return [
    `Looked in ${counted(scanned.events, source.words)}`,
    isNarrowed({ state, type, tenant, tag, error }) && ' within the filters',
    filter.cursor
      ? ', from where the last page ended'
      : matching.until && `, from ${utc(matching.until)}`,
    stop ? `, back to ${utc(stop)}.` : cursor ? '.' : ', as far back as the log goes.',
    cursor && ' Older ones were not read.',
  ];
}

/** Says how far a search looked, and what it could not see. */
function caveats(visit: Visit, listing: Listing): Content[] {
  const { filter, source, viewer } = visit;
  const { scanned, partial, items } = listing;
  const { words } = source;
  const encrypted = scanned?.encrypted ?? 0;
  const unread = scanned ? scanned.events - scanned.payloads - encrypted : 0;
  const advice =
    !viewer.tenants &&
    html` A payload goes when it is redacted, with <code>keepPayloads: false</code>, or past
      <code>maxKeptBytes</code>. To find ${words.many} without one, give them <code>tags</code>.`;
  const further = link({ ...filter, cursor: undefined, in: 'payloads' });
  return [
    howFar(visit, listing),
    unread > 0 && [
      unread === scanned?.events
        ? 'No text can match: none has a payload.'
        : `Without a payload, so no text can match: ${number(unread)}.`,
      advice,
    ],
    encrypted > 0 &&
      `Not read, since this server lacks the key that they are encrypted with: ${number(encrypted)}.`,
    filter.q === undefined && 'Looked for this id alone.',
    filter.q !== undefined &&
      !scanned &&
      html`These match by id or tag. <a href="${further}">Look inside payloads</a>`,
    partial &&
      `Across ${words.tenant.toLowerCase()}s, a search by id stops early: it reads the newest ${number(SCAN_LIMIT)} ${words.many} at most. Fill in “${words.tenant}” to search everything.`,
    source.routes() &&
      items.length === 0 &&
      'An event is listed only while its route runs, and once that has succeeded.',
  ];
}

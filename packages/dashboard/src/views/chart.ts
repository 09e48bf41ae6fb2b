// The chart of outcomes over time: stacked bars in inline SVG, with the same figures as a table.
import type { Activity, OutcomeCounts } from '@tmailr-webhook/core';
import { link, type Range, RANGES } from '../address.js';
import type { Visit } from '../visit.js';
import { capital, card, code, empty, minuteOf, note, number, span } from './format.js';
import { type Content, type Html, html } from './html.js';
import { switcher } from './layout.js';

type Name = keyof OutcomeCounts;
type Period = Activity['periods'][number];
/** The outcomes that are shown, with their labels. */
type Legend = [name: Name, label: string][];

const HOUR_MS = 3_600_000;
const RANGE_MS = { hour: HOUR_MS, day: 24 * HOUR_MS, week: 7 * 24 * HOUR_MS };
const LABELS: Record<Name, string> = {
  accepted: 'Accepted',
  done: 'Done',
  superseded: 'Superseded',
  retry: 'Failed, to retry',
  deferred: 'Deferred',
  dead: 'Dead',
  duplicate: 'Duplicate',
  ignored: 'Ignored',
  rejected: 'Rejected',
  reused: 'Reused ids',
};
const STEP = 10;
const HEIGHT = 100;
const MAX_IGNORED = 20;

export const startOfRange = (range: Range = 'hour'): Date => new Date(Date.now() - RANGE_MS[range]);

/** An accepted event or a reused id is counted under another outcome too, so those two are not stacked. */
const stacked = (legend: Legend): Name[] =>
  legend.map(([name]) => name).filter((name) => name !== 'accepted' && name !== 'reused');

const heightOf = (period: Period, legend: Legend): number =>
  Math.max(
    period.accepted,
    stacked(legend).reduce((sum, name) => sum + period[name], 0),
  );

/** The next round number whose half is whole, for the axis. */
function roundUp(peak: number): number {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(peak / 2)));
  return Math.ceil(peak / unit) * unit;
}

const describe = (counts: OutcomeCounts, legend: Legend): string =>
  legend
    .filter(([name]) => counts[name] > 0)
    .map(([name, label]) => `${label}: ${number(counts[name])}`)
    .join('; ');

function column(period: Period, legend: Legend, index: number, top: number): Html {
  const bar = (name: Name, below: number, inset: number) =>
    period[name] > 0 &&
    html`<rect
      class="${name}"
      x="${index * STEP + inset}"
      y="${(HEIGHT * (1 - (below + period[name]) / top)).toFixed(2)}"
      width="${STEP - 2 * inset}"
      height="${((HEIGHT * period[name]) / top).toFixed(2)}"
    />`;
  let height = 0;
  const bars = stacked(legend).map((name) => {
    const below = height;
    height += period[name];
    return bar(name, below, 1.75);
  });
  return html`<g
    ><title>${minuteOf(period.at)} UTC. ${describe(period, legend)}</title
    >${bar('accepted', 0, 0)}${bars}</g
  >`;
}

function table(periods: Period[], legend: Legend): Html {
  const row = (period: Period) =>
    html`<tr>
      <th scope="row">${minuteOf(period.at)}</th>
      ${legend.map(([name]) => html`<td>${number(period[name])}</td>`)}
    </tr>`;
  return html`<details>
    <summary>Show as a table</summary>
    <div class="scroll" tabindex="0" role="group" aria-label="Outcomes by time">
      <table>
        <thead>
          <tr>
            <th scope="col">UTC</th>
            ${legend.map(([, label]) => html`<th scope="col">${label}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${periods.toReversed().map(row)}
        </tbody>
      </table>
    </div>
  </details>`;
}

function plot(
  { periods, totals, stepMs }: Activity,
  legend: Legend,
  range: Range,
  since: Date,
): Html {
  const top = roundUp(Math.max(1, ...periods.map((period) => heightOf(period, legend))));
  const indexOf = (at: Date) => Math.floor((+at - +since) / stepMs);
  const width = (RANGE_MS[range] / stepMs + 1) * STEP;
  const key = ([name, label]: Legend[number]) =>
    html`<li class="key ${name}">${label} <strong>${number(totals[name])}</strong></li>`;
  return html`<div class="plot">
      <div class="y" aria-hidden="true">
        ${[top, top / 2, 0].map((tick) => html`<span>${number(tick)}</span>`)}
      </div>
      <svg
        viewBox="0 0 ${width} ${HEIGHT}"
        preserveAspectRatio="none"
        role="img"
        aria-label="Outcomes in the last ${range}. ${describe(totals, legend)}"
      >
        <path d="${[0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}h${width}`)}" />
        ${periods.map((period) => column(period, legend, indexOf(period.at), top))}
      </svg>
      <div class="x" aria-hidden="true">
        <span>${minuteOf(since)} UTC</span><span>Each bar is ${span(stepMs)}</span><span>now</span>
      </div>
    </div>
    <ul class="legend">
      ${legend.map(key)}
    </ul>
    ${table(periods, legend)}`;
}

/** What the bars cannot say. */
function remarks({ source, viewer, filter }: Visit, { totals, ignoredTypes }: Activity): Content {
  const types = ignoredTypes
    .slice(0, MAX_IGNORED)
    .map(
      ({ type, count }, i) => html`${i > 0 && ', '}${code(type) || 'no type'} (${number(count)})`,
    );
  return [
    types.length > 0 &&
      note(
        html`<a href="${link({ ...filter, state: 'ignored' })}">Ignored</a>, counting copies, since
          no handler takes them: ${types}${ignoredTypes.length > MAX_IGNORED && ', and others'}`,
      ),
    totals.reused > 0 &&
      !viewer.tenants &&
      note(
        html`A reused id came again with other content. If those are different events, set
          <code>eventId</code>.`,
      ),
    source.routes() &&
      totals.retry > 0 &&
      note(
        'When the route fails, the event is not kept and its provider is told to retry. The errors are in your app’s log.',
      ),
  ];
}

export function chart(visit: Visit, activity: Activity, since: Date): Html {
  const { source, viewer, filter } = visit;
  const { range = 'hour' } = filter;
  const labels = { ...LABELS, ...(source.routes() && { retry: 'Route failed' }) };
  const legend = (Object.entries(labels) as Legend).filter(
    ([name]) => activity.totals[name] > 0 && (name !== 'rejected' || !viewer.tenants),
  );
  const views = RANGES.map((name) => ({
    name,
    text: capital(name),
    address: { ...filter, range: name },
  }));
  return card(
    'Outcomes, in all processes',
    switcher('Range', views, range),
    legend.length > 0
      ? html`<div class="chart">
          ${plot(activity, legend, range, since)} ${remarks(visit, activity)}
        </div>`
      : empty(`A quiet ${range}`, `The chart fills in as ${source.words.many} come and go.`),
  );
}

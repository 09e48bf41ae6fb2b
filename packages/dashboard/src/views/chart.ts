import { type Minute, total } from '../activity.js';
import type { Visit } from '../visit.js';
import { card, clock, empty, note, number, relative } from './format.js';
import { type Content, type Html, html } from './html.js';

/** Stacked from the bottom. Each accepted event ends in one of these too, so it is drawn behind. */
const STACK = ['done', 'retry', 'dead', 'duplicate', 'ignored', 'rejected'];
const LABELS: Record<string, string> = {
  accepted: 'Accepted',
  done: 'Done',
  retry: 'Failed, to retry',
  dead: 'Dead',
  duplicate: 'Duplicate',
  ignored: 'Ignored',
  rejected: 'Rejected',
};
const STEP = 10;
const HEIGHT = 100;

const heightOf = ({ counts }: Minute): number =>
  Math.max(
    counts.accepted ?? 0,
    STACK.reduce((sum, name) => sum + (counts[name] ?? 0), 0),
  );

/** The next round number whose half is whole, for the axis. */
function roundUp(peak: number): number {
  const unit = 2 * 10 ** Math.max(0, Math.floor(Math.log10(peak / 2)));
  return Math.ceil(peak / unit) * unit;
}

const describe = (minutes: Minute[], names: string[]): string =>
  names.map((name) => `${LABELS[name]}: ${number(total(minutes, name))}`).join('; ');

function column(minute: Minute, index: number, top: number): Content {
  const bar = (name: string, below: number, inset: number) => {
    const height = ((minute.counts[name] ?? 0) / top) * HEIGHT;
    const y = HEIGHT - (below / top) * HEIGHT - height;
    return (
      height > 0 &&
      html`<rect
        class="${name}"
        x="${index * STEP + inset}"
        y="${y.toFixed(2)}"
        width="${STEP - 2 * inset}"
        height="${height.toFixed(2)}"
      />`
    );
  };
  const names = Object.keys(LABELS).filter((name) => minute.counts[name]);
  let stacked = 0;
  const bars = STACK.map((name) => {
    const below = stacked;
    stacked += minute.counts[name] ?? 0;
    return bar(name, below, 1.75);
  });
  return (
    names.length > 0 &&
    html`<g
      ><title>${clock(minute.at)} UTC. ${describe([minute], names)}</title
      >${bar('accepted', 0, 0)}${bars}</g
    >`
  );
}

function table(minutes: Minute[], names: string[]): Html {
  const row = ({ at, counts }: Minute) =>
    html`<tr>
      <th scope="row">${clock(at)}</th>
      ${names.map((name) => html`<td>${number(counts[name] ?? 0)}</td>`)}
    </tr>`;
  return html`<details>
    <summary>Show as a table</summary>
    <div class="scroll" tabindex="0" role="group" aria-label="Outcomes by minute">
      <table>
        <thead>
          <tr>
            <th scope="col">UTC</th>
            ${names.map((name) => html`<th scope="col">${LABELS[name]}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${minutes.filter(heightOf).reverse().map(row)}
        </tbody>
      </table>
    </div>
  </details>`;
}

function plot(minutes: Minute[], names: string[]): Html {
  const top = roundUp(Math.max(...minutes.map(heightOf)));
  const key = (name: string) =>
    html`<li class="key ${name}">
      ${LABELS[name]} <strong>${number(total(minutes, name))}</strong>
    </li>`;
  return html`<div class="chart">
    <div class="plot">
      <div class="y" aria-hidden="true">
        ${[top, top / 2, 0].map((tick) => html`<span>${number(tick)}</span>`)}
      </div>
      <svg
        viewBox="0 0 ${minutes.length * STEP} ${HEIGHT}"
        preserveAspectRatio="none"
        role="img"
        aria-label="Outcomes in the last hour. ${describe(minutes, names)}"
      >
        <path d="${[0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}h${minutes.length * STEP}`)}" />
        ${minutes.map((minute, index) => column(minute, index, top))}
      </svg>
      <div class="x" aria-hidden="true">
        <span>1 h ago</span><span>30 min ago</span><span>now</span>
      </div>
    </div>
    <ul class="legend">
      ${names.map(key)}
    </ul>
    ${table(minutes, names)}
  </div>`;
}

export function chart({ source, tenant }: Visit): Html {
  const minutes = source.activity.lastHour(tenant);
  const names = Object.keys(LABELS).filter((name) => total(minutes, name) > 0);
  return card(
    'Outcomes per minute',
    note(html`This process only, since it started ${relative(source.activity.since)}`),
    names.length > 0
      ? plot(minutes, names)
      : empty('A quiet hour', `The chart fills in as this process works on ${source.words.many}.`),
  );
}

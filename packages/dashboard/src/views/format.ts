import type { EventRecord } from '@tmailr-webhook/core';
import { type Content, type Html, html, joinLines } from './html.js';

/** Characters shown of an id, type, tenant or error in a list, and of any text on its own page. */
export const SHORT = 120;
export const LONG = 2000;

const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
] as const;

export const number = (value: number): string => value.toLocaleString('en-US');

export const counted = (count: number, { one, many }: { one: string; many: string }): string =>
  `${number(count)} ${count === 1 ? one : many}`;

export const capital = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

export function cut(text: string, limit: number): string {
  if (text.length <= limit) return text;
  const start = text.slice(0, limit).replace(/[\ud800-\udbff]$/, '');
  return `${start}… (${number(text.length)} characters)`;
}

/** Keeps the line breaks of an error or a response. */
export function lines(text: string): Content {
  return joinLines(cut(text, LONG).replaceAll('\t', '  ').split(/\r?\n/));
}

/** In its largest whole unit: `45 s`, `12 min`, `3 d`. */
export function span(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms >= each) ?? ['s', 1000];
  return `${Math.floor(Math.max(0, ms) / size)} ${unit}`;
}

export const duration = (ms: number): string =>
  ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`;

export const minuteOf = (date: Date): string => date.toISOString().slice(0, 16).replace('T', ' ');

export const utc = (date: Date): string =>
  `${date.toISOString().slice(0, 19).replace('T', ' ')} UTC`;

export function relative(date: Date): Html {
  const ms = Date.now() - date.getTime();
  const words = Math.abs(ms) < 1000 ? 'just now' : ms > 0 ? `${span(ms)} ago` : `in ${span(-ms)}`;
  return html`<time datetime="${date.toISOString()}" title="${utc(date)}">${words}</time>`;
}

export const moment = (date: Date): Html =>
  html`<span class="whole">${utc(date)}</span>
    <span class="muted whole">(${relative(date)})</span>`;

export function badge({ state, superseded }: EventRecord): Html {
  const name = superseded ? 'superseded' : state;
  return html`<span class="badge ${name}">${capital(name)}</span>`;
}

export const code = (text?: string): Content => !!text && html`<code>${cut(text, SHORT)}</code>`;

export function empty(title: string, advice: Content): Html {
  return html`<div class="empty">
    <strong>${title}</strong>
    <p>${advice}</p>
  </div>`;
}

/** Pairs whose value is absent are left out. */
export function facts(pairs: [name: string, value: Content][]): Html {
  const given = pairs.filter(([, value]) => value !== undefined && value !== false);
  return html`<dl class="facts">
    ${given.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

/** A section with a heading, and beside it a note or an action. */
export function card(title: string, aside: Content, body: Content): Html {
  return html`<section class="card" aria-label="${title}">
    <header>
      <h2>${title}</h2>
      ${aside}
    </header>
    ${body}
  </section>`;
}

export const note = (content: Content): Html => html`<p class="muted note">${content}</p>`;

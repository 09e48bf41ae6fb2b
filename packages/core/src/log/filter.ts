// Checks what the log's methods are given. A slip must never widen a filter to more events.
import { types } from 'node:util';
import { demand, isText, refuseUnknown } from '../base/checks.js';
import { invalidOptions } from '../base/errors.js';
import type { Position, RowFilter } from '../store/backend/index.js';
import { labelOf } from '../store/keys.js';
import type { Scheme } from '../verify/schemes/scheme.js';
import type { EventFilter } from './types.js';

export const FILTER_KEYS: (keyof EventFilter)[] = [
  'state',
  'type',
  'tenant',
  'tag',
  'error',
  'since',
  'until',
  'failedSince',
];

const STATES: unknown[] = [undefined, 'pending', 'running', 'done', 'dead', 'ignored'];

/** What a store can match, and what is matched here. */
export interface Filter extends RowFilter {
  failedSince?: number;
}

export function demandKnown(
  method: string,
  given: unknown,
  known: string[],
): asserts given is object {
  // A promise, a Map or a Date is an object too, and would pass for a filter with no keys.
  const plain = Object.prototype.toString.call(given) === '[object Object]';
  demand(plain, method, "given an object, such as { tenant: 'acme' }");
  refuseUnknown(given as object, known, `\`${method}\``);
}

/** As `demandKnown`. `{ tenant: undefined }` would match every tenant, so it is refused too. */
export function demandFilter(method: string, given: unknown, known: string[]): void {
  demandKnown(method, given, known);
  for (const [name, value] of Object.entries(given)) {
    const widens = value === undefined && [...FILTER_KEYS, 'text'].includes(name);
    demand(!widens, name, `left out, or given a value, in \`${method}\``);
  }
}

/** As `demandFilter`, where an empty field of a form must not stand for the events that have none. */
export function demandExact(method: string, given: unknown, known: string[]): void {
  demandFilter(method, given, known);
  for (const [name, value] of Object.entries(given as object)) {
    const blank = typeof value === 'string' && !isText(value);
    demand(!blank, name, `left out, or given a value that is not blank, in \`${method}\``);
  }
}

export function textOf(name: string, value: unknown): string | undefined {
  demand(value === undefined || typeof value === 'string', name, 'a string');
  return value;
}

export function timeOf(name: string, value: unknown): number | undefined {
  if (value === undefined) return undefined;
  demand(types.isDate(value) && !Number.isNaN(value.getTime()), name, 'a valid Date');
  return value.getTime();
}

/** A handler's key may be a pattern or a `type.action`. Taken for a type, either would match nothing. */
export function demandType(given: unknown, scheme: Scheme | undefined): void {
  const type = textOf('type', given) ?? '';
  demand(!/(^|\.)\*$/.test(type), 'type', 'one type, and not a pattern');
  const plain = scheme?.dotMeansAction && /^([^.]+)\./.exec(type)?.[1];
  if (!plain) return;
  throw invalidOptions(
    `\`type\` must be an event's type, without its action. Give '${plain}', which covers all of its actions.`,
  );
}

const label = (name: string, value: unknown) =>
  value === undefined ? undefined : labelOf(textOf(name, value));

/** The filter as a store takes it. */
export function rowFilter(filter: EventFilter): Filter {
  const { state, type, tenant, tag, error, since, until, failedSince } = filter;
  demand(STATES.includes(state), 'state', 'pending, running, done, dead or ignored');
  demand(/^[\w.:/#-]{1,48}$/.test(textOf('error', error) ?? '#'), 'error', "a group's `key`");
  return {
    state,
    type: label('type', type),
    tenant: tenant === '' ? '' : label('tenant', tenant),
    // The `tags` option stores a number as its text.
    tag: label('tag', typeof tag === 'number' ? String(tag) : tag),
    error,
    since: timeOf('since', since),
    until: timeOf('until', until),
    failedSince: timeOf('failedSince', failedSince),
  };
}

/** Whether the filter narrows by anything other than these. */
export const narrowsBeyond = (filter: Filter, ...names: string[]): boolean =>
  Object.entries(filter).some(([name, value]) => value !== undefined && !names.includes(name));

export const cursorOf = (position: Position | undefined): string | undefined =>
  position && `${position.receivedAt}-${position.seq}`;

export function positionOf(cursor: unknown): Position | undefined {
  if (cursor === undefined) return undefined;
  const match = /^(\d{1,16})-(\d{1,16})$/.exec(textOf('cursor', cursor) ?? '');
  demand(match !== null, 'cursor', 'one that `list` returned');
  return { receivedAt: Number(match[1]), seq: Number(match[2]) };
}

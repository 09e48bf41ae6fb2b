// The dashboard has one path and keeps everything in the query. Links that are only a query
// resolve against whatever path the browser used, so no prefix or proxy needs to be known.
import type { EventState } from '@tmailr-webhook/core';
import { badAddress } from './problem.js';

export const STATES: readonly EventState[] = ['pending', 'running', 'done', 'dead'];
const CHANGES = ['replay', 'rerun', 'discard', 'replay-dead'] as const;

export type Change = 'replay' | 'rerun' | 'discard' | 'replay-dead';

/** A page of the list. Other pages carry it along, so that they can lead back. */
export interface Filter {
  source?: string;
  state?: EventState;
  type?: string;
  tenant?: string;
  id?: string;
  cursor?: string;
}

export interface Address extends Filter {
  /** What `referenceTo` gave. */
  event?: string;
  /** A POST makes this change. A GET only asks whether to. */
  change?: Change;
  notice?: string;
  /** `style`, `icon`, or an event's `body`. */
  file?: string;
}

export function parseAddress(url: string): Address {
  const query = new URLSearchParams(/\?.*/s.exec(url)?.[0]);
  const text = (name: string) => query.get(name) || undefined;

  function oneOf<Value extends string>(name: string, values: readonly Value[]): Value | undefined {
    const value = values.find((known) => known === text(name));
    if (value !== text(name)) throw badAddress(name);
    return value;
  }

  if (!/^\d{0,16}$/.test(text('cursor') ?? '')) throw badAddress('cursor');
  return {
    source: text('source'),
    state: oneOf('state', STATES),
    type: text('type'),
    tenant: text('tenant'),
    id: text('id'),
    cursor: text('cursor'),
    event: text('event'),
    change: oneOf('change', CHANGES),
    notice: text('notice'),
    file: oneOf('file', ['style', 'icon', 'body']),
  };
}

export function link(address: Address): string {
  const given = Object.entries(address).filter(([, value]) => value !== undefined);
  return `?${new URLSearchParams(given as [string, string][]).toString()}`;
}

import type { Outcomes } from '@tmailr-webhook/core';
import { tagOf } from '@tmailr-webhook/core/internal';
import type { DashboardSource } from './options.js';

const MINUTES = 60;
const MINUTE_MS = 60_000;
const MAX_TENANTS = 1000;
const EVENT_OUTCOMES = ['accepted', 'duplicate', 'ignored', 'done', 'retry', 'dead'] as const;

export interface Minute {
  at: Date;
  counts: Record<string, number>;
}

export interface Rejections {
  code: string;
  status: number;
  count: number;
  lastAt: Date;
  /** The latest one's hint, or else its message. */
  reason: string;
}

export const total = (minutes: Minute[], name: string): number =>
  minutes.reduce((sum, { counts }) => sum + (counts[name] ?? 0), 0);

/** Counts by name for each minute of the last hour, in a ring that overwrites itself. */
class Tally {
  readonly #ring: { minute: number; counts: Minute['counts'] }[] = [];

  add(name: string): void {
    const minute = Math.floor(Date.now() / MINUTE_MS);
    let slot = this.#ring[minute % MINUTES];
    if (slot?.minute !== minute) slot = this.#ring[minute % MINUTES] = { minute, counts: {} };
    slot.counts[name] = (slot.counts[name] ?? 0) + 1;
  }

  lastHour(): Minute[] {
    const first = Math.floor(Date.now() / MINUTE_MS) - MINUTES + 1;
    return Array.from({ length: MINUTES }, (_, index) => {
      const minute = first + index;
      const slot = this.#ring[minute % MINUTES];
      return {
        at: new Date(minute * MINUTE_MS),
        counts: slot?.minute === minute ? slot.counts : {},
      };
    });
  }
}

/** What one source has reported in this process. It holds no event, and its size is bounded. */
export class Activity {
  readonly since: Date = new Date();
  readonly #all = new Tally();
  readonly #causes = new Tally();
  readonly #latestByCause = new Map<string, Omit<Rejections, 'count'>>();
  // Two generations: when the newer fills up, tenants that are only in the older are forgotten.
  #tenants = new Map<string, Tally>();
  #olderTenants = new Map<string, Tally>();

  constructor(source: DashboardSource) {
    for (const name of EVENT_OUTCOMES) {
      source.on(name, ({ event }) => {
        this.#all.add(name);
        if (event.tenant !== undefined) this.#tallyOf(tagOf(event.tenant)).add(name);
      });
    }
    source.on('rejected', (rejection) => this.#reject(rejection));
  }

  /** Oldest first. Rejections have no tenant, so they are only among everyone's. */
  lastHour(tenant: string | undefined): Minute[] {
    if (tenant === undefined) return this.#all.lastHour();
    const tag = tagOf(tenant);
    return (this.#tenants.get(tag) ?? this.#olderTenants.get(tag) ?? new Tally()).lastHour();
  }

  /** The last hour's, commonest first. */
  rejections(): Rejections[] {
    const minutes = this.#causes.lastHour();
    return [...this.#latestByCause.values()]
      .map((latest) => ({ ...latest, count: total(minutes, latest.code) }))
      .filter(({ count }) => count > 0)
      .sort((a, b) => b.count - a.count);
  }

  #reject({ code, status, error }: Outcomes['rejected']): void {
    this.#all.add('rejected');
    this.#causes.add(code);
    const reason = error.hint ?? error.message;
    this.#latestByCause.set(code, { code, status, reason, lastAt: new Date() });
  }

  #tallyOf(tag: string): Tally {
    let tally = this.#tenants.get(tag);
    if (tally) return tally;
    tally = this.#olderTenants.get(tag) ?? new Tally();
    if (this.#tenants.size === MAX_TENANTS) {
      this.#olderTenants = this.#tenants;
      this.#tenants = new Map();
    }
    this.#tenants.set(tag, tally);
    return tally;
  }
}

import type {
  Activity,
  BulkOptions,
  Counts,
  EventDetail,
  EventFilter,
  EventLog,
  EventPage,
  Group,
  GroupOptions,
  ListOptions,
  EventRecord,
  PauseOptions,
} from '@tmailr-webhook/core';
import { mergePages } from '@tmailr-webhook/core/internal';
import type { EventName } from './address.js';

export type BulkMethod = 'replayAll' | 'discardAll' | 'runNow' | 'redact';

/** `skipped` counts those that a redaction could not reach, since they are unfinished. */
export interface Changed {
  changed: number;
  skipped: number;
}

/** What a viewer is shown of the app's workings, which can name hosts, tables and other customers. */
interface Sight {
  /** The text of errors. */
  errors: boolean;
  /** Errors' codes, classes and stacks, steps' results, and who asked for a replay. */
  internals: boolean;
}

const MAX_GROUPS = 1000;

/** The log refuses a filter with a key that has no value. */
const given = <T extends object>(options: T): T =>
  Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)) as T;

/** Merges objects field by field: numbers are added, the earliest date is kept, and otherwise the first value. */
function sum<T extends object>(parts: T[]): T {
  const total: Record<string, unknown> = {};
  const fields = parts.flatMap((part): [string, unknown][] => Object.entries(part));
  for (const [name, value] of fields) {
    const known = total[name];
    if (typeof known === 'number') total[name] = known + (value as number);
    else if (known === undefined || (known instanceof Date && (value as Date) < known))
      total[name] = value;
  }
  return total as T;
}

function sumBy<T extends object>(parts: T[], keyOf: (part: T) => unknown): T[] {
  const sums = new Map<unknown, T>();
  for (const part of parts) sums.set(keyOf(part), sum([sums.get(keyOf(part)) ?? ({} as T), part]));
  return [...sums.values()];
}

/**
 * The log as one viewer may see it. Each call is made once for each of their tenants and the results are
 * merged, so another tenant's events are never read. Details that are hidden from them are removed here,
 * so that no page can show them by mistake.
 */
export class TenantsLog {
  /** Absent for the whole log. */
  readonly tenants?: string[];
  readonly #log: EventLog;
  readonly #sight: Sight;

  constructor(log: EventLog, tenants: string[] | undefined, sight: Sight) {
    this.#log = log;
    this.tenants = tenants;
    this.#sight = sight;
  }

  /** The caller checks the tenant, since an event's page may carry a filter for another. */
  async get({ id, tenant }: EventName): Promise<EventDetail | undefined> {
    const event = await this.#log.get(id, { tenant });
    return event && this.#shown(event);
  }

  /** In the whole log, this finds only an event that has no tenant. */
  async withId(id: string): Promise<EventRecord[]> {
    const found = await this.#each((tenant) => this.get({ id, tenant }));
    return found.filter((event) => event !== undefined);
  }

  async list(options: Omit<ListOptions, 'oldestFirst'> & { limit: number }): Promise<EventPage> {
    const pages = await this.#each((tenant) => this.#log.list(given({ ...options, tenant })));
    const page = mergePages(pages, options.limit);
    return { ...page, items: page.items.map((event) => this.#shown(event)) };
  }

  async oldestPending(): Promise<Date | undefined> {
    const query = { state: 'pending', oldestFirst: true, limit: 1 } as const;
    const pages = await this.#each((tenant) => this.#log.list(given({ ...query, tenant })));
    const times = pages.flatMap(({ items }) => items.map(({ receivedAt }) => receivedAt));
    return times.sort((a, b) => +a - +b)[0];
  }

  async counts(): Promise<Counts> {
    return sum(await this.#each((tenant) => this.#log.counts(given({ tenant }))));
  }

  async groups(by: GroupOptions['by'], limit: number): Promise<Group[]> {
    // A group that is small for each tenant may be large for them all, and its figures must be whole.
    const each = by !== 'tenant' && (this.tenants?.length ?? 1) > 1 ? MAX_GROUPS : limit;
    const groups = await this.#each((tenant) =>
      this.#log.groups(given({ by, limit: each, tenant })),
    );
    return sumBy(groups.flat(), ({ key }) => key)
      .sort((a, b) => b.failing - a.failing || b.pending - a.pending)
      .slice(0, limit)
      .map((group) => (this.#sight.errors ? group : { ...group, lastError: undefined }));
  }

  async activity(since: Date): Promise<Activity> {
    const all = await this.#each((tenant) => this.#log.activity(given({ since, tenant })));
    const periods = all.flatMap((it) => it.periods);
    const ignoredTypes = all.flatMap((it) => it.ignoredTypes);
    return {
      stepMs: Math.max(...all.map(({ stepMs }) => stepMs)),
      totals: sum(all.map(({ totals }) => totals)),
      periods: sumBy(periods, ({ at }) => +at).sort((a, b) => +a.at - +b.at),
      ignoredTypes: sumBy(ignoredTypes, ({ type }) => type).sort((a, b) => b.count - a.count),
    };
  }

  async change(
    method: BulkMethod,
    filter: Omit<EventFilter, 'tenant'>,
    options: BulkOptions,
  ): Promise<Changed> {
    const results = await this.#each(async (tenant) => {
      const result = await this.#log[method](given({ ...filter, tenant }) as never, given(options));
      if (typeof result === 'number') return { changed: result, skipped: 0 };
      return { changed: result.redacted, skipped: result.skipped };
    });
    return sum(results);
  }

  async pause(options: Omit<PauseOptions, 'tenant'>): Promise<void> {
    await this.#each((tenant) => this.#log.pause(given({ ...options, tenant })));
  }

  #shown<Event extends EventRecord>(event: Event): Event {
    const { errors, internals } = this.#sight;
    if (internals) return event;
    return {
      ...event,
      history: event.history.map(({ attempt, at, durationMs, status, response, error }) => ({
        ...{ attempt, at, durationMs, status, response },
        // An attempt with no error is a success, so a failure keeps an empty one.
        error: errors || error === undefined ? error : '',
      })),
      steps: event.steps.map(({ name, at }) => ({ name, at })),
      replays: event.replays.map(({ at }) => ({ at })),
    };
  }

  #each<T>(call: (tenant: string | undefined) => Promise<T>): Promise<T[]> {
    return Promise.all((this.tenants ?? [undefined]).map(call));
  }
}

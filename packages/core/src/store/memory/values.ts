import type { Counter, CountersBackend, Label, ValuesBackend } from '../backend/index.js';

type Entries<Value> = Map<string, { value: Value; expiresAt: number }>;

/** Named maps in each scope, whose entries can expire. Values and counters are both kept in these. */
export class ExpiringMaps<Value> {
  readonly #scopes = new Map<Label, Map<Label, Entries<Value>>>();

  of(scope: Label, name: Label): Entries<Value> {
    const maps = this.#scopes.get(scope) ?? new Map<Label, Entries<Value>>();
    const entries = maps.get(name) ?? (new Map() as Entries<Value>);
    this.#scopes.set(scope, maps.set(name, entries));
    return entries;
  }

  prune(scope: Label, now: number, limit: number): number {
    const maps = this.#scopes.get(scope) ?? new Map<Label, Entries<Value>>();
    let pruned = 0;
    for (const [name, entries] of maps) {
      for (const [key, { expiresAt }] of entries) {
        if (pruned === limit) return pruned;
        if (expiresAt <= now && entries.delete(key)) pruned++;
      }
      if (entries.size === 0) maps.delete(name);
    }
    return pruned;
  }
}

function live(entries: Entries<string>, key: Label, now: number): string | undefined {
  const entry = entries.get(key);
  return entry && entry.expiresAt > now ? entry.value : undefined;
}

export function memoryValues(sets: ExpiringMaps<string>): ValuesBackend {
  return {
    async read(scope, set, keys) {
      const now = Date.now();
      const entries = sets.of(scope, set);
      const values = new Map<Label, string>();
      for (const key of keys ?? entries.keys()) {
        const value = live(entries, key, now);
        if (value !== undefined) values.set(key, value);
      }
      return { now, values };
    },

    async swap(scope, set, swaps) {
      const now = Date.now();
      const entries = sets.of(scope, set);
      return swaps.map(({ key, from, to, ttlMs = Infinity }) => {
        if (live(entries, key, now) !== from) return false;
        if (to === undefined) entries.delete(key);
        else entries.set(key, { value: to, expiresAt: now + ttlMs });
        return true;
      });
    },
  };
}

const sum = (stored: Counter, added: Counter): Counter => ({
  ...stored,
  count: stored.count + added.count,
  firstAt: Math.min(stored.firstAt, added.firstAt),
  lastAt: Math.max(stored.lastAt, added.lastAt),
});

export function memoryCounters(series: ExpiringMaps<Counter>): CountersBackend {
  return {
    async add(scope, counters, retentionMs) {
      const expiresAt = Date.now() + retentionMs;
      for (const counter of counters) {
        const entries = series.of(scope, counter.series);
        const key = `${counter.at} ${counter.name}`;
        const stored = entries.get(key)?.value;
        entries.set(key, { value: stored ? sum(stored, counter) : { ...counter }, expiresAt });
      }
    },

    read: async (scope, name, since, until) =>
      [...series.of(scope, name).values()]
        .filter(({ value }) => since <= value.at && value.at < until)
        .map(({ value }) => ({ ...value })),
  };
}

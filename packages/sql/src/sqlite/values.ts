// What processes share besides events: values and counters.
import type { CountersBackend, Label, ValuesBackend } from '@tmailr-webhook/core/internal';
import { namedStatements } from '../shared/migrations.js';
import { counterOf, wholeMs, type StoredCounter } from '../shared/records.js';
import type { Connection } from './connection.js';
import { FILES } from './files.generated.js';

const SQL = namedStatements<
  'readSet' | 'readKeys' | 'put' | 'remove' | 'addCounter' | 'readCounters'
>(FILES.values);

function read(db: Connection, scope: Label, set: Label, keys?: Label[]) {
  const now = Date.now();
  const query = { scope, set, now, keys: JSON.stringify(keys) };
  const rows = db.all<{ name: Label; value: string }>(keys ? SQL.readKeys : SQL.readSet, query);
  return { now, values: new Map(rows.map(({ name, value }) => [name, value])) };
}

export function valuesOn(db: Connection): ValuesBackend {
  return {
    read: (scope, set, keys) => db.read(() => read(db, scope, set, keys)),
    swap: (scope, set, swaps) =>
      db.write(() => {
        const keys = swaps.map(({ key }) => key);
        const { now, values } = read(db, scope, set, keys);
        return swaps.map(({ key, from, to, ttlMs }) => {
          if (values.get(key) !== from) return false;
          const expiresAt = ttlMs === undefined ? null : now + wholeMs(ttlMs);
          db.run(to === undefined ? SQL.remove : SQL.put, { scope, set, key, to, expiresAt });
          return true;
        });
      }),
  };
}

export function countersOn(db: Connection): CountersBackend {
  return {
    add: (scope, counters, retentionMs) =>
      db.write(() => {
        const expiresAt = Date.now() + wholeMs(retentionMs);
        for (const counter of counters) db.run(SQL.addCounter, { ...counter, scope, expiresAt });
      }),
    read: (scope, series, since, until) =>
      db.read(() => {
        const rows = db.all<StoredCounter>(SQL.readCounters, { scope, series, since, until });
        return rows.map((row) => counterOf(series, row));
      }),
  };
}

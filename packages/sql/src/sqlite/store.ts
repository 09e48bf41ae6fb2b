import { types } from 'node:util';
import type { Store, WebhookEvent } from '@tmailr-webhook/core';
import { invalidOptions, storeOn } from '@tmailr-webhook/core/internal';
import { resolveOptions, type SqlStoreOptions } from '../shared/options.js';
import { endedEarly, leaseLost, openHold } from '../shared/transaction.js';
import { sqliteBackend } from './backend.js';
import { Connection } from './connection.js';
import { isDatabase, openDatabase, type SqliteDatabase } from './database.js';
import { schemaOf } from './schema.js';
import { apply, insert } from './writes.js';

/** A store in a SQLite file. */
export interface SqliteStore<Database = SqliteDatabase> extends Store {
  /**
   * Commits your writes and the event's "done" mark together. If the lease was lost, it rolls back
   * and throws `lease_lost`. The callback is synchronous.
   *
   * @example
   * await store.transaction(event, (tx) => tx.prepare('insert into mail values (?)').run(event.id));
   */
  transaction<Result>(
    event: WebhookEvent,
    work: (tx: Database) => Result extends PromiseLike<unknown> ? never : Result,
  ): Promise<Result>;
  /** Closes a file that the store opened. A `Database` of your own stays open. */
  close(): void;
}

function notSynchronous(): Error {
  return invalidOptions(
    'On SQLite the callback of store.transaction must be synchronous. Await what you need first.',
  );
}

function runCallback<Result>(database: SqliteDatabase, work: () => Result): Result {
  // The savepoint is gone if the callback, or an error that it swallowed, ended the transaction.
  database.exec('SAVEPOINT tmailr_webhook_callback');
  const result = work();
  if (typeof (result as PromiseLike<unknown> | undefined)?.then === 'function') {
    Promise.resolve(result).catch(() => {});
    throw notSynchronous();
  }
  try {
    database.exec('RELEASE tmailr_webhook_callback');
  } catch (error) {
    throw endedEarly(error);
  }
  return result;
}

/**
 * A durable store in one file, which several processes on one machine can share. It takes a path
 * (and then needs the `libsql` package), or your own libsql or better-sqlite3 `Database`.
 *
 * @example
 * tmailrWebhook({ store: sqliteStore('webhooks.db') });
 */
export function sqliteStore<Database extends SqliteDatabase = SqliteDatabase>(
  pathOrDatabase: string | Database,
  options: SqlStoreOptions = {},
): SqliteStore<Database> {
  const settings = resolveOptions(options);
  const database = isDatabase(pathOrDatabase) ? pathOrDatabase : openDatabase(pathOrDatabase);
  const db = new Connection(database, { ...settings, tune: database !== pathOrDatabase });

  return {
    ...storeOn(sqliteBackend(db)),
    schema: schemaOf(settings.table),

    async transaction<Result>(event: WebhookEvent, work: (tx: Database) => unknown) {
      const hold = openHold(event, work);
      if (types.isAsyncFunction(work)) throw notSynchronous();
      const result = await db.write(() => {
        const value = runCallback(database, () => work(database as Database));
        if (!apply(db, hold.scope, hold.completion())) throw leaseLost();
        return value as Result;
      });
      hold.committed = true;
      return result;
    },

    enqueueIn(tx, scope, entries) {
      if (!isDatabase(tx)) throw invalidOptions('`tx` must be the Database of your transaction.');
      const own = tx === database ? db : new Connection(tx, settings);
      return Promise.resolve(own.join(() => entries.map((entry) => insert(own, scope, entry))));
    },

    close() {
      if (database !== pathOrDatabase && database.open) database.close();
    },
  };
}

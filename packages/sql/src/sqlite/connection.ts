import { WebhookError } from '@tmailr-webhook/core';
import type { Integer } from '../shared/records.js';
import { codeOf, retrying } from '../shared/retry.js';
import { needsTables } from '../shared/setup.js';
import { FOR_LARGE_TABLES, pragma, type SqliteDatabase, type SqliteStatement } from './database.js';
import { schemaOf } from './schema.js';
import { statementsOf, type Statements } from './statements.js';

const isBusy = (error: unknown): boolean => /^SQLITE_(BUSY|LOCKED|PROTOCOL)/.test(codeOf(error));

// Locks are taken only through `exec`. libsql does not reset a prepared statement that finds the file
// locked, and until it is collected it pins an old snapshot, so that every later write fails.
const READ_LOCK = 'PRAGMA schema_version';
const BEGIN_READ = `BEGIN; ${READ_LOCK}`;

/** One database handle: its prepared statements, its set-up and its transactions. */
export class Connection {
  readonly database: SqliteDatabase;
  readonly #table: string;
  readonly #migrate: boolean;
  readonly #statements: Statements;
  readonly #prepared = new Map<string, SqliteStatement>();
  readonly #tune: boolean;
  #ready = false;
  #busyTimeout?: string;
  #lastWrite: Promise<unknown> = Promise.resolve();

  constructor(
    database: SqliteDatabase,
    options: { table: string; migrate: boolean; tune?: boolean },
  ) {
    this.database = database;
    this.#table = options.table;
    this.#migrate = options.migrate;
    this.#tune = options.tune ?? false;
    this.#statements = statementsOf(options.table);
  }

  /** Says how many rows changed. */
  run(name: keyof Statements, parameters: object): number {
    return this.#statement(name).run(parameters).changes;
  }

  all<Row>(name: keyof Statements, parameters: object): Row[] {
    return this.#statement(name).all(parameters) as Row[];
  }

  /** Runs `work` on one snapshot. In WAL mode a read lock does not wait behind writes. */
  read<Result>(work: () => Result): Promise<Result> {
    return retrying(isBusy, () => this.#attempt(BEGIN_READ, work, this.#migrate));
  }

  /** Runs `work` in a write transaction. Writes wait for the file's lock in the order of calling. */
  write<Result>(work: () => Result, create: boolean = this.#migrate): Promise<Result> {
    let started = false;
    const previous = this.#lastWrite;
    const result = retrying(
      (error) => !started && isBusy(error),
      async () => {
        await previous;
        const start = (): Result => ((started = true), work());
        return this.#attempt('BEGIN IMMEDIATE', start, create);
      },
    );
    this.#lastWrite = result.catch(() => {});
    return result;
  }

  /** Runs `work` now, all or nothing, inside whatever transaction the user has open. */
  join<Result>(work: () => Result): Result {
    this.#checkOpen();
    this.database.exec('SAVEPOINT tmailr_webhook');
    try {
      // Tables made here vanish if the user rolls back, so this does not count as the set-up.
      if (!this.#ready) {
        this.database.exec(READ_LOCK);
        if (this.#needsTables(this.#migrate)) this.database.exec(schemaOf(this.#table));
      }
      // Changes nothing, but takes the write lock.
      this.database.exec(`DELETE FROM ${this.#table}_format WHERE 0`);
      return work();
    } catch (error) {
      if (this.database.inTransaction) this.database.exec('ROLLBACK TO tmailr_webhook');
      throw error;
    } finally {
      if (this.database.inTransaction) this.database.exec('RELEASE tmailr_webhook');
    }
  }

  #statement(name: keyof Statements): SqliteStatement {
    let statement = this.#prepared.get(name);
    if (!statement) {
      statement = this.database.prepare(this.#statements[name]);
      this.#prepared.set(name, statement);
    }
    return statement;
  }

  #checkOpen(): void {
    if (!this.database.open) throw new WebhookError('store_unavailable', 'The database is closed.');
  }

  #attempt<Result>(begin: string, work: () => Result, create: boolean): Result {
    const { database } = this;
    this.#checkOpen();
    // Joining a transaction that the user left open would acknowledge what may yet roll back.
    if (database.inTransaction) {
      const error = new Error('A transaction of your own is still open on this Database.');
      throw Object.assign(error, { code: 'SQLITE_BUSY' });
    }
    // SQLite's own wait for a lock blocks the event loop, so it is off while the store works.
    this.#busyTimeout ??= pragma(database, 'busy_timeout');
    const blocks = this.#busyTimeout !== '0';
    if (blocks) database.exec('PRAGMA busy_timeout = 0');
    try {
      if (!this.#ready) this.#setUp(create);
      return this.#transaction(begin, work);
    } finally {
      if (blocks) database.exec(`PRAGMA busy_timeout = ${this.#busyTimeout}`);
    }
  }

  #transaction<Result>(begin: string, work: () => Result): Result {
    const { database } = this;
    try {
      database.exec(begin);
      const result = work();
      database.exec('COMMIT');
      return result;
    } catch (error) {
      if (database.open && database.inTransaction) database.exec('ROLLBACK');
      throw error;
    }
  }

  #setUp(create: boolean): void {
    const { database } = this;
    const missing = this.#transaction(BEGIN_READ, () => this.#needsTables(create));
    database.exec('PRAGMA journal_mode = WAL');
    if (Number(pragma(database, 'synchronous')) < 3) database.exec('PRAGMA synchronous = FULL');
    if (this.#tune) database.exec(FOR_LARGE_TABLES);
    if (missing) this.#transaction('BEGIN IMMEDIATE', () => database.exec(schemaOf(this.#table)));
    this.#ready = true;
  }

  #needsTables(create: boolean): boolean {
    const name = `${this.#table}_format`;
    const all = (sql: string) => this.database.prepare(sql).all() as { version: Integer }[];
    const exists = all(`SELECT 1 FROM sqlite_master WHERE name = '${name}'`).length > 0;
    const [row] = exists ? all(`SELECT version FROM ${name} ORDER BY version DESC`) : [];
    return needsTables(row && Number(row.version), this.#table, create);
  }
}

import { randomUUID } from 'node:crypto';
import { within } from '@tmailr-webhook/core/internal';
import { FROZEN_MS, gaveUp, ignoreError } from '../shared/pool.js';
import { codeOf, PATIENCE_MS } from '../shared/retry.js';
import { Statements, type Parts, type Target } from './statements.js';

/** The part of a mysql2/promise `PoolConnection` that the store uses. */
export interface MysqlConnection {
  query(sql: string, values?: unknown[]): Promise<unknown>;
  release(): void;
}

/** The part of a mysql2/promise `Pool` that the store uses. */
export interface MysqlPool {
  getConnection(): Promise<MysqlConnection>;
}

/** The callback-style connection that a mysql2/promise one wraps. */
export interface InnerConnection extends NodeJS.EventEmitter {
  config: { multipleStatements?: boolean };
  stream?: { destroy(): void; ref(): void; unref(): void };
  /** False until it has logged in. */
  authorized?: boolean;
  destroy(): void;
  promise(): Connection;
}

export interface Connection {
  query(options: object): Promise<[unknown, unknown]>;
  release(): void;
  destroy(): void;
  connection: InnerConnection;
}

interface Field {
  name: string;
  buffer(): Buffer | null;
}

/** The answer to a statement that gives no rows. */
export interface Written {
  affectedRows: number;
  serverStatus: number;
}

const [IN_TRANSACTION, AUTOCOMMIT] = [1, 2];

export const leftOpen = (written: Written): boolean =>
  (written.serverStatus & IN_TRANSACTION) !== 0;

/** The connections whose last write showed `autocommit` on. A read on one needs no COMMIT after it. */
const autocommitting = new WeakSet<InnerConnection>();

/** A deadlock on the table's AUTO-INC lock, which replays take, is reported as a failure to read it. */
export const isTransient = (error: unknown): boolean =>
  /^ER_(LOCK_DEADLOCK|LOCK_WAIT_TIMEOUT|CHECKREAD|AUTOINC_READ_FAILED)$/.test(codeOf(error));

/** Too large, bad data, a broken constraint, or a signal from a user's trigger. */
export const blamesItem = (error: unknown): boolean =>
  codeOf(error) === 'ER_NET_PACKET_TOO_LARGE' ||
  /^(22|23|45)|^HY000 3819$/.test(stateOf(error as { sqlState?: string; errno?: number }));

const stateOf = (error?: { sqlState?: string; errno?: number }): string =>
  `${error?.sqlState} ${error?.errno}`;

/** With these, every column but the body comes back as text, whatever the pool's own settings. */
export const AS_TEXT: object = {
  rowsAsArray: false,
  nestTables: false,
  typeCast(field: Field): Buffer | string | null {
    const value = field.buffer();
    return field.name === 'body' || value === null ? value : value.toString();
  },
};

export function destroy(connection: InnerConnection): void {
  connection.destroy();
  // The driver only half-closes the socket, and a dead server never closes its half.
  connection.stream?.destroy();
}

/** One connection from the pool, for as long as the store has it. */
export class Session extends Statements {
  readonly isUsers = false;
  readonly connection: Connection;
  /** Starts each statement, so that one which is given up on can be found on the server. */
  readonly label: string = `/* tmailr-webhook ${randomUUID()} */`;
  /** How long a statement may take. */
  patienceMs: number = PATIENCE_MS;
  inTransaction = false;
  /** Whether a statement was given up on. */
  wentSilent = false;
  /** Asked before `atomically` commits. What it throws rolls the transaction back. */
  checkTable?: () => Promise<void>;
  #owned = true;
  /** With `autocommit` off, any statement opens a transaction. Only a write says whether it did. */
  #maybeOpen = false;
  /** The server variables to put back. */
  readonly #changed = new Set<string>();

  constructor(connection: Connection, target: Target) {
    super(target);
    this.connection = connection;
    // The pool listens for one error only.
    const inner = connection.connection;
    if (!inner.listeners('error').includes(ignoreError)) inner.on('error', ignoreError);
  }

  async rows<Row>(sql: string, parts?: Parts): Promise<Row[]> {
    return (await this.#send(sql, parts)) as Row[];
  }

  /** Gives the last statement's `affectedRows`, which for an UPDATE that changes nothing depends on FOUND_ROWS. */
  async run(sql: string, parts?: Parts): Promise<number> {
    const written = [await this.#send(sql, parts)].flat().at(-1) as Written;
    this.#maybeOpen = leftOpen(written);
    if (written.serverStatus & AUTOCOMMIT) autocommitting.add(this.connection.connection);
    else autocommitting.delete(this.connection.connection);
    return written.affectedRows;
  }

  /** Sets server variables until the connection goes back to the pool. */
  async set(variables: Record<string, string | number>): Promise<void> {
    const names = Object.keys(variables);
    const unsaved = names.filter((name) => !this.#changed.has(name));
    const saving = unsaved.map((name) => `@tmailr_${name} = @@SESSION.${name}`);
    const setting = names.map((name) => `SESSION ${name} = ${variables[name]}`);
    await this.run(`SET ${[...saving, ...setting].join()}`);
    for (const name of unsaved) this.#changed.add(name);
  }

  /** The server ends the session, and frees its locks, if the client is silent for this long. */
  allowSilence(ms: number): Promise<void> {
    return this.set({ wait_timeout: Math.ceil(ms / 1000) });
  }

  async begin(silenceMs: number, isolation?: string): Promise<void> {
    await this.commit();
    await this.allowSilence(silenceMs);
    if (isolation) await this.run(`SET TRANSACTION ISOLATION LEVEL ${isolation}`);
    await this.run('START TRANSACTION');
    this.inTransaction = true;
  }

  /**
   * Runs statements that are right at any isolation level, and commits unless one fails. False, with
   * nothing sent, if they are large. Where the connection allows it, they all take one round trip.
   */
  async transact(statements: string[], parts: Parts): Promise<boolean> {
    const { checked, completion } = this.target;
    const all = { checked: [...checked].join(), ...parts };
    const filled = statements.map((statement) => this.fill(statement, all));
    const script = [...filled, `COMMIT ${completion}`].join(`; ${this.label} `);
    if (!this.isSmall(script)) return false;
    if (!this.#changed.has('autocommit')) {
      await this.set({ wait_timeout: FROZEN_MS / 1000, autocommit: 0 });
      // Going on would commit what somebody else left unfinished.
      if (this.#maybeOpen) throw new Error('A connection from the pool has a transaction open.');
    }
    this.inTransaction = true;
    if (this.connection.connection.config.multipleStatements) await this.run(script);
    else for (const statement of filled) await this.#send(statement);
    await this.commit();
    return true;
  }

  /** Makes the statements so far durable, if `autocommit` has not. */
  async commit(): Promise<void> {
    if (this.#maybeOpen) await this.run(`COMMIT ${this.target.completion}`);
    this.inTransaction = false;
  }

  /** Never rejects. */
  async rollBack(): Promise<void> {
    await this.#tidy(`ROLLBACK ${this.target.completion}`);
    this.inTransaction = false;
  }

  async atomically<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.inTransaction) return work();
    await this.begin(FROZEN_MS, this.target.isolation);
    const result = await work();
    await this.checkTable?.();
    await this.commit();
    return result;
  }

  /** Never rejects. */
  async release(): Promise<void> {
    const restoring = [...this.#changed].map(
      (variable) => `SESSION ${variable} = @tmailr_${variable}, @tmailr_${variable} = NULL`,
    );
    if (restoring.length > 0) await this.#tidy(`SET ${restoring.join()}`);
    if (this.#owned) this.connection.release();
    this.#owned = false;
  }

  destroy(): void {
    if (!this.#owned) return;
    this.#owned = false;
    destroy(this.connection.connection);
  }

  /** A connection that cannot be put back as it was found does not go back. */
  async #tidy(sql: string): Promise<void> {
    if (this.#owned) await this.run(sql).catch(() => this.destroy());
  }

  async #send(statement: string, parts?: Parts): Promise<unknown> {
    if (!this.#owned) throw new Error('The connection to MySQL has been closed.');
    const sql = `${this.label} ${this.prepare(statement, parts)}`;
    this.#maybeOpen = !autocommitting.has(this.connection.connection) || this.inTransaction;
    const answer = this.connection.query({ sql, ...AS_TEXT });
    const [result] = await within(this.patienceMs, answer, gaveUp('MySQL', this.patienceMs), () => {
      this.target.abandoned.push(this.label);
      this.wentSilent = true;
      this.destroy();
    });
    return result;
  }
}

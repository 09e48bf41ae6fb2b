import { FROZEN_MS, ignoreError, within } from '../shared/pool.js';
import { codeOf, PATIENCE_MS } from '../shared/retry.js';

/** The part of a mysql2/promise `PoolConnection` that the store uses. */
export interface MysqlConnection {
  query(sql: string, values?: unknown[]): Promise<unknown>;
  release(): void;
}

/** The part of a mysql2/promise `Pool` that the store uses. */
export interface MysqlPool {
  getConnection(): Promise<MysqlConnection>;
}

export interface Connection {
  query(options: object): Promise<[unknown, unknown]>;
  release(): void;
  destroy(): void;
  /** The callback-style connection inside. */
  connection: NodeJS.EventEmitter & { stream?: { destroy(): void } };
}

interface Field {
  name: string;
  buffer(): Buffer | null;
}

interface Written {
  affectedRows: number;
  serverStatus: number;
}

const IN_TRANSACTION = 1;

export const isTransient = (error: unknown): boolean =>
  /^ER_(LOCK_DEADLOCK|LOCK_WAIT_TIMEOUT|CHECKREAD)$/.test(codeOf(error));

/** Too large, bad data, a broken constraint, or a signal from a user's trigger. */
export const blamesItem = (error: unknown): boolean =>
  codeOf(error) === 'ER_NET_PACKET_TOO_LARGE' ||
  /^(22|23|45)|^HY000 3819$/.test(stateOf(error as { sqlState?: string; errno?: number }));

const stateOf = (error?: { sqlState?: string; errno?: number }): string =>
  `${error?.sqlState} ${error?.errno}`;

// Every column but the body comes back as text, whatever the pool's own settings.
const RESULTS = {
  rowsAsArray: false,
  nestTables: false,
  typeCast(field: Field): Buffer | string | null {
    const value = field.buffer();
    return field.name === 'body' || value === null ? value : value.toString();
  },
};

export interface Target {
  table: string;
  maxPacket: number;
}

/** One connection, for as long as the store has it. */
export class Session {
  readonly connection: Connection;
  readonly table: string;
  /** The events table, quoted. */
  readonly events: string;
  readonly #target: Target;
  #owned: boolean;
  /** With `autocommit` off, any statement opens a transaction. Only a write says whether it did. */
  #maybeOpen = false;
  #transaction?: 'own' | 'user';

  /** A connection that is not `owned` is the user's, and is in the user's transaction. */
  constructor(connection: Connection, target: Target, owned: boolean) {
    this.connection = connection;
    this.table = target.table;
    this.events = `\`${target.table}\``;
    this.#target = target;
    this.#owned = owned;
    if (!owned) this.#transaction = 'user';
    // The pool listens for one error only.
    const inner = connection.connection;
    if (owned && !inner.listeners('error').includes(ignoreError)) inner.on('error', ignoreError);
  }

  async rows<Row>(sql: string): Promise<Row[]> {
    return (await this.#send(sql)) as Row[];
  }

  /** What ends a SELECT that must see the latest rows. A user's snapshot may be older. */
  async latest(): Promise<string> {
    if (!this.#transaction) await this.flush();
    return this.#transaction === 'user' ? 'FOR UPDATE' : '';
  }

  /** Gives `affectedRows`, which for an UPDATE that changes nothing depends on FOUND_ROWS. */
  async run(sql: string): Promise<number> {
    const { affectedRows, serverStatus } = (await this.#send(sql)) as Written;
    this.#maybeOpen = (serverStatus & IN_TRANSACTION) !== 0;
    return affectedRows;
  }

  /** Makes the statements so far durable, if `autocommit` has not. */
  async flush(): Promise<void> {
    if (this.#maybeOpen) await this.#end('COMMIT');
  }

  /** Runs the store's own `work` in a transaction that takes no gap locks, or in the open one. */
  async atomically<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.#transaction) return work();
    return this.transaction(FROZEN_MS, work, 'READ COMMITTED');
  }

  /** The server ends the session, and frees its locks, if the client is silent for `idleMs`. */
  async transaction<Result>(
    idleMs: number,
    work: () => Promise<Result>,
    level?: string,
  ): Promise<Result> {
    await this.flush();
    try {
      await this.run(
        `SET @tmailr_wait = @@SESSION.wait_timeout, SESSION wait_timeout = ${Math.ceil(idleMs / 1000)}`,
      );
      if (level) await this.run(`SET TRANSACTION ISOLATION LEVEL ${level}`);
      await this.run('START TRANSACTION');
      this.#transaction = level ? 'own' : 'user';
      const result = await work();
      await this.#end('COMMIT');
      return result;
    } catch (error) {
      await this.rollBack();
      throw error;
    } finally {
      this.#transaction = undefined;
      await this.#tidy('SET SESSION wait_timeout = @tmailr_wait, @tmailr_wait = NULL');
    }
  }

  rollBack(): Promise<void> {
    return this.#tidy('ROLLBACK AND NO CHAIN NO RELEASE');
  }

  release(): void {
    if (this.#owned) this.connection.release();
    this.#owned = false;
  }

  destroy(): void {
    if (!this.#owned) return;
    this.#owned = false;
    this.connection.destroy();
    // The driver only half-closes the socket, and a dead server never closes its half.
    this.connection.connection.stream?.destroy();
  }

  async #end(verb: string): Promise<void> {
    await this.run(`${verb} AND NO CHAIN NO RELEASE`);
  }

  /** A connection that cannot be put back as it was found does not go back. */
  async #tidy(sql: string): Promise<void> {
    if (this.#owned) await this.run(sql).catch(() => this.destroy());
  }

  async #send(sql: string): Promise<unknown> {
    // The server would drop the connection, often before it says why.
    if (sql.length + 16 > this.#target.maxPacket) {
      const message = `This event needs a max_allowed_packet above ${sql.length + 16}. The server has ${this.#target.maxPacket}.`;
      throw Object.assign(new Error(message), { code: 'ER_NET_PACKET_TOO_LARGE' });
    }
    this.#maybeOpen = true;
    const answer = this.connection.query({ sql, ...RESULTS });
    return (await within(PATIENCE_MS, answer, 'MySQL', () => this.destroy()))[0];
  }
}

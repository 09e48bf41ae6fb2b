import type { PoolStoreOptions } from '../shared/options.js';
import { checkOut } from '../shared/pool.js';
import { codeOf, retrying } from '../shared/retry.js';
import { needsTables, untilDone } from '../shared/setup.js';
import { schemaOf } from './schema.js';
import { blamesItem, isTransient, Session, type Connection, type Target } from './session.js';

export interface Pool {
  getConnection(): Promise<Connection>;
  /** The callback-style pool inside, which every `.promise()` wrapper of it shares. */
  pool: { config: { connectionLimit: number } };
}

/** The store's way to its database: set-up and retries. */
export class Server {
  readonly pool: Pool;
  readonly poolSize: number;
  readonly options: Required<PoolStoreOptions>;
  readonly ready: () => Promise<void> = untilDone(() => this.setUp(this.options.migrate));
  readonly #target: Target;
  #checked = false;

  constructor(pool: Pool, options: Required<PoolStoreOptions>) {
    this.pool = pool;
    this.poolSize = pool.pool.config.connectionLimit || Infinity;
    this.options = options;
    this.#target = { table: options.table, maxPacket: Infinity };
  }

  async setUp(create: boolean): Promise<void> {
    const { table } = this.options;
    await this.#use(async (session) => {
      if (!needsTables(await this.#format(session), table, create)) return;
      for (const statement of schemaOf(table)) await session.run(statement);
    });
    this.#checked = true;
  }

  async open(): Promise<Session> {
    return new Session(await checkOut(this.pool.getConnection()), this.#target, true);
  }

  /** Checks the set-up through the user's own connection, since that may be the pool's last. */
  async borrow(connection: Connection): Promise<Session> {
    const session = new Session(connection, this.#target, false);
    if (!this.#checked && needsTables(await this.#format(session), this.options.table, true)) {
      await this.ready();
    }
    this.#checked = true;
    return session;
  }

  /** Runs `work`, which must be safe to start again after a deadlock, and commits it. */
  async use<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    await this.ready();
    return this.#use(work);
  }

  async #format(session: Session): Promise<number | undefined> {
    const [limit] = await session.rows<{ size: string }>('SELECT @@max_allowed_packet AS size');
    this.#target.maxPacket = Number(limit?.size);
    try {
      const [row] = await session.rows<{ version: string }>(
        `SELECT version FROM ${session.table}_format ORDER BY version DESC LIMIT 1`,
      );
      return row && Number(row.version);
    } catch (error) {
      // The second means that the table is newer than the snapshot of the user's transaction.
      if (/^ER_(NO_SUCH_TABLE|TABLE_DEF_CHANGED)$/.test(codeOf(error))) return undefined;
      throw error;
    }
  }

  #use<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return retrying(isTransient, async () => {
      const session = await this.open();
      try {
        const result = await work(session);
        await session.flush();
        return result;
      } catch (error) {
        // Any other error may mean a dead connection, or one to a server that is now a replica.
        if (isTransient(error) || blamesItem(error)) await session.rollBack();
        else session.destroy();
        throw error;
      } finally {
        session.release();
      }
    });
  }
}

import type { PoolStoreOptions } from '../shared/options.js';
import { retrying } from '../shared/retry.js';
import { needsTables, untilDone } from '../shared/setup.js';
import { namesOf, type Names } from './names.js';
import { schemaOf } from './schema.js';
import { BEGIN_OWN, blamesItem, isTransient, Session, type Pool } from './session.js';

/** The store's way to its database: set-up, retries and isolation. */
export class Server {
  readonly pool: Pool;
  readonly names: Names;
  readonly options: Required<PoolStoreOptions>;
  readonly ready: () => Promise<void> = untilDone(() => this.setUp(this.options.migrate));
  #checked = false;
  /** A lone statement runs at the default level. If that is stricter, it needs a transaction. */
  #strict = false;

  constructor(pool: Pool, options: Required<PoolStoreOptions>) {
    this.pool = pool;
    this.options = options;
    this.names = namesOf(options.table);
  }

  async setUp(create: boolean): Promise<void> {
    const { table } = this.options;
    await this.#use(async (session) => {
      const { rows } = await session.send('SHOW default_transaction_isolation');
      this.#strict = rows[0]?.[0] !== 'read committed';
      if (needsTables(await this.#format(session), table, create)) {
        await session.send(`SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${schemaOf(table)}`);
      }
    });
    this.#checked = true;
  }

  /** Asks through the user's own connection if it can, since that may be the pool's last. */
  async readyFor(session: Session): Promise<void> {
    if (this.#checked) return;
    if (needsTables(await this.#format(session), this.options.table, true)) await this.ready();
    this.#checked = true;
  }

  /** Runs one statement, whose first column is JSON text, and commits it. */
  async json<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    await this.ready();
    return this.#use(async (session) => {
      if (!this.#strict) return session.json<Row>(text, values);
      await session.send(BEGIN_OWN);
      const rows = await session.json<Row>(text, values);
      await session.send('COMMIT');
      return rows;
    });
  }

  /** Never fails for want of a table, which would abort a user's transaction. */
  async #format(session: Session): Promise<number | undefined> {
    const name = `${this.names.prefix}_format`;
    const [found] = await session.json('SELECT (to_regclass($1) IS NOT NULL)::text', [name]);
    if (!found) return undefined;
    const [version] = await session.json<number | null>(`SELECT max(version)::text FROM ${name}`);
    return version ?? undefined;
  }

  #use<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return retrying(isTransient, async () => {
      const session = await Session.open(this.pool);
      try {
        return await work(session);
      } catch (error) {
        // Any other error may mean a dead connection, or one to a server that is now a replica.
        if (!isTransient(error) && !blamesItem(error)) session.destroy();
        else if (this.#strict) await session.rollBack();
        throw error;
      } finally {
        session.release();
      }
    });
  }
}

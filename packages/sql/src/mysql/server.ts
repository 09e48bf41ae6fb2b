// Every call to MySQL goes through `Server`. The first one reads the server's settings, and sets the
// tables up or upgrades them. Each call then borrows a session, and starts again after a deadlock.
//
// A restore or a failover can put other tables under a running process. So a write checks that the
// events table is still one that has been looked at, and if it is not, the set-up runs again.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { WebhookError } from '@tmailr-webhook/core';
import {
  isBehind,
  mayBeRestoring,
  needsMigrate,
  untilDone,
  type Forbidden,
} from '../shared/migrations.js';
import type { ResolvedOptions } from '../shared/options.js';
import { checkOut, ignoreError, poolWarnings } from '../shared/pool.js';
import { codeOf, retrying } from '../shared/retry.js';
import { FILES } from './files.generated.js';
import { integer, statementsOf } from './literals.js';
import { LATEST, migrate, readFormat, type FirstUse } from './migrate.js';
import { closePool, isFull, limitOf, listOf, type Pool, type Pools } from './pool.js';
import { blamesItem, destroy, isTransient, Session } from './session.js';
import { logsStatements, readSettings, warningsOf } from './settings.js';
import type { Target } from './statements.js';
import { createdAt, inspect, readEachTable, untilQuiet } from './tables.js';

const SQL = statementsOf<'stillRunning' | 'tryWriting'>(FILES.server);

const READ_ONLY =
  /^ER_(OPTION_PREVENTS_STATEMENT|CANT_EXECUTE_IN_READ_ONLY_TRANSACTION|READ_ONLY_MODE)$/;

/** Rolls back a transaction that finds itself on another events table than the one that was checked. */
class TableReplaced extends Error {}

/** The driver's error, or one that names the fix. */
function explained(error: unknown, table: string): unknown {
  const { message } = error as Error;
  const refusal = (hint: string) =>
    new WebhookError('store_unavailable', `${message}. ${hint}`, { hint, cause: error });
  // An upgrade by an account that may not grant leaves the new tables closed to the others.
  if (codeOf(error) === 'ER_TABLEACCESS_DENIED_ERROR') {
    return refusal(
      `Grant SELECT, INSERT, UPDATE and DELETE on ${table} and each ${table}_* table.`,
    );
  }
  if (READ_ONLY.test(codeOf(error))) return refusal('Point the store at the writable primary.');
  const isMissing = /^ER_(NO_SUCH_TABLE|KEY_DOES_NOT_EXITS|BAD_FIELD_ERROR)$/.test(codeOf(error));
  return isMissing ? needsMigrate(message, error) : error;
}

/** The store's way to its database: set-up, connections and retries. */
export class Server {
  readonly poolSize: number;
  readonly options: ResolvedOptions;
  readonly target: Target;
  readonly location: string;
  ready: () => Promise<void> = untilDone(() => this.setUp());
  /** Known once the tables have been found fit for use. */
  storeId?: string;
  /** Whether a lock wait that times out rolls its whole transaction back. */
  rollsBackOnTimeout = false;
  readonly #pools: Pools;
  readonly #notes: string[] = [];
  readonly #ownsPool: boolean;
  /** The sessions of the main pool that the store's own calls hold. */
  readonly #held = new Set<Session>();
  /** Sessions that wait a moment for the next batch of inserts. */
  readonly #kept = new Set<Session>();
  #closed?: Promise<unknown>;

  constructor(pools: Pools, options: ResolvedOptions, ownsPool: boolean) {
    const { connectionConfig = {} } = pools.main.pool.config;
    const { host, port, socketPath, database = '' } = connectionConfig;
    this.#pools = pools;
    this.poolSize = limitOf(pools.main);
    this.options = options;
    this.#ownsPool = ownsPool;
    this.location = `mysql://${socketPath ?? `${host}:${port}`}/${database}#${options.table}`;
    this.target = {
      table: options.table,
      database,
      maxPacket: Infinity,
      isolation: 'READ COMMITTED',
      completion: '',
      abandoned: [],
      checked: new Set(),
    };
  }

  /** How many of the main pool's connections the store's own calls hold. Each will soon be back. */
  get inUse(): number {
    return this.#held.size;
  }

  get #allPools(): Pool[] {
    const { main, inserts } = this.#pools;
    return inserts ? [main, inserts] : [main];
  }

  /** Checks the tables, and runs the migrations that are due. `forbidden` allows only a first set-up. */
  async setUp(forbidden?: Forbidden): Promise<void> {
    const { table, migrate: allowed } = this.options;
    const format = await this.#use(async (session) => {
      const settings = await readSettings(session);
      this.target.maxPacket = Number(settings.packet);
      this.target.isolation = logsStatements(settings) ? 'REPEATABLE READ' : 'READ COMMITTED';
      this.target.completion = /^(NO_CHAIN|0)$/.test(settings.completion)
        ? ''
        : 'AND NO CHAIN NO RELEASE';
      this.rollsBackOnTimeout = settings.rolls_back === '1';
      this.target.checked.add(await createdAt(session, table));
      return readFormat(session);
    });
    if (!format && this.storeId !== undefined) {
      throw mayBeRestoring(`The table ${table}_format has gone`);
    }
    if (isBehind(format, table, allowed ? undefined : '`migrate` is false', LATEST)) {
      return this.migrate({ forbidden });
    }
    await this.#use(readEachTable);
    this.storeId = format?.store_id ?? '';
  }

  async migrate(firstUse?: FirstUse): Promise<void> {
    const { table } = this.options;
    await this.#use(async (session) => {
      try {
        this.#notes.push(...(await migrate(session, table, firstUse)));
        this.storeId = (await readFormat(session))?.store_id ?? '';
        this.target.checked.add(await createdAt(session, table));
      } finally {
        session.destroy();
      }
    });
  }

  /** Rejects while a table or a key is missing, or the server takes no writes. */
  check(): Promise<void> {
    return this.use(async (session) => {
      const { fault } = await inspect(session, this.options.table);
      if (fault) throw needsMigrate(fault);
      await session.run(SQL.tryWriting);
    });
  }

  async close(): Promise<void> {
    if (this.#ownsPool) await (this.#closed ??= Promise.all(this.#allPools.map(closePool)));
  }

  async warnings(): Promise<string[]> {
    const settings = await this.use(readSettings);
    return [...warningsOf(settings), ...poolWarnings(this.poolSize), ...this.#notes];
  }

  isFull(): boolean {
    return isFull(this.#pools.main);
  }

  async open(pool: Pool = this.#pools.main): Promise<Session> {
    // A pool is also full while the server is silent, and then the user's transactions are not to blame.
    const isHeldByUser = () =>
      isFull(pool) &&
      this.inUse === 0 &&
      listOf(pool.pool._allConnections).every(({ authorized }) => authorized);
    const connection = await checkOut(pool.getConnection(), isHeldByUser);
    return new Session(connection, this.target);
  }

  /** Runs `work`, which must be safe to start again after a deadlock, and commits it. */
  async use<Result>(
    work: (session: Session) => Promise<Result>,
    isInsert = false,
  ): Promise<Result> {
    const { ready } = this;
    try {
      await ready();
      return await this.#use((session) => {
        session.checkTable = () => this.#demandSameTable(session);
        return work(session);
      }, isInsert);
    } catch (error) {
      if (!(error instanceof TableReplaced)) throw explained(error, this.options.table);
      if (this.ready === ready) this.ready = untilDone(() => this.#setUpAgain());
      return this.use(work, isInsert);
    }
  }

  /** The transaction holds the table, so nobody can replace it between this and the commit. */
  async #demandSameTable(session: Session): Promise<void> {
    const created = await createdAt(session, this.options.table);
    if (!this.target.checked.has(created)) throw new TableReplaced();
  }

  /** After a restore, a rebuild or a failover. */
  async #setUpAgain(): Promise<void> {
    await this.#use((session) => untilQuiet(session, this.options.table));
    await this.setUp();
  }

  #use<Result>(work: (session: Session) => Promise<Result>, isInsert = false): Promise<Result> {
    return retrying(isTransient, async () => {
      const session = await (isInsert ? this.#forInserts() : this.#hold());
      let keeps = false;
      try {
        await this.#killAbandoned(session);
        const result = await work(session);
        await session.commit();
        keeps = isInsert && (this.#pools.inserts ? !this.#held.has(session) : !this.isFull());
        return result;
      } catch (error) {
        // Any other error may mean a dead connection, or one to a server that is now a replica.
        if (isTransient(error) || blamesItem(error)) await session.rollBack();
        else session.destroy();
        // If the path has gone silent, each idle connection would cost another call as long a wait.
        if (session.wentSilent) {
          for (const { pool } of this.#allPools) listOf(pool._freeConnections).forEach(destroy);
        }
        throw error;
      } finally {
        if (keeps) void this.#keep(session);
        else await this.#release(session);
      }
    });
  }

  async #hold(): Promise<Session> {
    const session = await this.open();
    this.#held.add(session);
    return session;
  }

  async #forInserts(): Promise<Session> {
    const [kept] = this.#kept;
    if (kept && this.#kept.delete(kept)) return kept;
    const { inserts } = this.#pools;
    return inserts && !isFull(inserts) ? this.open(inserts) : this.#hold();
  }

  async #release(session: Session): Promise<void> {
    await session.release();
    this.#held.delete(session);
  }

  /**
   * A batch that is already waiting sets off in the next turn of the event loop. Handing it this session
   * saves the two statements that set one up and tidy it, which were 7% of receiving in interleaved runs.
   */
  async #keep(session: Session): Promise<void> {
    this.#kept.add(session);
    await nextTurn();
    await nextTurn();
    if (this.#kept.delete(session)) await this.#release(session);
  }

  /**
   * A statement that is waiting does not notice that its client has gone, and keeps its thread and
   * locks. So the next call ends it, before starting one that may get stuck in the same place. It is
   * found by its label, since after a failover its thread's number is somebody else's.
   */
  async #killAbandoned(session: Session): Promise<void> {
    const labels = this.target.abandoned.splice(0);
    if (labels.length === 0) return;
    const threads = await session.rows<{ thread: string }>(SQL.stillRunning, {
      length: integer(session.label.length),
      labels: `'${labels.join("', '")}'`,
    });
    for (const { thread } of threads)
      await session.run(`KILL ${integer(thread)}`).catch(ignoreError);
  }
}

// Every call to PostgreSQL goes through `Server`. The first one finds the tables, and sets them up or
// upgrades them. After that a call is one statement, which names its function in full, so that nothing
// is kept on a connection and any pooler will do.
import { WebhookError } from '@tmailr-webhook/core';
import {
  isBehind,
  mayBeRestoring,
  namedStatements,
  needsMigrate,
  revisionOf,
  tableLost,
  untilDone,
  type Forbidden,
  type Recorded,
} from '../shared/migrations.js';
import type { ResolvedOptions } from '../shared/options.js';
import { FROZEN_MS } from '../shared/pool.js';
import { codeOf, retrying } from '../shared/retry.js';
import { FILES } from './files.generated.js';
import { BEGIN_MIGRATION, LATEST, schemaOf, type Schema } from './migrate.js';
import type { Pool } from './pool.js';
import {
  answersOf,
  BEGIN_OWN,
  blamesItem,
  isTransient,
  Session,
  type Queryable,
  type Rows,
} from './session.js';

type Question = 'locate' | 'restoring' | 'missing' | 'risks' | 'strangers' | 'exposed';
export const INSPECT: Record<Question, string> = namedStatements(FILES.server);

const MIGRATION_MS = 3600e3;
const IN_TRANSACTION = 'a call inside your transaction never upgrades it';

/** Where the tables turned out to be. */
export interface Home {
  database: string;
  /** Ready for a statement. */
  schema: string;
  /** The format table's. It tells this database from one of the same name on another server. */
  oid: string;
  /** A lone statement runs at the default level. If that is stricter, it needs a transaction. */
  strict: boolean;
  recorded?: Recorded;
}

const unavailable = (message: string, hint: string, cause: unknown): WebhookError =>
  new WebhookError('store_unavailable', message, { hint, cause });

/** Adds the fix to those errors of a call that have one. */
function explained(error: unknown): unknown {
  const { message } = error as Error;
  switch (codeOf(error)) {
    // No such table, function or schema, or else no such key or trigger.
    case '42P01':
    case '42883':
    case '3F000':
    case 'TW004':
      return mayBeRestoring(`Part of the store is missing: ${message}`, {
        hint: 'Every write is refused until the store is whole.',
        cause: error,
      });
    case '25006':
      return unavailable(
        'PostgreSQL is read-only.',
        'Connect to the primary, and check that it has room and that default_transaction_read_only is off.',
        error,
      );
    case '42501':
      return unavailable(
        `PostgreSQL refused the store: ${message}.`,
        "Grant this role SELECT, INSERT, UPDATE and DELETE on the store's tables, and USAGE on its sequence.",
        error,
      );
    default:
      return error;
  }
}

/** The store's way to its database: set-up, retries and isolation. */
export class Server implements Queryable {
  readonly pool: Pool;
  readonly schema: Schema;
  readonly options: ResolvedOptions;
  readonly ready: () => Promise<Home> = untilDone(() => this.#setUp(() => this.#forbidden));
  readonly #forbidden?: Forbidden;
  #home?: Home;

  constructor(pool: Pool, options: ResolvedOptions) {
    this.pool = pool;
    this.options = options;
    this.schema = schemaOf(options.table);
    if (!options.migrate) this.#forbidden = '`migrate` is false';
  }

  /** Sets up, upgrades, or restores what is missing. If nothing is, it locks no table. */
  async migrate(): Promise<void> {
    const { schema, recorded } = await this.#setUp(() => undefined, true);
    await this.#use(async (session) => {
      const done = `${schema}.${this.schema.table}_done`;
      const missing = await session.json(INSPECT.missing, [schema, this.schema.parts, done]);
      // A newer release's parts are not ours to judge.
      if (missing.length === 0 || revisionOf(recorded) > LATEST) return;
      await this.#runScript(session, this.schema.script);
    });
  }

  /** Closes the tables again if they have been opened, or else throws. */
  async keepClosed(): Promise<void> {
    const home = await this.ready();
    await this.#use((session) => this.#keepOut(session, home, this.options.migrate));
  }

  /** Asks through the user's own transaction if it must, since that may have the last connection. */
  async readyFor(tx: Queryable): Promise<Home> {
    if (this.#home) return this.#home;
    const { totalCount, idleCount, waitingCount, options } = this.pool;
    if (totalCount - idleCount + waitingCount < options.max) return this.locateAgain();
    const home = await this.#locate(tx);
    const { table } = this.options;
    const seen = home.recorded && !isBehind(home.recorded, table, IN_TRANSACTION, LATEST);
    return seen ? home : this.locateAgain();
  }

  /** Through the pool, for a call inside a user's transaction. It makes only a first set-up. */
  locateAgain(): Promise<Home> {
    return this.#setUp(({ recorded }) => (recorded ? IN_TRANSACTION : this.#forbidden));
  }

  /** A function's name, in full, so that no `search_path` can hide it. */
  nameOf({ schema }: Home, name: string): string {
    return `${schema}.${this.schema.table}_${name}`;
  }

  /** Calls one of the store's functions that give rows of JSON text. */
  async call<Row>(name: string, ...values: unknown[]): Promise<Row[]> {
    return this.json<Row>(`SELECT ${await this.#callOf(name, values)} AS answer`, values);
  }

  /** Calls one that gives columns. */
  async select<Row>(name: string, ...values: unknown[]): Promise<Row[]> {
    return (await this.#run(`SELECT * FROM ${await this.#callOf(name, values)}`, values)) as Row[];
  }

  async json<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    return answersOf(await this.#run(text, values));
  }

  async #callOf(name: string, values: unknown[]): Promise<string> {
    const parameters = values.map((_, index) => `$${index + 1}`).join(', ');
    return `${this.nameOf(this.#home ?? (await this.ready()), name)}(${parameters})`;
  }

  /** Runs one statement and commits it. */
  async #run(text: string, values?: unknown[]): Promise<Rows> {
    const { strict } = this.#home ?? (await this.ready());
    return this.#use(async (session) => {
      if (!strict) return session.send(text, values);
      await session.send(BEGIN_OWN);
      const rows = await session.send(text, values);
      await session.send('COMMIT');
      return rows;
    });
  }

  /** Runs the migrations that are due, unless `forbidden` gives a reason. `isAsked` is for `migrate`. */
  #setUp(forbidden: (home: Home) => Forbidden | undefined, isAsked = false): Promise<Home> {
    const { table, migrate } = this.options;
    const behind = (home: Home): boolean => {
      // A migration makes the table and its row together, so only a restore shows one without the other.
      if (home.schema && !home.recorded && !isAsked)
        throw mayBeRestoring(`${table}_format is empty`);
      return isBehind(home.recorded, table, forbidden(home), LATEST);
    };
    return this.#use(async (session) => {
      let home = await this.#locate(session);
      if (behind(home)) {
        if (!home.schema && !isAsked) await this.#demandNewStore(session);
        const stillBehind = async () => behind(await this.#locate(session));
        await this.#runScript(session, this.schema.script, stillBehind);
        home = await this.#locate(session);
      }
      await this.#keepOut(session, home, migrate || isAsked);
      return (this.#home = home);
    });
  }

  /** A database with no tables looks the same whether it is new or a restore has yet to fill it. */
  async #demandNewStore(session: Session): Promise<void> {
    const { table } = this.options;
    if (this.#home) throw mayBeRestoring(`The table ${table}_format has gone`);
    const restores = await session.json(INSPECT.restoring).catch((error: unknown) => {
      // This role may not see other sessions.
      if (codeOf(error) === '42501') return [];
      throw error;
    });
    if (restores.length === 0) return;
    throw mayBeRestoring(`The table ${table} is not set up, and pg_restore is connected`);
  }

  /** A restore, or a grant on the whole schema, can open tables that the migration had closed. */
  async #keepOut(session: Session, { schema }: Home, mayRevoke: boolean): Promise<void> {
    const strangers = () => session.json<string>(INSPECT.strangers, [schema, this.schema.tables]);
    let roles = await strangers();
    if (roles.length > 0 && mayRevoke) {
      await this.#runScript(session, this.schema.closeScript);
      roles = await strangers();
    }
    if (roles.length === 0) return;
    throw needsMigrate(
      `The store's tables are open to ${roles.join(' and ')}, which could read payloads or forge an ` +
        "event. Give the app's role grants of its own, and let the tables' owner revoke the others",
    );
  }

  /** One transaction, so it can be killed at any point. Another process may have got there first. */
  async #runScript(
    session: Session,
    script: string,
    stillNeeded?: () => Promise<boolean>,
  ): Promise<void> {
    const { table } = this.options;
    try {
      const begin = `${BEGIN_MIGRATION} SET LOCAL idle_in_transaction_session_timeout = ${FROZEN_MS}`;
      await session.send(begin, undefined, MIGRATION_MS);
      const isNeeded = (await stillNeeded?.()) ?? true;
      await session.send(isNeeded ? script : 'COMMIT', undefined, MIGRATION_MS);
    } catch (error) {
      const { message, table: faulty, detail } = error as Record<string, string>;
      if (codeOf(error) === 'TW001') throw tableLost(faulty as string, table);
      if (codeOf(error) === '23505') {
        const problem = `The table ${faulty} has lost its key, and holds two rows for one: ${detail}`;
        throw unavailable(problem, 'Restore the backup again, or delete the later copies.', error);
      }
      // No right to, or a read-only server.
      if (!/^(42501|25006)$/.test(codeOf(error))) throw error;
      throw needsMigrate(`This user cannot set up or upgrade ${table}: ${message}`, error);
    }
  }

  async #locate(via: Queryable): Promise<Home> {
    const { format } = this.schema;
    const [home] = (await via.json(INSPECT.locate, [format])) as [Home];
    if (!home.schema) return home;
    const [recorded] = await via.json<Recorded>(
      `SELECT to_json(f)::text AS answer FROM ${format} f ORDER BY version DESC LIMIT 1`,
    );
    return { ...home, recorded };
  }

  #use<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    return retrying(isTransient, async () => {
      const session = await Session.open(this.pool);
      try {
        return await work(session);
      } catch (error) {
        if (isTransient(error) || blamesItem(error)) await session.rollBack();
        // The server may now be a replica.
        else if ((error as { severity?: string }).severity) session.destroy();
        else session.abandon();
        throw explained(error);
      } finally {
        session.release();
      }
    });
  }
}

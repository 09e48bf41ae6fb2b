// Each of these turns a library's transaction into the `tx` of `markDone` and `send`. The store
// writes `$1, $2` for PostgreSQL and `?` for MySQL, each once and in order, and sends only text.
import { noTransaction, type QueryFunction } from './transaction.js';

const PLACEHOLDER = /\$\d+|\?/g;

/** Some libraries give MySQL's rows as its driver does, with the fields beside them. */
function rowsOf(result: unknown): unknown {
  if (!Array.isArray(result)) return (result as { rows?: unknown }).rows;
  return result.length === 2 && (Array.isArray(result[1]) || !result[1]) ? result[0] : result;
}

/** For the `tx` of `prisma.$transaction(async (tx) => …)`. */
export function fromPrisma(tx: {
  $queryRawUnsafe(sql: string, ...values: unknown[]): PromiseLike<unknown>;
}): QueryFunction {
  return async (sql, values) => {
    // Prisma prepares every statement, and MySQL then cannot be asked if a transaction is open.
    if ('$connect' in tx) throw noTransaction();
    return tx.$queryRawUnsafe(sql, ...values);
  };
}

/** For the `tx` of `db.transaction(async (tx) => …)`, with the `sql` that drizzle-orm exports. */
export function fromDrizzle<Query>(
  tx: { execute(query: NoInfer<Query>): PromiseLike<unknown> },
  sql: (strings: TemplateStringsArray, ...values: unknown[]) => Query,
): QueryFunction {
  return async (text, values) => {
    const strings = text.split(PLACEHOLDER);
    return rowsOf(await tx.execute(sql(Object.assign(strings, { raw: strings }), ...values)));
  };
}

/** For the `tx` of `db.transaction().execute(async (tx) => …)`. */
export function fromKysely(tx: {
  withoutPlugins(): { executeQuery(query: never): PromiseLike<{ rows: unknown }> };
}): QueryFunction {
  return async (sql, parameters) => {
    const query = { kind: 'RawNode', sqlFragments: [sql], parameters: [] };
    const compiled = { sql, parameters, query, queryId: { queryId: 'tmailr-webhook' } };
    return (await tx.withoutPlugins().executeQuery(compiled as never)).rows;
  };
}

/** For the `tx` of `knex.transaction(async (tx) => …)`. */
export function fromKnex(tx: {
  raw(sql: string, values: string[]): PromiseLike<unknown>;
}): QueryFunction {
  return async (sql, values) => rowsOf(await tx.raw(sql.replace(PLACEHOLDER, '?'), values));
}

/** For the `manager` of `dataSource.transaction(async (manager) => …)`, or a `QueryRunner`. */
export function fromTypeorm(manager: {
  query(sql: string, values: string[]): PromiseLike<unknown>;
}): QueryFunction {
  return (sql, values) => manager.query(sql, values);
}

/** For the `transaction` of `sequelize.transaction(async (transaction) => …)`. */
export function fromSequelize(
  sequelize: { query(sql: string, options: object): PromiseLike<unknown> },
  transaction: object,
): QueryFunction {
  return async (sql, bind) => {
    let count = 0;
    const numbered = sql.replace(PLACEHOLDER, () => `$${++count}`);
    const options = { bind, transaction, type: 'RAW', nest: false, plain: false };
    const [rows] = (await sequelize.query(numbered, options)) as unknown[];
    return rows;
  };
}

/** For the `tx` of postgres.js's `sql.begin(async (tx) => …)`. */
export function fromPostgresJs(tx: {
  unsafe(sql: string, values: string[]): PromiseLike<unknown>;
}): QueryFunction {
  return (sql, values) => tx.unsafe(sql, values);
}

// What the store does inside a transaction that holds a user's writes.
import type { WebhookEvent } from '@tmailr-webhook/core';
import {
  invalidOptions,
  leaseOf,
  type EventLease,
  type Fenced,
  type Transactions,
} from '@tmailr-webhook/core/internal';
import { endedEarly, type Nesting } from '../shared/nesting.js';
import { FROZEN_MS } from '../shared/pool.js';
import { REVOKED_MS } from '../shared/records.js';
import { codeOf } from '../shared/retry.js';
import {
  leaseLost,
  noTransaction,
  otherDatabase,
  type Begun,
  type QueryFunction,
} from '../shared/transaction.js';
import { insert, type InsertAnswers } from './batches.js';
import type { Server } from './server.js';
import { isPool, Session, type Client, type Queryable } from './session.js';

const IN_FAILED_TRANSACTION = '25P02';

/** A setting that lasts as long as the transaction, and so shows that it is still the same one. */
const OPEN = 'tmailr_webhook.open';
const IS_OPEN = `coalesce(current_setting('${OPEN}', true) = 'yes', false)`;

/** Statements sent this way have only text parameters and one text column, `answer`. */
function queryableOf(tx: unknown): Queryable {
  if (typeof tx === 'function' && !('query' in tx) && !('unsafe' in tx) && !('raw' in tx)) {
    return {
      async json<Row>(text: string, values: unknown[] = []) {
        const rows = await (tx as QueryFunction)(text, values as string[]);
        if (!Array.isArray(rows))
          throw invalidOptions('A `tx` function must give an array of rows.');
        return rows.map(({ answer }: { answer: string }) => JSON.parse(answer) as Row);
      },
    };
  }
  const client = tx as Partial<Client> | undefined;
  if (typeof client?.query === 'function' && !isPool(tx)) return new Session(tx as Client, false);
  throw invalidOptions(
    '`tx` must be the pg client on which your transaction is open, or a function such as fromPrisma(tx) gives.',
  );
}

export function transactionsOn(server: Server): Transactions {
  return {
    async fence(scope, leases) {
      const columns = [leases.map(({ key }) => key), leases.map(({ token }) => token)];
      const rows = await server.call<[number, Fenced]>('fence', scope, ...columns, REVOKED_MS);
      return rows.sort(([a], [b]) => a - b).map(([, fenced]) => fenced);
    },

    async insert(tx, scope, entries) {
      const via = queryableOf(tx);
      const home = await server.readyFor(via);
      const name = server.nameOf(home, 'insert_in');
      return insert(entries, async (rows, bodies) => {
        const answers = await via.json<InsertAnswers>(
          `SELECT ${name}($1::text, $2::text::jsonb, decode($3::text, 'base64')) AS answer
          WHERE current_database() = $4::text`,
          [scope, rows, bodies.toString('base64'), home.database],
        );
        if (answers.length === 0) throw otherDatabase();
        return answers;
      });
    },
  };
}

export async function markDone(server: Server, event: WebhookEvent, tx: unknown): Promise<void> {
  const via = queryableOf(tx);
  const lease = leaseOf(event);
  lease.check();
  const home = await server.readyFor(via);
  const [isHome] = await via.json<boolean>(
    `SELECT (current_database() = $1::text AND to_regclass($2::text) IS NOT NULL)::text AS answer
    FROM set_config('${OPEN}', 'yes', true)`,
    [home.database, server.nameOf(home, 'marks')],
  );
  if (!isHome) throw otherDatabase();

  lease.marking();
  const [marked] = await via.json<boolean>(
    `SELECT ${server.nameOf(home, 'mark')}($1::text, $2::text, $3::text)::text AS answer
    WHERE ${IS_OPEN}`,
    [lease.scope, lease.key, lease.token],
  );
  if (marked === undefined) throw noTransaction();
  if (!marked) throw leaseLost();
}

/** Begins `store.transaction`, taking no snapshot, so that the callback can still choose a level. */
export async function begin(server: Server, nesting: Nesting): Promise<Begun<Client>> {
  const home = await server.ready();
  const session = await Session.open(server.pool);
  try {
    await session.send(`BEGIN; SET LOCAL ${OPEN} = 'yes';
      SET LOCAL idle_in_transaction_session_timeout = ${server.options.transactionTimeoutMs}`);
  } catch (error) {
    session.destroy();
    throw error;
  }

  return {
    tx: nesting.guard(session.client),
    hasEnded: async () => !(await session.json(`SELECT ${IS_OPEN}::text`))[0],
    async mark({ scope, key, token }: EventLease) {
      const [marked] = await session
        .json<boolean>(
          `SELECT ${server.nameOf(home, 'mark')}($1, $2, $3)::text
          FROM set_config('idle_in_transaction_session_timeout', '${FROZEN_MS}', true)`,
          [scope, key, token],
        )
        .catch((error: unknown) => {
          throw codeOf(error) === IN_FAILED_TRANSACTION ? endedEarly(error) : error;
        });
      return marked === true;
    },
    async commit() {
      // COMMIT raises no error on a failed transaction: it answers ROLLBACK.
      if ((await session.send('COMMIT')).command !== 'COMMIT') throw endedEarly();
    },
    rollBack: () => session.rollBack(),
    destroy: () => session.abandon(),
    release: () => session.release(),
  };
}

import type { Hold } from '@tmailr-webhook/core/internal';
import { FROZEN_MS, within } from '../shared/pool.js';
import { codeOf } from '../shared/retry.js';
import { endedEarly, leaseLost } from '../shared/transaction.js';
import { settleValues, type Settled } from './batches.js';
import type { Server } from './server.js';
import { Session, type Client } from './session.js';

const IN_FAILED_TRANSACTION = '25P02';

async function begin(server: Server, session: Session, hold: Hold): Promise<void> {
  const { rows } = await session.send(`BEGIN;
    SET LOCAL tmailr_webhook.open = 'yes';
    SET LOCAL idle_in_transaction_session_timeout = ${server.options.transactionTimeoutMs};
    SHOW transaction_isolation`);
  if (rows[0]?.[0] === 'read committed') return;

  // At a stricter level, a renewal during the callback would make the mark fail every time.
  // Renewals and reclaims both skip a locked record, so the lock stands in for the lease.
  const { key, token } = hold.completion();
  await session.send(
    `SELECT FROM ${server.names.events} WHERE scope = $1 AND event_key = $2 AND token = $3 FOR UPDATE`,
    [hold.scope, key, token],
  );
}

async function commit(server: Server, session: Session, hold: Hold): Promise<void> {
  // The setting is gone if the callback ended the transaction.
  const [answer] = await session
    .json<Settled>(
      `SELECT answers, set_config('idle_in_transaction_session_timeout', '${FROZEN_MS}', true)
      FROM ${server.names.prefix}_settle($1, $2, $3) answers
      WHERE current_setting('tmailr_webhook.open', true) = 'yes'`,
      settleValues(hold.scope, [hold.completion()]),
    )
    .catch((error: unknown) => {
      throw codeOf(error) === IN_FAILED_TRANSACTION ? endedEarly(error) : error;
    });
  if (!answer) throw endedEarly();
  if (answer.applied.length === 0) throw leaseLost();
  // COMMIT raises no error on a failed transaction: it answers ROLLBACK.
  if ((await session.send('COMMIT')).command !== 'COMMIT') throw endedEarly();
}

/** One try at the user's transaction. It has committed if this resolves. */
export async function transact<Result>(
  server: Server,
  hold: Hold,
  work: (tx: Client) => Promise<Result>,
): Promise<Result> {
  const session = await Session.open(server.pool);
  try {
    await begin(server, session, hold);
    const limit = server.options.transactionTimeoutMs;
    const result = await within(limit, work(session.client), 'a transaction', () =>
      session.destroy(),
    );
    await commit(server, session, hold);
    return result;
  } catch (error) {
    await session.rollBack();
    throw error;
  } finally {
    session.release();
  }
}

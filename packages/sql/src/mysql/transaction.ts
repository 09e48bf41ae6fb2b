import type { Hold } from '@tmailr-webhook/core/internal';
import { FROZEN_MS, within } from '../shared/pool.js';
import { codeOf } from '../shared/retry.js';
import { endedEarly, leaseLost } from '../shared/transaction.js';
import { linesOf } from './lines.js';
import type { Server } from './server.js';
import type { Connection } from './session.js';
import { complete } from './settle.js';

const NO_SUCH_SAVEPOINT = 'ER_SP_DOES_NOT_EXIST';

/** One try at the user's transaction. It has committed if this resolves. */
export async function transact<Result>(
  server: Server,
  hold: Hold,
  work: (tx: Connection) => Promise<Result>,
): Promise<Result> {
  const limit = server.options.transactionTimeoutMs;
  const session = await server.open();
  try {
    const lines = await linesOf(session, hold.scope, [hold.completion()]);
    return await session.transaction(limit, async () => {
      // The savepoint is gone if the callback, or a deadlock that it swallowed, ended the transaction.
      await session.run('SAVEPOINT tmailr_webhook');
      const result = await within(limit, work(session.connection), 'a transaction', () =>
        session.destroy(),
      );
      await session.run('RELEASE SAVEPOINT tmailr_webhook').catch((error: unknown) => {
        throw codeOf(error) === NO_SUCH_SAVEPOINT ? endedEarly(error) : error;
      });
      await session.run(`SET SESSION wait_timeout = ${FROZEN_MS / 1000}`);
      if (!(await complete(session, hold.scope, hold.completion(), lines))) throw leaseLost();
      return result;
    });
  } finally {
    session.release();
  }
}

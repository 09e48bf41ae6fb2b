// MySQL's part of `store.transaction`.
import type { Nesting } from '../shared/nesting.js';
import { FROZEN_MS } from '../shared/pool.js';
import { codeOf } from '../shared/retry.js';
import type { Begun } from '../shared/transaction.js';
import { mark } from './marks.js';
import type { Server } from './server.js';
import {
  isTransient,
  leftOpen,
  type Connection,
  type InnerConnection,
  type Written,
} from './session.js';

type Callback = (error: Error | null, result?: Partial<Written>, ...rest: unknown[]) => void;

/** The connection, with `see` told of each statement's answer before its caller is. */
function watched(connection: InnerConnection, see: Callback): InnerConnection {
  return new Proxy(connection, {
    get(target, name) {
      const member: unknown = Reflect.get(target, name);
      if (name !== 'query' && name !== 'execute') return member;
      return (...args: unknown[]) => {
        const callback = args.at(-1);
        const seeing: Callback = (...answer) => {
          see(...answer);
          (callback as Callback)(...answer);
        };
        if (typeof callback === 'function') args.splice(-1, 1, seeing);
        return Reflect.apply(member as Callback, target, args) as unknown;
      };
    },
  });
}

export async function begin(server: Server, nesting: Nesting): Promise<Begun<Connection>> {
  await server.ready();
  const session = await server.open();
  try {
    await session.begin(server.options.transactionTimeoutMs);
    await session.run('SAVEPOINT tmailr_webhook');
  } catch (error) {
    session.destroy();
    throw error;
  }

  // A deadlock rolls the transaction back, and each statement after it would commit alone. If DDL
  // has committed it already, the error must not lead to another try.
  let committed = false;
  const see: Callback = (error, result) => {
    if (result?.serverStatus !== undefined && !leftOpen(result as Written)) committed = true;
    const onlyStatement = codeOf(error) === 'ER_LOCK_WAIT_TIMEOUT' && !server.rollsBackOnTimeout;
    if (error && isTransient(error) && !onlyStatement && !committed) nesting.close(error);
  };

  async function hasEnded(): Promise<boolean> {
    if (committed) return true;
    try {
      await session.run('RELEASE SAVEPOINT tmailr_webhook');
      return false;
    } catch (error) {
      if (codeOf(error) === 'ER_SP_DOES_NOT_EXIST') return true;
      throw error;
    }
  }

  return {
    // Kysely and Drizzle reach for the callback-style connection inside, so that is the one guarded.
    tx: nesting.guard(watched(session.connection.connection, see)).promise(),
    hasEnded,
    async commit(lease) {
      if (await hasEnded()) return 'ended';
      await session.allowSilence(FROZEN_MS);
      if (!(await mark(server, session, lease))) return 'lease_lost';
      await session.commit();
      return 'committed';
    },
    rollBack: () => session.rollBack(),
    destroy: () => session.destroy(),
    release: () => session.release(),
  };
}

import { newToken, type Backend, type Backlog, type Label } from '@tmailr-webhook/core/internal';
import type { Call } from './connection.js';
import type { Keyspace } from './keyspace.js';
import type { Replicas } from './replicas.js';
import { SCRIPTS, type Script } from './scripts.js';
import {
  packEntries,
  packSettlements,
  parse,
  unpackRow,
  unpackTaken,
  type RowReply,
} from './wire.js';

export function redisQueue(keyspace: Keyspace, replicas?: Replicas): Backend['queue'] {
  const json = async <T>(script: Script, scope: Label, call: Call) =>
    parse<T>(await keyspace.run(script, scope, call));

  /** For a write that nobody would make again if a failover lost it. */
  async function replicated<T>(script: Script, scope: Label, call: Call): Promise<T> {
    if (!replicas) return json(script, scope, call);
    const receipt = newToken();
    const reply = await json<T>(script, scope, { ...call, receipt });
    await replicas.confirm(keyspace.keyOf(scope), receipt);
    return reply;
  }

  return {
    insert: (scope, entries) => replicated(SCRIPTS.insert, scope, packEntries(entries)),

    renew(scope, request) {
      const recordsStep = request.some(({ history }) => history !== undefined);
      return (recordsStep ? replicated : json)(SCRIPTS.renew, scope, { request });
    },

    async settle(scope, settlements) {
      const call = packSettlements(settlements);
      const answers = await json<(boolean | string)[]>(SCRIPTS.settle, scope, call);
      return answers.map((answer) =>
        typeof answer === 'string' ? { applied: true, next: answer } : { applied: answer },
      );
    },

    async take(scope, request) {
      // JSON has no Infinity.
      const maxBytes = Math.min(request.maxBytes, Number.MAX_SAFE_INTEGER);
      const call = { request: { ...request, maxBytes }, receipt: newToken() };
      return unpackTaken(await keyspace.run(SCRIPTS.take, scope, call));
    },

    async poll(scope) {
      type Reply = [now: number, due: string[], lapsedAt: number | null];
      const [now, due, lapsedAt] = await json<Reply>(SCRIPTS.poll, scope, { request: {} });
      const backlog: Backlog = { now, queues: [] };
      for (let i = 0; i < due.length; i += 2) {
        backlog.queues.push({ queue: due[i]!, dueAt: Number(due[i + 1]) });
      }
      if (lapsedAt !== null) backlog.lapsedAt = lapsedAt;
      return backlog;
    },

    async lapsed(scope, of, limit) {
      const call = { request: { of, limit } };
      const found = await json<[RowReply, string][]>(SCRIPTS.lapsed, scope, call);
      return found.map(([row, token]) => ({ ...unpackRow(row), token }));
    },
  };
}

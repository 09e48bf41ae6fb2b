import type { IncomingMessage, RequestListener } from 'node:http';
import type { Answer, Receiver } from '@tmailr-webhook/core';
import { NOT_A_DELIVERY, refusal, writeAnswer } from '@tmailr-webhook/core/internal';

const NOT_STORED = refusal({
  code: 'store_unavailable',
  message: 'The event could not be stored.',
});

/**
 * Takes events in route mode, with nothing to do for them but keep them. A background handler
 * that did nothing would also take whatever waits in the store, and mark it done unhandled.
 */
export function recordOnly(receiver: Receiver): RequestListener {
  // A claim holds no payload. That reaches the store with the "done" mark.
  const stored = new WeakSet<object>();
  receiver.on('done', ({ event }) => stored.add(event));

  async function answerTo(req: IncomingMessage): Promise<Answer> {
    const { method = '', url = '', headers } = req;
    const request = { method, url, headers, params: {}, raw: req };
    const verdict = await receiver.receive({ ...request, stream: req, kept: [], rawBodyFix: '' });
    const { answer = NOT_A_DELIVERY, admission } = verdict;
    if (!admission) return answer;
    admission.settle(200);
    await admission.recorded();
    return stored.has(admission.event) ? admission.acknowledgement : NOT_STORED;
  }
  return (req, res) => void answerTo(req).then((answer) => writeAnswer(res, answer));
}

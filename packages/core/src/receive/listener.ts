import type { RequestListener } from 'node:http';
import { invalidOptions } from '../base/errors.js';
import { writeAnswer } from './http/node.js';
import { NOT_A_DELIVERY } from '../base/answers.js';
import type { Intake } from './intake.js';

const RAW_BODY_FIX = 'Give the request to `receiver.listener` before anything reads its body.';

/** A generator, since some hosts parse the body when `req.body` is read. */
function* keptOn(req: { rawBody?: unknown; body?: unknown }): Iterable<unknown> {
  yield req.rawBody;
  yield req.body;
}

/** A bare `node:http` server has no route to pass an event to, so it serves background mode only. */
export function listenerOf(intake: Intake): RequestListener {
  return (req, res) => {
    if (!intake.background) {
      const mistake = invalidOptions('`receiver.listener` needs `handlers`, or `concurrency: 0`.');
      return writeAnswer(res, intake.refuse(mistake));
    }
    const parsed = req as { rawBody?: unknown; body?: unknown; params?: Record<string, string> };
    const { method = '', url = '', headers } = req;
    void intake
      .receive({
        method,
        url,
        headers,
        params: parsed.params ?? {},
        raw: req,
        stream: req,
        kept: keptOn(parsed),
        rawBodyFix: RAW_BODY_FIX,
      })
      .then(({ answer = NOT_A_DELIVERY }) => writeAnswer(res, answer))
      // A scheme of the user's own may give a status or header that cannot be written.
      .catch((error) => writeAnswer(res, intake.refuse(error)))
      .catch(() => undefined);
  };
}

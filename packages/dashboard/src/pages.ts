import { findEvent, findEvents } from './find.js';
import { Problem } from './problem.js';
import { download, page, type Reply } from './reply.js';
import { confirmChange, confirmReplayDead } from './views/confirm.js';
import { eventPage } from './views/event.js';
import { overviewPage } from './views/overview.js';
import type { Visit } from './visit.js';

/** Answers a GET, which changes nothing. */
export async function showPage(visit: Visit): Promise<Reply> {
  const { source, address, tenant } = visit;
  if (address.change === 'replay-dead') {
    return page(confirmReplayDead(visit, await source.log.counts({ tenant })));
  }
  if (address.event === undefined) {
    const [counts, oldest, listing] = await Promise.all([
      source.log.counts({ tenant }),
      source.log.list({ state: 'pending', tenant, oldestFirst: true, limit: 1 }),
      findEvents(visit),
    ]);
    return page(overviewPage(visit, counts, oldest.items[0], listing));
  }

  const event = await findEvent(visit);
  if (address.change) return page(confirmChange(visit, event, address.change));
  if (address.file !== 'body') return page(eventPage(visit, event));
  if (event.rawBody) return download(event.rawBody);
  throw new Problem(404, 'The body was not kept', 'Only its record remains.');
}

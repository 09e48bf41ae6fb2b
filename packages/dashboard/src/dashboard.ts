import type { IncomingMessage, ServerResponse } from 'node:http';
import { describeError, resolveLogger } from '@tmailr-webhook/core/internal';
import { isSameOrigin, type Viewer, viewerOf } from './access.js';
import { parseAddress } from './address.js';
import { applyChange } from './changes.js';
import { checkOptions, type DashboardOptions } from './options.js';
import { showPage } from './pages.js';
import { Problem } from './problem.js';
import { page, type Reply, send, text } from './reply.js';
import { openSource } from './source.js';
import { ICON, STYLESHEET } from './styles/index.js';
import { problemPage } from './views/problem.js';
import { type Visit, visitOf } from './visit.js';

const METHODS = ['GET', 'HEAD', 'POST'];
const CROSS_SITE =
  "Changes must come from the dashboard's own pages. Behind a proxy, pass on the Host header.";

/**
 * The event log, dead letters and replay as a web page. The handler works under any prefix,
 * answers every request that it is given, and never rejects.
 *
 * @example
 * app.use('/admin/webhooks', createDashboard({ sources: { mail: receiver }, authorize: isAdmin }));
 */
export function createDashboard<Request extends IncomingMessage = IncomingMessage>(
  options: DashboardOptions<Request>,
): (req: Request, res: ServerResponse) => Promise<void> {
  checkOptions(options);
  const { authorize, logger } = options;
  const log = resolveLogger(logger);
  const sources = Object.entries(options.sources).map(([name, it]) => openSource(name, it));
  const tabs = sources.map(({ name }) => name);

  function report(error: unknown): void {
    const cause = error instanceof Problem ? error.cause : error;
    if (cause !== undefined) log.error?.({ err: describeError(cause) }, 'webhook dashboard failed');
  }

  async function serve(req: Request, viewer: Viewer): Promise<Reply> {
    let visit: Visit | undefined;
    try {
      const address = parseAddress(req.url ?? '');
      if (address.file === 'style') return text(200, STYLESHEET, 'text/css');
      if (address.file === 'icon') return text(200, ICON, 'image/svg+xml');
      const source = sources.find(({ name }) => name === (address.source ?? tabs[0]));
      if (!source) throw new Problem(404, 'No such source', 'It may have been renamed.');
      visit = visitOf(viewer, source, tabs, address);
      if (req.method !== 'POST') return await showPage(visit);
      if (!isSameOrigin(req.headers)) throw new Problem(403, 'Nothing was changed', CROSS_SITE);
      return await applyChange(visit, report);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      report(error);
      return page(problemPage(error, visit), error.status);
    }
  }

  async function answer(req: Request): Promise<Reply> {
    const viewer = viewerOf(await authorize(req));
    if (!viewer) return text(403, 'You do not have access to this dashboard.\n');
    if (METHODS.includes(req.method ?? '')) return serve(req, viewer);
    return { status: 405, headers: { allow: METHODS.join(', ') }, body: '' };
  }

  return async (req, res) => {
    const reply = await answer(req).catch((error: unknown) => {
      report(error);
      return text(500, "The dashboard could not answer. The server's log has the cause.\n");
    });
    send(res, reply);
  };
}

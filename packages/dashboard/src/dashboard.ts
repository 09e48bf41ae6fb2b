// The dashboard is rendered on the server, with no script and no session of its own. A request is
// authorised (access.ts), and its query is parsed (address.ts) into a `Visit`, which confines the log to
// what the viewer may see (visit.ts). A GET then shows a page (pages.ts), and a POST makes a change and
// redirects to one (changes.ts).
import type { IncomingMessage, ServerResponse } from 'node:http';
import { describeError, resolveLogger, safely } from '@tmailr-webhook/core/internal';
import { isSameOrigin, maySee, type Viewer, viewerOf } from './access.js';
import { parseAddress } from './address.js';
import { applyChange } from './changes.js';
import { seenCookie, unseenNotice } from './notices.js';
import { checkOptions, type DashboardOptions } from './options.js';
import { showPage } from './pages.js';
import { badAddress, forbidden, hidden, page, Problem, type Reply, send, text } from './reply.js';
import { openSource } from './source.js';
import { ICON, STYLESHEET } from './styles.js';
import { barePage, problemPage } from './views/layout.js';
import { may, tenantsShown, type Visit, visitOf } from './visit.js';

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
  const { authorize, tenantNames, logger } = options;
  const log = resolveLogger(logger);
  const all = Object.entries(options.sources).map(([name, source]) =>
    openSource(name, source, tenantNames, report),
  );
  const names = all.map(({ name }) => name);

  function report(error: unknown): void {
    const cause = safely(() => error instanceof Problem) ? (error as Problem).cause : error;
    if (cause !== undefined) log.error?.({ err: describeError(cause) }, 'webhook dashboard failed');
  }

  async function carryOut({ method, headers }: Request, visit: Visit): Promise<Reply> {
    const { address, source, viewer } = visit;
    const { change } = address;
    if (method === 'POST' && !isSameOrigin(headers)) {
      throw new Problem(403, 'Nothing was changed', CROSS_SITE);
    }
    if (change && !may(visit, change)) throw forbidden();
    // The viewer's access may have changed since they were asked.
    if (address.shown !== undefined && address.shown !== tenantsShown(visit)) throw forbidden();
    // Being read first, this fails for a store that hangs, so that a slow change is known to be under way.
    const pauses = await source.log.paused();
    visit.pauses = pauses.filter(({ tenant }) => tenant === undefined || maySee(viewer, tenant));
    visit.hasWorkers = !source.routes() || (await source.log.handlers()).length > 0;
    if (method === 'POST') {
      if (!change) throw badAddress('change');
      return applyChange(visit, change, report);
    }
    visit.notice = unseenNotice(address.notice, headers);
    return { ...(await showPage(visit, report)), cookie: visit.notice && seenCookie(visit.notice) };
  }

  async function serve(req: Request, viewer: Viewer): Promise<Reply> {
    let visit: Visit | undefined;
    try {
      const address = parseAddress(req.url ?? '');
      if (address.file === 'style') return text(200, STYLESHEET, 'text/css');
      if (address.file === 'icon') return text(200, ICON, 'image/svg+xml');
      const sources = all.filter(({ name }) => viewer.sources.includes(name));
      const source = sources.find(({ name }) => name === (address.source ?? name));
      if (!source && sources.length < all.length) throw hidden('that source');
      if (!source) throw new Problem(404, 'No such source', 'It may have been renamed.');
      visit = visitOf({ viewer, sources }, source, address);
      return await carryOut(req, visit);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      report(error);
      return page(problemPage(error, visit), error.status);
    }
  }

  /** A slip in what `authorize` gives lets nobody in, and the log names it. */
  function admit(access: unknown): Viewer | undefined {
    try {
      return viewerOf(access, names);
    } catch (slip) {
      report(slip);
      return undefined;
    }
  }

  async function answer(req: Request): Promise<Reply> {
    const viewer = admit(await authorize(req));
    if (!viewer) {
      const advice = 'You do not have access to this dashboard. Sign in, or ask whoever runs it.';
      return page(barePage('No access', advice), 403);
    }
    if (METHODS.includes(req.method ?? '')) return serve(req, viewer);
    return { status: 405, headers: { allow: METHODS.join(', ') }, body: '' };
  }

  return async (req, res) => {
    const reply = await answer(req).catch((error: unknown) => {
      report(error);
      return page(
        barePage('The dashboard could not answer', "The server's log has the cause."),
        500,
      );
    });
    send(res, reply);
  };
}

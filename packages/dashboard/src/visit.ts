import type { EventFilter, Pause } from '@tmailr-webhook/core';
import { keyOf } from '@tmailr-webhook/core/internal';
import { maySee, type Viewer } from './access.js';
import { type Address, type Change, dateOf, type Filter } from './address.js';
import type { Permission } from './options.js';
import { forbidden, hidden } from './reply.js';
import type { Source } from './source.js';
import { TenantsLog } from './tenants-log.js';

/** The context of one authorised request, which every page and change is given. */
export interface Visit {
  viewer: Viewer;
  source: Source;
  /** Those that the viewer may see. */
  sources: Source[];
  address: Address;
  /** For links. It holds a tenant only if the viewer has several, and chose that one. */
  filter: Filter;
  /** This page: the filter, and the event if there is one. */
  here: Address;
  /** The log, confined to the viewer's tenants or to the one that they chose. */
  log: TenantsLog;
  /** For `log`: the rest of the filter. */
  matching: Omit<EventFilter, 'tenant'>;
  /** Those that concern the viewer. They are read for every page. */
  pauses: Pause[];
  /** False where only routes serve the source, so that nothing can be replayed or paused. */
  hasWorkers: boolean;
  /** What the app calls the tenants on the page. */
  names: Map<string, string>;
  /** What became of the viewer's last change, if they have yet to be told. */
  notice?: string;
}

const NEEDS: Record<Change, Permission> = {
  replay: 'replay',
  rerun: 'replay',
  retry: 'replay',
  'replay-dead': 'replay',
  'replay-all': 'replay',
  'catch-up': 'replay',
  'run-now': 'replay',
  discard: 'discard',
  'discard-all': 'discard',
  redact: 'redact',
  'redact-all': 'redact',
  pause: 'pause',
  resume: 'pause',
};

/** A sweep fetches every tenant's events, so it is for operators alone. */
export const may = ({ viewer }: Visit, change: Change): boolean =>
  viewer.can.includes(NEEDS[change]) && !(change === 'catch-up' && viewer.tenants);

/** A delivery's error is about the customer's own endpoint, and a handler's is about the app. */
export const seesErrors = ({ viewer, source }: Pick<Visit, 'viewer' | 'source'>): boolean =>
  viewer.tenants === undefined || source.sends;

export const hasManyTenants = ({ tenants }: Viewer): boolean => tenants?.length !== 1;

/** A digest of the tenants that a page covers. Its button carries this, and so acts on those and no others. */
export const tenantsShown = ({ log }: Visit): string =>
  keyOf('', undefined, JSON.stringify([log.tenants?.toSorted()]));

/** Throws a 403 for an address that asks for more than the viewer may see. */
export function visitOf(
  { viewer, sources }: Pick<Visit, 'viewer' | 'sources'>,
  source: Source,
  address: Address,
): Visit {
  const { state, type, tag, error, since, until, id, q, cursor, range, by } = address;
  if (address.tenant !== undefined && !maySee(viewer, address.tenant)) {
    throw address.change ? forbidden() : hidden(`that ${source.words.tenant.toLowerCase()}`);
  }
  const sight = { errors: seesErrors({ viewer, source }), internals: !viewer.tenants };
  if (!sight.errors && (error !== undefined || by === 'error')) throw hidden('errors');

  const tenant = hasManyTenants(viewer) ? address.tenant : undefined;
  const narrowing = { state, type, tenant, tag, error, since, until };
  const filter = { source: source.name, ...narrowing, id, q, in: address.in, cursor, range, by };
  return {
    viewer,
    source,
    sources,
    address,
    filter,
    here: { ...filter, event: address.event },
    log: new TenantsLog(source.log, tenant === undefined ? viewer.tenants : [tenant], sight),
    matching: { state, type, tag, error, since: dateOf(since), until: dateOf(until) },
    pauses: [],
    hasWorkers: true,
    names: new Map(),
  };
}

/** The same visit, with no filter but its tenant and this. */
export function narrowed(visit: Visit, filter: Filter): Visit {
  const { log, matching } = visitOf(visit, visit.source, {
    tenant: visit.filter.tenant,
    ...filter,
  });
  return { ...visit, log, matching };
}

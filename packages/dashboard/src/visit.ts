import type { EventFilter, Pause } from '@tmailr-webhook/core';
import { maySee, type Viewer } from './access.js';
import { type Address, type Change, dateOf, type Filter } from './address.js';
import type { Permission } from './options.js';
import { forbidden } from './problem.js';
import type { Source } from './source.js';
import { TenantsLog } from './tenants-log.js';

/** One authorised request. */
export interface Visit {
  viewer: Viewer;
  source: Source;
  /** The names of all sources. */
  tabs: string[];
  address: Address;
  /** For links. It holds a tenant only if the viewer has several, and chose that one. */
  filter: Filter;
  /** The log, confined to the viewer's tenants or to the one that they chose. */
  log: TenantsLog;
  /** For `log`: the rest of the filter. */
  matching: Omit<EventFilter, 'tenant'>;
  /** Those that concern the viewer. They are read for every page. */
  pauses: Pause[];
  /** What became of the viewer's last change, if they have yet to be told. */
  notice?: string;
}

const NEEDS: Record<Change, Permission> = {
  replay: 'replay',
  rerun: 'replay',
  'replay-dead': 'replay',
  'run-now': 'replay',
  discard: 'discard',
  redact: 'redact',
  'redact-all': 'redact',
  pause: 'pause',
  resume: 'pause',
};

export const may = ({ viewer }: Visit, change: Change): boolean =>
  viewer.can.includes(NEEDS[change]);

/** A tenant may lift only a pause that it made. */
export const mayLift = (visit: Visit, { by }: Pause): boolean =>
  may(visit, 'resume') && (visit.viewer.tenants === undefined || by === 'tenant');

export const hasManyTenants = ({ tenants }: Viewer): boolean => tenants?.length !== 1;

export function visitOf(viewer: Viewer, source: Source, tabs: string[], address: Address): Visit {
  const { state, type, tag, error, since, until, id, q, cursor, range, by } = address;
  const chosen = hasManyTenants(viewer) && maySee(viewer, address.tenant);
  // Someone who has lost one of their tenants must not have a change applied to the others.
  if (address.change && address.tenant && hasManyTenants(viewer) && !chosen) throw forbidden();
  const tenant = chosen ? address.tenant : undefined;
  const narrowing = { state, type, tenant, tag, error, since, until };
  return {
    viewer,
    source,
    tabs,
    address,
    filter: { source: source.name, ...narrowing, id, q, in: address.in, cursor, range, by },
    log: new TenantsLog(source.log, tenant === undefined ? viewer.tenants : [tenant]),
    matching: { state, type, tag, error, since: dateOf(since), until: dateOf(until) },
    pauses: [],
  };
}

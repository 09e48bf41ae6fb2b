import type { Viewer } from './access.js';
import type { Address, Filter } from './address.js';
import type { Source } from './source.js';

/** One authorised request. */
export interface Visit {
  viewer: Viewer;
  source: Source;
  /** The names of all sources. */
  tabs: string[];
  address: Address;
  /** For links. It never holds a viewer's own tenant, which no address can change. */
  filter: Filter;
  /** For the store: the viewer's own tenant, or else the one that they filter by. */
  tenant?: string;
}

export function visitOf(viewer: Viewer, source: Source, tabs: string[], address: Address): Visit {
  const { state, type, id, cursor } = address;
  const chosen = viewer.tenant === undefined ? address.tenant : undefined;
  const filter = { source: source.name, state, type, tenant: chosen, id, cursor };
  return { viewer, source, tabs, address, filter, tenant: viewer.tenant ?? chosen };
}

// Two receivers with one store and name share their ids and run each other's events. That is right for
// two mounts of one endpoint, or a hot reload, and wrong for two endpoints, which have different secrets.
import { invalidOptions } from '../base/errors.js';
import type { Store } from '../store/contract.js';
import type { ReceiverSettings } from './settings.js';

const FIX =
  "so the two would share ids and run each other's events. Give each its own `name`, or share one " +
  'with the `receiver` option. If one replaces the other, `close()` the old one first.';

/** What a receiver's secrets say of its endpoint. */
export interface Credentials {
  /** A hash of each secret. With none fixed, of the resolver's source or of the scheme's name. */
  prints: string[];
  areFixed: boolean;
}

/** The receivers of this process that have one store and name. */
interface Holders {
  /** The resident ones that have not been closed. */
  open: Set<Credentials>;
  /** The last that is not resident. Those may be made for each request and never closed, so one is kept. */
  passing?: Credentials;
}

type Names = Map<string, Holders>;

// On the global object, since a hot reload or a second copy of the package has its own modules.
const REGISTRY = Symbol.for('tmailr-webhook.names');
type Registry = { byLocation: Map<string, Names>; byObject: WeakMap<object, Names> };
const registry = ((globalThis as { [REGISTRY]?: Registry })[REGISTRY] ??= {
  byLocation: new Map<string, Names>(),
  byObject: new WeakMap<object, Names>(),
});

function holdersOf(store: Partial<Store>, name: string): Holders {
  const { byLocation, byObject } = registry;
  const { location, records: object = store } = store;
  const known = location === undefined ? byObject.get(object) : byLocation.get(location);
  const names: Names = known ?? new Map<string, Holders>();
  if (location === undefined) byObject.set(object, names);
  else byLocation.set(location, names);
  const holders = names.get(name) ?? { open: new Set() };
  names.set(name, holders);
  return holders;
}

/**
 * Notes a receiver, and returns a function that forgets it. It throws if another surely serves another
 * endpoint under its name, and calls `suspect` if one may.
 */
export function registerName(
  { store, name, resident }: ReceiverSettings,
  own: Credentials,
  suspect: (message: string) => void,
): () => void {
  const holders = holdersOf(store, name);
  const differs = (other: Credentials) => !other.prints.some((it) => own.prints.includes(it));
  const open = [...holders.open];
  if (resident && own.areFixed && open.some((other) => other.areFixed && differs(other))) {
    throw invalidOptions(
      `Another receiver has this store, the name '${name}' and another secret, ${FIX}`,
    );
  }
  // Two resolvers with the same source may still find different secrets. But among receivers that are made
  // for each request, the same source is simply the same endpoint again.
  const mayDiffer = (other: Credentials) => differs(other) || (resident && !own.areFixed);
  if (open.some(mayDiffer) || (holders.passing && differs(holders.passing))) {
    suspect(`Another receiver has the same store and name, and may serve another endpoint, ${FIX}`);
  }
  if (resident) holders.open.add(own);
  else holders.passing = own;
  return () => {
    holders.open.delete(own);
    if (holders.passing === own) holders.passing = undefined;
  };
}

import type { Backend, Content, Entry, Inserted, Tag } from './backend.js';
import { Batcher } from './batcher.js';
import { encodeSummary } from './codec.js';
import type { Claim, Store } from './contract.js';
import { tagOf } from './keys.js';

const CLAIMED = {
  leased: 'claimed',
  stored: 'duplicate',
  in_progress: 'in_progress',
  duplicate: 'duplicate',
} as const satisfies Record<Inserted, string>;

function entryOf({ key, token, event }: Claim, leaseMs: number): Entry {
  const { type, tenant } = event;
  const summary = encodeSummary(event);
  return {
    key,
    token,
    type: tagOf(type),
    tenant: tagOf(tenant),
    summary,
    lane: '',
    order: '',
    leaseMs,
  };
}

interface Sized {
  key: string;
  summary?: string;
  history?: string;
  content?: Content;
}

function bytesOf({ summary = '', history = '', content }: Sized): number {
  return (
    summary.length + history.length + (content ? content.meta.length + content.body.length : 0)
  );
}

/**
 * @internal A store on a backend: calls that arrive together travel together. The result is a plain
 * object, safe to spread.
 */
export function storeOn(backend: Backend): Store {
  function batched<Item extends Sized, Result>(
    run: (scope: Tag, items: Item[]) => Promise<Result[]>,
  ) {
    const batchers = new Map<Tag, Batcher<Item, Result>>();
    return (scope: Tag, item: Item, deadline?: number): Promise<Result> => {
      let batcher = batchers.get(scope);
      if (!batcher) {
        batcher = new Batcher<Item, Result>({
          run: (items) => run(scope, items),
          bytesOf,
          blamesItem: (error) => backend.blamesItem?.(error) ?? false,
        });
        batchers.set(scope, batcher);
      }
      return batcher.add(item, deadline);
    };
  }

  const enqueue = batched(backend.insert.bind(backend));
  const extend = batched(backend.renew.bind(backend));
  const settle = batched(backend.settle.bind(backend));
  return {
    enqueue,
    extend,
    settle,
    take: (scope, lane, request) => backend.take(scope, lane, request),
    reclaim: (scope, request) => backend.reclaim(scope, request),
    dueLanes: (scope) => backend.dueLanes(scope),
    prune: (scope, limit) => backend.prune(scope, limit),
    find: (scope, key) => backend.find(scope, key),
    list: (scope, query) => backend.list(scope, query),
    count: (scope, tenant) => backend.count(scope, tenant),
    replay: (scope, key, lane) => backend.replay(scope, key, lane),
    discard: (scope, key) => backend.discard(scope, key),
    migrate: () => backend.migrate(),
    warnings: () => backend.warnings(),

    claim: async (claim, leaseMs) =>
      CLAIMED[await enqueue(claim.scope ?? '', entryOf(claim, leaseMs), claim.deadline)],
    renew: ({ scope = '', key, token }, leaseMs) => extend(scope, { key, token, leaseMs }),
    complete: ({ scope = '', key, token, content }, retentionMs) =>
      settle(scope, { key, token, to: 'done', retentionMs, keep: !!content, content }),
    release: ({ scope = '', key, token }) => settle(scope, { key, token, to: 'released' }),
  };
}

import type { Backend, Content, Entry, Inserted, QueueOperations, Tag } from './backend.js';
import { Batcher } from './batcher.js';
import { encodeSummary } from './codec.js';
import type { Claim, Inbox, Store } from './contract.js';
import { tagOf } from './keys.js';

/** @internal */
export type ItemOperations = Pick<Inbox, 'enqueue' | 'extend' | 'settle'>;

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

/** @internal Adds route mode's four methods. The result is a plain object, safe to spread. */
export function storeWith(items: ItemOperations, queue: QueueOperations): Store {
  return {
    ...items,
    take: (scope, lane, request) => queue.take(scope, lane, request),
    reclaim: (scope, request) => queue.reclaim(scope, request),
    dueLanes: (scope) => queue.dueLanes(scope),
    prune: (scope, limit) => queue.prune(scope, limit),
    find: (scope, key) => queue.find(scope, key),
    list: (scope, query) => queue.list(scope, query),
    count: (scope, tenant) => queue.count(scope, tenant),
    replay: (scope, key, lane) => queue.replay(scope, key, lane),
    discard: (scope, key) => queue.discard(scope, key),
    migrate: () => queue.migrate(),
    warnings: () => queue.warnings(),

    claim: async (claim, leaseMs) =>
      CLAIMED[await items.enqueue(claim.scope ?? '', entryOf(claim, leaseMs), claim.deadline)],
    renew: ({ scope = '', key, token }, leaseMs) => items.extend(scope, { key, token, leaseMs }),
    complete: ({ scope = '', key, token, content }, retentionMs) =>
      items.settle(scope, { key, token, to: 'done', retentionMs, keep: !!content, content }),
    release: ({ scope = '', key, token }) => items.settle(scope, { key, token, to: 'released' }),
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

/** @internal A store on a backend: calls that arrive together travel together. */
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

  return storeWith(
    {
      enqueue: batched(backend.insert.bind(backend)),
      extend: batched(backend.renew.bind(backend)),
      settle: batched(backend.settle.bind(backend)),
    },
    backend,
  );
}

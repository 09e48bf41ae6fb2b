// This build, on a store that it has not touched yet.
import { entry, openStore, SECRET } from './shared.mjs';

export async function firstUse(options) {
  const { createReceiver } = await entry('core');
  const store = await openStore(options.store);
  return {
    async upgrade() {
      const startedAt = performance.now();
      await createReceiver({ secret: SECRET, store, concurrency: 0, logger: false }).log.counts();
      return performance.now() - startedAt;
    },
  };
}

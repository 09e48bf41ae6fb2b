import type { Engine } from './engine.js';

/** Checks the server's settings once, and prunes. */
export class Upkeep {
  readonly #engine: Engine;
  #checked = false;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Says whether there is more to prune. Never rejects. */
  async run(limit: number): Promise<boolean> {
    const { store, settings, reporter } = this.#engine;
    try {
      if (!this.#checked) for (const warning of await store.warnings()) reporter.warnOnce(warning);
      this.#checked = true;
      return (await store.prune(settings.scope, limit, settings.retentionMs)) >= limit;
    } catch (error) {
      reporter.storeError(error);
      return false;
    }
  }
}

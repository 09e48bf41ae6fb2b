import type { HandlerContext } from '../event.js';
import type { Attempt } from '../store/codec.js';

/** @internal One attempt, as its handler sees it. */
export class AttemptContext implements HandlerContext {
  readonly attempt: number;
  /** A sender sets this, to have the attempt recorded even when it succeeds. */
  declare details?: Pick<Attempt, 'status' | 'response'>;
  #controller?: AbortController;

  constructor(attempt: number) {
    this.attempt = attempt;
  }

  /** Made on first use: a controller costs more than all the rest of an attempt. */
  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  abort(reason: Error): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }
}

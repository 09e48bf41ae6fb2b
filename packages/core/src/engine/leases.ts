// A lease says that one process is running an event: it is a token and an expiry on the store's clock.
// Its holder renews it while the attempt lasts, and every write names the token, so a process that has
// lost its lease can change nothing. A lease that is not renewed lapses, and the event runs again.
import { ArraySet } from '../base/array-set.js';
import { WebhookError } from '../base/errors.js';
import type { Reporter } from '../observe/reporter.js';
import type { EngineSettings } from './settings.js';
import type { Label, Lease, Transactions } from '../store/backend/index.js';
import { fence } from '../store/claims.js';
import type { EventLease } from '../store/lease.js';
import { tooSlow } from '../store/timed-write.js';
import { sleep, within } from '../base/time.js';

export const UNSETTLED: string =
  'An attempt could not be recorded (lease_lost), so its event may run again. ' +
  'Unless the store was down, the process stalled: raise `leaseMs`.';

const FIRST_RETRY_MS = 50;
const LAST_RETRY_MS = 1000;

/** The writes that keep a lease and finish its event. Each gives false once it has another owner. */
export interface LeaseWrites {
  renew(urgent?: boolean): Promise<boolean>;
  complete(lazy?: boolean): Promise<boolean>;
}

/** The lease of one attempt, in either mode, from the write that granted it to the one that ends it. */
export class OwnLease implements EventLease {
  readonly scope: Label;
  readonly key: string;
  readonly token: string;
  /** Steps that are running. A transaction inside one would finish the event too early. */
  openSteps = 0;
  /** After this it is left to lapse, even if its last write hangs. */
  giveUpAt: number = Infinity;
  readonly #leases: Leases;
  readonly #writes: LeaseWrites;
  /** How far a transaction of the user's has got with finishing the event. */
  #mark: 'none' | 'written' | 'committed' | 'recorded' = 'none';
  #controller?: AbortController;

  constructor(leases: Leases, { key, token }: Lease, writes: LeaseWrites) {
    this.scope = leases.settings.scope;
    this.key = key;
    this.token = token;
    this.#leases = leases;
    this.#writes = writes;
    leases.add(this);
  }

  /** Made on first use, since few handlers ask for it. */
  get signal(): AbortSignal {
    return (this.#controller ??= new AbortController()).signal;
  }

  get isMarked(): boolean {
    return this.#mark !== 'none';
  }

  get isCommitted(): boolean {
    return this.#mark === 'committed' || this.#mark === 'recorded';
  }

  /** Whether the attempt has ended, or has been told to. */
  get isOver(): boolean {
    return this.giveUpAt !== Infinity || this.#controller?.signal.aborted === true;
  }

  abort(reason: Error): void {
    (this.#controller ??= new AbortController()).abort(reason);
  }

  check(): void {
    if (this.openSteps > 0) {
      const message =
        'A transaction finishes the event, so it comes after the steps, not inside one.';
      throw new WebhookError('invalid_options', message);
    }
    if (this.isCommitted) {
      const message =
        'An earlier transaction has marked this event done. Make all of its writes in one.';
      throw new WebhookError('lease_lost', message);
    }
    if (this.isOver) {
      throw new WebhookError('lease_lost', 'The event is no longer running under this lease.');
    }
  }

  marking(): void {
    this.check();
    this.#mark = 'written';
  }

  /** If this write fails, the one at the end of the attempt makes up for it. */
  async committed(lazy?: boolean): Promise<void> {
    const { settings, reporter } = this.#leases;
    this.#mark = 'committed';
    try {
      if (await within(settings.storeTimeoutMs, this.#writes.complete(lazy), tooSlow)) {
        this.#mark = 'recorded';
      }
    } catch (error) {
      reporter.storeError(error);
    }
  }

  async renew(urgent: boolean): Promise<void> {
    if ((await this.#writes.renew(urgent)) || this.isOver || this.isCommitted) return;
    this.abort(new WebhookError('lease_lost', 'Another process has taken this event over.'));
  }

  /**
   * Makes the event done or, given `fail`, calls that instead. A transaction that has committed
   * overrules `fail`, and one that is still open is waited for. `failed` means that the failure was
   * recorded, and `lost` that nothing was.
   */
  async end(fail?: () => Promise<boolean>): Promise<'done' | 'failed' | 'lost'> {
    this.giveUpAt = performance.now() + this.#leases.settings.leaseMs;
    this.#leases.renewIfLate();
    const write = () => (fail ? this.#fail(fail) : this.#finish());
    const ended = await this.#leases.persist(write, this.giveUpAt);
    this.#leases.delete(this);
    return ended === 'failed' ? ended : ended ? 'done' : 'lost';
  }

  #finish(): Promise<boolean> | true {
    return this.#mark === 'recorded' || this.#writes.complete();
  }

  /** Gives `undefined` while a transaction that holds the done mark is open. */
  async #fail(fail: () => Promise<boolean>): Promise<'failed' | boolean | undefined> {
    if (this.#mark === 'written') {
      const [fenced] = await fence(this.#leases.store, this.scope, [this]);
      if (fenced === 'open') return undefined;
      if (!this.isCommitted) this.#mark = fenced === 'committed' ? 'committed' : 'none';
    }
    if (this.isCommitted) return this.#finish();
    return Boolean(await fail()) && 'failed';
  }
}

/** Keeps this process's leases alive, on one timer that runs only while there are any. */
export class Leases {
  readonly settings: EngineSettings;
  readonly reporter: Reporter;
  readonly store: { transactions?: Transactions };
  readonly #leases = new ArraySet<OwnLease>();
  #timer?: NodeJS.Timeout;
  #renewedAt = 0;
  #closed = false;

  constructor(settings: EngineSettings, store: object, reporter: Reporter) {
    this.settings = settings;
    this.store = store;
    this.reporter = reporter;
  }

  get size(): number {
    return this.#leases.size;
  }

  get closed(): boolean {
    return this.#closed;
  }

  add(lease: OwnLease): void {
    this.#leases.add(lease);
    if (this.#timer || this.#closed) return;
    this.#renewedAt = performance.now();
    this.#timer = setInterval(() => void this.renewAll(), this.settings.leaseMs / 3).unref();
  }

  delete(lease: OwnLease): void {
    this.#leases.delete(lease);
    if (this.#leases.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  /**
   * Repeats a write that throws or gives `undefined`, for the length of a lease. After that it gives
   * `undefined` too: the lease lapses, and the event runs again.
   */
  async persist<T>(
    write: () => T | Promise<T | undefined>,
    giveUpAt: number = performance.now() + this.settings.leaseMs,
  ): Promise<T | undefined> {
    for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LAST_RETRY_MS)) {
      try {
        const result = await write();
        if (result !== undefined) return result;
      } catch (error) {
        this.reporter.storeError(error);
      }
      if (performance.now() > giveUpAt) return undefined;
      await sleep(wait, undefined, { ref: false });
      if (this.#closed) return undefined;
    }
  }

  /** Those of the leases that this process does not hold. */
  notHeld<Other extends Lease>(leases: Other[]): Other[] {
    const held = new Set(this.#leases.values().map(({ key, token }) => key + token));
    return leases.filter(({ key, token }) => !held.has(key + token));
  }

  /**
   * Handlers that block one after another can keep the timer from firing for longer than a lease. The end
   * of each is then the only chance to renew, and the write must leave before the next one blocks.
   */
  renewIfLate(): void {
    if (performance.now() - this.#renewedAt > this.settings.leaseMs / 2.5) void this.renewAll(true);
  }

  /** Never rejects. */
  async renewAll(urgent = false): Promise<void> {
    if (this.#closed) return;
    this.#renewedAt = performance.now();
    for (const lease of this.#leases.values())
      if (lease.giveUpAt < this.#renewedAt) this.delete(lease);
    try {
      await Promise.all(this.#leases.values().map((lease) => lease.renew(urgent)));
    } catch (error) {
      this.reporter.storeError(error);
    }
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#timer);
  }
}

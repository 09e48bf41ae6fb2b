import { setTimeout as sleep } from 'node:timers/promises';
import { WebhookError } from '@tmailr-webhook/core';
import {
  demand,
  type Engine,
  entryOf,
  type Header,
  isRecord,
  keyOf,
  readableSummary,
  refuseUnknown,
  type Row,
  type Submission,
  sumOf,
  timedWrite,
} from '@tmailr-webhook/core/internal';
import { eventFor, type Message, messageOf, type Prepared, recipientsOf } from './message.js';
import type { SenderSettings } from './options.js';

type To = string | readonly string[];

/** A long list is stored in batches, each with the whole of `storeTimeoutMs`. */
const BATCH_SIZE = 500;
/** Nothing says when the user's transaction commits. Most soon do, and the poll finds the rest. */
const COMMIT_GUESS_MS = 20;

function* batchesOf<Item>(items: Item[]): Generator<Item[]> {
  for (let from = 0; from < items.length; from += BATCH_SIZE) {
    yield items.slice(from, from + BATCH_SIZE);
  }
}

/** Takes only a plain object, so that a connection passed in place of `{ tx }` is not silently ignored. */
function checkOptions(options: unknown): void {
  const prototype: unknown = isRecord(options) ? Object.getPrototypeOf(options) : undefined;
  // `Object.prototype` is known by having no prototype, since it may be that of another realm.
  const isPlain = prototype === null || (!!prototype && Object.getPrototypeOf(prototype) === null);
  demand(isPlain, 'options', '{ tx }, or left out');
  refuseUnknown(options as object, ['tx'], "`send`'s `options`");
}

/** Turns each `send` into one stored delivery for each of its endpoints. */
export class Outbox {
  readonly #settings: SenderSettings;
  readonly #engine: Engine;
  #closed = false;

  constructor(settings: SenderSettings, engine: Engine) {
    this.#settings = settings;
    this.#engine = engine;
  }

  /**
   * Not `async`. A SQLite transaction cannot await, so the write is made before this returns, and
   * only a throw can roll that transaction back.
   */
  send(to: To, given: Message, options?: { tx?: unknown }): Promise<{ id: string }> {
    const { store, scope, name } = this.#settings;
    if (options?.tx === undefined || !store.transactions) return this.#submit(to, given, options);

    const { message, deliveries } = this.#prepare(to, given, options);
    const { id } = message.event;
    const trace = this.#engine.reporter.telemetry.current();
    const entries = deliveries.map((delivery) => entryOf(name, delivery, trace));
    if (entries.length === 0) return Promise.resolve({ id });
    return store.transactions
      .insert(options.tx, scope, entries, (_entry, held) => demandRepeat(message, held))
      .then(() => {
        const committed = sleep(COMMIT_GUESS_MS, undefined, { ref: false }).then(() => {
          for (const { queue } of entries) this.#engine.changed(queue);
        });
        this.#engine.drainInBackground(committed);
        return { id };
      });
  }

  demandOpen(): void {
    if (this.#closed) throw new WebhookError('shutting_down', 'The sender has been closed.');
  }

  close(): void {
    this.#closed = true;
  }

  async #submit(to: To, given: Message, options?: { tx?: unknown }): Promise<{ id: string }> {
    const { message, deliveries } = this.#prepare(to, given, options);
    demand(
      options?.tx === undefined,
      'tx',
      'used with a SQL store (postgresStore, mysqlStore or sqliteStore)',
    );
    // Looking first keeps a message that one endpoint must refuse from going to the others.
    if (given.id !== undefined && deliveries.length > 1) {
      for (const batch of batchesOf(deliveries)) {
        const live = (await this.#find(batch)).filter((held) => !this.#mayHaveExpired(held));
        for (const held of live) demandRepeat(message, held);
      }
    }
    for (const batch of batchesOf(deliveries)) await this.#store(message, batch);
    this.#engine.drainInBackground();
    return { id: message.event.id };
  }

  async #store(message: Prepared, batch: Submission[]): Promise<void> {
    const deadline = performance.now() + this.#settings.storeTimeoutMs;
    const outcomes = await Promise.all(batch.map((one) => this.#engine.submit(one, deadline)));
    if (outcomes.includes('in_progress')) {
      const fix = 'A receiver holds this id. Give the sender a `name` of its own.';
      throw new WebhookError('in_progress', fix);
    }
    const skipped = batch.filter((_, index) => outcomes[index] === 'duplicate');
    if (skipped.length === 0) return;
    for (const held of await this.#find(skipped)) demandRepeat(message, held);
    for (const { event } of skipped) this.#engine.reporter.report('duplicate', { event });
  }

  /** The records that have these deliveries' ids. */
  async #find(batch: Submission[]): Promise<Row[]> {
    const { store, scope, name, storeTimeoutMs } = this.#settings;
    const keys = batch.map(({ event }) => keyOf(name, event.tenant, event.id));
    const records = await timedWrite(
      this.#engine.reporter.storeError,
      performance.now() + storeTimeoutMs,
      () => store.records.find(scope, keys, false),
    );
    return records.filter((held) => held !== undefined);
  }

  /** An expired record shows until it is pruned, though its id is free. Only an insert can tell. */
  #mayHaveExpired(held: Row): boolean {
    const { retentionMs = this.#settings.retentionMs } = readableSummary(held);
    return (held.finishedAt ?? Infinity) + retentionMs <= Date.now();
  }

  #prepare(to: To, given: Message, options: unknown = {}) {
    this.demandOpen();
    checkOptions(options);
    const message = messageOf(given);
    const { bodyIsPayload, tags, orderKey, hash } = message;
    const { retentionMs, retentionIsGiven, keepPayloads, keepIsGiven } = this.#settings;
    const deliveries = recipientsOf(to).map((tenant): Submission => ({
      event: eventFor(tenant, message),
      bodyIsPayload,
      tags,
      orderKey: orderKey && JSON.stringify([tenant, orderKey]),
      hash,
      // The process that delivers it follows these, unless it has its own.
      retentionMs: retentionIsGiven ? retentionMs : undefined,
      keep: keepIsGiven ? keepPayloads : undefined,
    }));
    return { message, deliveries };
  }
}

// A `send` with an id that an endpoint already has is either a repeat, which is safe to skip, or another
// event under a reused id, which skipping would lose. The stored record tells them apart.

/** Throws `id_conflict` if `held`, the record that has a message's id, is of another event. */
function demandRepeat(message: Prepared, held: Header): void {
  const { id, type, tenant, receivedAt, hash, sum } = readableSummary(held);
  // An id that was given to `remember` has no type, and stands for any event.
  if (type === '') return;
  // Format 2 kept a checksum of the whole body, with its date. Format 1 and a redacted record keep neither.
  const isSameContent =
    hash === undefined
      ? sum === undefined || sum === sumOf(message.bodyAt(receivedAt))
      : hash === message.hash;
  const isSameType = type === message.event.type;
  if (isSameType && isSameContent) return;
  throw new WebhookError(
    'id_conflict',
    `The endpoint ${JSON.stringify(tenant)} already has an event with the id ${JSON.stringify(id)} and ` +
      `${isSameType ? 'other content' : 'another type'}. Give each event an \`id\` of its own, or leave \`id\` out.`,
  );
}

import type { StandardSchemaV1 } from '@standard-schema/spec';

/** A verified webhook. */
export interface WebhookEvent<Type extends string = string, Payload = unknown> {
  /** What the event is deduplicated on. */
  id: string;
  /** `''` if the provider gives none. */
  type: Type;
  /** The whole parsed body, after its schema if it has one. */
  payload: Payload;
  /** The bytes that were verified. */
  rawBody: Buffer;
  /** Lower-case names, without the signature, authorization and cookie headers. */
  headers: Record<string, string>;
  tenant?: string;
  signedAt?: Date;
  receivedAt: Date;
}

/** Event types, each with a Standard Schema or, as a type argument, a plain payload type. */
export type EventMap = object;

/** The map of a receiver that takes every type. */
export type AnyEvents = Record<string, unknown>;

export type PayloadOf<Entry> = Entry extends StandardSchemaV1
  ? StandardSchemaV1.InferOutput<Entry>
  : Entry;

/** The union of the events in a map, which narrows on `type`. */
export type EventOf<Events extends EventMap, Type extends keyof Events = keyof Events> = {
  // The template literal makes TypeScript compare receivers by their members rather than by their
  // maps, so that a `Receiver<Events>` is also a plain `Receiver`.
  [T in Type & string]: WebhookEvent<`${T}`, PayloadOf<Events[T]>>;
}[Type & string];

/**
 * Turns a union of payloads that have a `type` field into an event map.
 *
 * @example tmailrWebhook<ByType<Stripe.Event>>({ scheme: 'stripe', store, handlers });
 */
export type ByType<Union extends { type: string }> = { [Each in Union as Each['type']]: Each };

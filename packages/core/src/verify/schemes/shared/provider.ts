import { randomUUID } from 'node:crypto';
import type { Answer } from '../../../base/answers.js';
import type { Scheme, SchemeRequest } from '../scheme.js';
import { field, listOf, valueAt } from './fields.js';

/** The half of a scheme that proves who sent a request. */
export type Signing<Key> = Omit<Scheme<Key>, 'name' | 'identify'>;

/** A path in the payload, such as `meta.event_name`, or a header. */
type Place = string | { header: string };

interface Batch {
  /** The payload's field that holds the items. By default the payload is their array. */
  in?: string;
  /** Fields of an item. */
  id: string;
  type: string;
}

/** Any member of `Scheme` that is given replaces the one that would be derived. */
interface Provider<Key> extends Partial<Scheme<Key>> {
  name: string;
  signing: Signing<Key>;
  /** By default, the body's hash. Beside an own `identify`, a header here only tells `sign` what to send. */
  id?: Place;
  type?: Place;
  batch?: Batch;
}

function read(place: Place | undefined, payload: unknown, { headers }: SchemeRequest): unknown {
  return typeof place === 'string' ? valueAt(payload, place) : place && headers[place.header];
}

function itemsOf(batch: Batch, payload: unknown): unknown[] | undefined {
  return listOf(batch.in ? field(payload, batch.in) : payload);
}

/**
 * A scheme from how its provider signs and where the id and type are. Reading them, sending them
 * with `sign` and splitting a batch all follow from those places.
 */
export function provider<Key>({ signing, id, type, batch, ...own }: Provider<Key>): Scheme<Key> {
  return {
    ...signing,

    identify: (payload, request) => ({
      id: read(id, payload, request),
      type: read(type, payload, request),
    }),

    sign(message) {
      const { headers, body } = signing.sign(message);
      if (typeof id === 'object') headers[id.header] ??= message.id ?? randomUUID();
      if (typeof type === 'object' && message.type) headers[type.header] = message.type;
      return { headers, body };
    },

    ...(batch && {
      split: (payload) =>
        itemsOf(batch, payload)?.map((item) => ({
          id: field(item, batch.id),
          type: field(item, batch.type),
          payload: item,
        })),
    }),

    ...own,
  };
}

export const emptyOk = (): Answer => ({ status: 200, headers: {}, body: '' });

/** Safe for a stranger's text, which no browser may take for a page. */
export function plainText(status: number, body: string): Answer {
  const type = 'text/plain; charset=utf-8';
  return { status, headers: { 'content-type': type, 'x-content-type-options': 'nosniff' }, body };
}

import { randomUUID } from 'node:crypto';
import { invalidOptions } from '../../base/errors.js';
import { jsonHash, tryParseJson } from '../../base/json.js';
import type { Scheme } from './scheme.js';
import { isOneOf, textKey } from './shared/digest.js';
import { editJson } from './shared/edit-json.js';
import { field, listOf, usableId, usableType, without } from './shared/fields.js';
import { plainText, provider } from './shared/provider.js';
import { mismatch, missing } from './shared/reading.js';

const itemsOf = (payload: unknown) => listOf(field(payload, 'value')) ?? [];

/** An item has no time. Without an id or an etag, two changes to one resource look the same. */
function isDistinct(item: unknown): boolean {
  const etag = field(field(item, 'resourceData'), '@odata.etag');
  return (usableId(field(item, 'id')) ?? usableId(etag)) !== undefined;
}

function holdsSecret(item: unknown, keys: readonly Buffer[]): boolean {
  const state = field(item, 'clientState');
  return typeof state === 'string' && isOneOf(state, keys);
}

/** Nothing is signed: each item carries the subscription's `clientState`, which is the secret. */
export const microsoftGraph: Scheme<Buffer> = provider({
  name: 'microsoftGraph',
  signing: {
    signatureHeaders: [],
    signsBody: false,
    secretInBody: true,
    key: textKey,

    // A subscription that was made with an earlier secret shares its requests with the others.
    screen({ body }, keys) {
      const payload = tryParseJson(body);
      const good = itemsOf(payload).filter((item) => holdsSecret(item, keys));
      const failed = itemsOf(payload).length - good.length;
      if (good.length === 0 || failed === 0) return undefined;
      return {
        body: editJson(body, { value: good }),
        error: mismatch(
          `Items whose clientState is not this receiver's secret were left out of a batch: ${failed}. ` +
            "Add their subscription's clientState to `secret`, or delete that subscription.",
        ),
      };
    },

    verify({ body }, keys) {
      const items = itemsOf(tryParseJson(body));
      if (!items.some((item) => typeof field(item, 'clientState') === 'string')) {
        throw missing('No item has a clientState. Give the subscription one, equal to the secret.');
      }
      if (items.every((item) => holdsSecret(item, keys))) return;
      throw mismatch("An item's clientState is not this receiver's secret.");
    },

    sign({ body, secrets: [secret] }) {
      const states = itemsOf(tryParseJson(body)).map(
        (_item, index) => [`value.${index}.clientState`, String(secret)] as const,
      );
      if (states.length === 0) {
        throw invalidOptions('To sign as microsoftGraph, body must be JSON with items in value.');
      }
      return { headers: {}, body: editJson(body, Object.fromEntries(states)) };
    },
  },

  parse({ body }) {
    const payload = tryParseJson(body);
    const items = itemsOf(payload).map((item) => without(item, 'clientState'));
    return { ...(payload as object), value: items };
  },

  // A random id is never a duplicate: better to handle a change twice than to drop one.
  identify: (payload) => (itemsOf(payload).every(isDistinct) ? {} : { id: randomUUID() }),

  split: (payload) =>
    itemsOf(payload).map((item) => ({
      id: isDistinct(item) ? jsonHash(item) : randomUUID(),
      type: usableType(field(item, 'changeType')) ?? field(item, 'lifecycleEvent'),
      payload: item,
    })),

  preflight({ method, query }) {
    const token = query.get('validationToken');
    return method === 'POST' && token !== null ? plainText(200, token) : undefined;
  },
});

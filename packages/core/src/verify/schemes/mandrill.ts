import { parseJson, textOf, tryParseJson } from '../../base/json.js';
import type { Scheme } from './scheme.js';
import { sha256Hex } from './shared/digest.js';
import { field, listOf, usableType } from './shared/fields.js';
import { FORM_TYPE, parseForm, sortedFields, writeForm } from './shared/form.js';
import { headerHmac } from './shared/hmac-signing.js';
import { emptyOk, provider } from './shared/provider.js';

const hmac = headerHmac({
  header: 'x-mandrill-signature',
  algorithm: 'sha1',
  encoding: 'base64',
  signsUrl: true,
  signed: ({ url, body }) => [url, sortedFields(body)],
});

const eventsText = (body: Buffer) => String(parseForm(body).mandrill_events ?? '');

/** The form can be spelt in many ways under one signature, so ids come from the decoded field. */
export const mandrill: Scheme<Buffer> = provider({
  name: 'mandrill',
  storeTimeoutMs: 4000,
  // Inbound mail of up to 25 MB comes twice: as it was sent, and parsed.
  maxBodyBytes: 64 * 1024 * 1024,
  signing: {
    ...hmac,
    /** JSON is put in the form's field. Any other body is taken to be the form. */
    sign({ body, ...message }) {
      const isJson = tryParseJson(body) !== undefined;
      const form = isJson ? writeForm({ mandrill_events: textOf(body) }) : body;
      const { headers } = hmac.sign({ ...message, body: form });
      return { headers: { ...headers, 'content-type': FORM_TYPE }, body: form };
    },
  },

  parse: ({ body }) => parseJson(eventsText(body)),
  identify: (_payload, { body }) => ({ id: sha256Hex(eventsText(body)) }),

  // An item's `_id` is its message's, so it is no id.
  split(payload, { body }) {
    const batchId = sha256Hex(eventsText(body));
    return listOf(payload)?.map((item, index) => ({
      id: `${batchId}:${index}`,
      type: usableType(field(item, 'event')) ?? field(item, 'type'),
      payload: item,
    }));
  },

  // Saving a webhook sends one of these, before its key is known.
  preflight: ({ method, body }) =>
    method === 'HEAD' || /^\s*\[\s*\]\s*$/.test(eventsText(body)) ? emptyOk() : undefined,
});

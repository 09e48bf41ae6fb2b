import type { SchemeName } from '@tmailr-webhook/core';

type Fields = Record<string, unknown>;

/** What it takes to make up a sender's events. Core's scheme does the signing. */
export interface Dialect {
  /** An event with no id yet. */
  sample(type: string, data: Fields): Fields | Fields[];
  /**
   * The field that holds the id, if the id is not sent beside the payload. Where the id is a hash
   * of the body, any field that changes will do.
   */
  idField?(event: Fields): string;
  typeInHeader?: boolean;
  signsTime: boolean;
  /** Whether the signature covers values, so that the body can be written in any way. */
  signsValues?: boolean;
}

const sample = (type: string, data: Fields): Fields => ({
  type,
  created_at: new Date().toISOString(),
  data,
});
const id = () => 'id';
const eventId = () => 'event_id';
const either = (event: Fields) => ('event_id' in event ? 'event_id' : 'id');

export const DIALECTS: Record<SchemeName, Dialect> = {
  tmailr: { sample, idField: either, signsTime: true },
  hmac: { sample, idField: either, signsTime: false },
  standardWebhooks: { sample, signsTime: true },
  stripe: { sample, idField: id, signsTime: true },
  github: { sample, typeInHeader: true, signsTime: false },
  shopify: { sample, typeInHeader: true, signsTime: false },
  slack: {
    sample: (type, data) => ({ type: 'event_callback', event: { type, ...data } }),
    idField: eventId,
    signsTime: true,
  },
  paddle: {
    sample: (type, data) => ({ event_type: type, data }),
    idField: eventId,
    signsTime: true,
  },
  sendgrid: {
    sample: (event, data) => [{ event, ...data }],
    idField: () => 'sg_event_id',
    signsTime: true,
  },
  mailgun: {
    sample: (event, data) => ({ 'event-data': { event, ...data } }),
    signsTime: true,
    signsValues: true,
  },
  twilio: {
    sample: (type, data) => ({ EventType: type, ...data }),
    signsTime: false,
    signsValues: true,
  },
  discord: {
    sample: (type, data) => ({ version: 1, type: 1, event: { type, data } }),
    idField: id,
    signsTime: true,
  },
  linear: { sample, idField: id, signsTime: true },
  meta: {
    sample: (object, data) => ({ object, entry: [data] }),
    idField: id,
    signsTime: false,
  },
};

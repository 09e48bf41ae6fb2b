import type { Scheme } from './scheme.js';
import { entryList } from './shared/entry-list.js';
import { field } from './shared/fields.js';

export const paddle: Scheme<Buffer> = {
  name: 'paddle',
  ...entryList({
    header: 'paddle-signature',
    separator: ';',
    timeLabel: 'ts=',
    signatureLabel: 'h1=',
    joiner: ':',
  }),
  identify: (payload) => ({ id: field(payload, 'event_id'), type: field(payload, 'event_type') }),
};

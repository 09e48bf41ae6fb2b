import type { Scheme } from './scheme.js';
import { entryList } from './shared/entry-list.js';
import { field } from './shared/fields.js';

export const stripe: Scheme<Buffer> = {
  name: 'stripe',
  ...entryList({
    header: 'stripe-signature',
    separator: ',',
    timeLabel: 't=',
    signatureLabel: 'v1=',
    joiner: '.',
    secretPrefix: 'whsec_',
  }),
  identify: (payload) => ({ id: field(payload, 'id'), type: field(payload, 'type') }),
};

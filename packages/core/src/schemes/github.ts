import { randomUUID } from 'node:crypto';
import { hmacScheme } from './hmac.js';
import type { Scheme } from './scheme.js';
import { field } from './shared/fields.js';
import { FORM_TYPE, parseForm } from './shared/form.js';
import { parseJson } from './shared/json.js';

const base = hmacScheme({ name: 'github', header: 'x-hub-signature-256', prefix: 'sha256=' });

const FORM_START = 'payload=';
const isForm = (body: Buffer) => body.toString('latin1', 0, FORM_START.length) === FORM_START;

export const github: Scheme<Buffer> = {
  ...base,
  maxBodyBytes: 25 * 1024 * 1024,

  parse: ({ body }) => (isForm(body) ? parseJson(String(parseForm(body).payload)) : undefined),

  identify: (_payload, { headers }) => ({
    id: headers['x-github-delivery'],
    type: headers['x-github-event'],
  }),

  action: (payload) => field(payload, 'action'),

  sign(message) {
    const { headers, body } = base.sign(message);
    headers['x-github-delivery'] = message.id ?? randomUUID();
    if (message.type) headers['x-github-event'] = message.type;
    if (isForm(body)) headers['content-type'] = FORM_TYPE;
    return { headers, body };
  },
};

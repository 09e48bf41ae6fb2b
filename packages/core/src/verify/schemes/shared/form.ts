import { WebhookError } from '../../../base/errors.js';
import { textOf, tryParseJson } from '../../../base/json.js';
import type { SchemeRequest } from '../scheme.js';

export const FORM_TYPE = 'application/x-www-form-urlencoded';

/** The `parse` of a provider that passes on whatever was published: its text, unless that is JSON. */
export function textOrJson({ body }: SchemeRequest): string | undefined {
  return tryParseJson(body) === undefined ? textOf(body) : undefined;
}

/** A form's fields, with an array for a repeated name. */
export type Fields = Record<string, string | string[]>;

/** Decoded names and values, in the order sent. */
function formPairs(body: Buffer): [name: string, value: string][] {
  // URLSearchParams would drop a leading `?`, which in a body is part of the first name.
  return [...new URLSearchParams(`&${textOf(body)}`)];
}

/** Every name becomes an own property, so `__proto__` and `constructor` are plain data. */
export function parseForm(body: Buffer): Fields {
  const fields = new Map<string, string | string[]>();
  for (const [name, value] of formPairs(body)) {
    const earlier = fields.get(name);
    if (Array.isArray(earlier)) earlier.push(value);
    else fields.set(name, earlier === undefined ? value : [earlier, value]);
  }
  return Object.fromEntries(fields);
}

/** An array becomes a repeated name, and any other value that is not text becomes its JSON. */
export function writeForm(fields: Record<string, unknown>): Buffer {
  const form = new URLSearchParams();
  for (const [name, values] of Object.entries(fields)) {
    for (const value of [values].flat()) {
      if (value === undefined) continue;
      form.append(name, typeof value === 'string' ? value : JSON.stringify(value));
    }
  }
  return Buffer.from(form.toString());
}

/** Fields are sorted before anything is known of the sender, so their number is bounded. */
const MAX_FIELDS = 10_000;

const byCodeUnit = (a: string, b: string) => (a < b ? -1 : Number(a > b));

/** Each distinct pair once, ordered by name and then by value. */
export function sortedFields(body: Buffer): string {
  if (body.toString('latin1').split('&', MAX_FIELDS + 1).length > MAX_FIELDS) {
    throw new WebhookError('body_too_large', `The form has more than ${MAX_FIELDS} fields.`);
  }
  const pairs = formPairs(body).sort((a, b) => byCodeUnit(a[0], b[0]) || byCodeUnit(a[1], b[1]));
  return pairs
    .filter(([name, value], i) => name !== pairs[i - 1]?.[0] || value !== pairs[i - 1]?.[1])
    .map(([name, value]) => name + value)
    .join('');
}

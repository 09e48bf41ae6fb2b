import { hash } from 'node:crypto';
import type { Tag } from './backend.js';

// Keys and tags are part of the stored format: changing either orphans what users have stored.

// JSON escapes lone surrogates, which UTF-8 would collapse into one character.
const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 32);

/** @internal What an event is stored under: any id becomes 32 hex digits. */
export function keyOf(name: string, tenant: string | undefined, id: string): string {
  return digest([name, tenant ?? null, id]);
}

const PLAIN = /^[\w.:/-]{1,48}$/;

/** @internal Text that is safe in any index as it is, or else `#` and its digest. */
export function tagOf(text: string | undefined): Tag {
  if (text === undefined) return '';
  return PLAIN.test(text) ? text : `#${digest(text)}`;
}

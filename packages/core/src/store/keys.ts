import { hash, randomUUID } from 'node:crypto';
import type { Label, QueueName } from './backend/index.js';

// Keys, labels and queue names are part of the stored format: changing one orphans what users have stored.

/** @internal JSON escapes lone surrogates, which UTF-8 would collapse into one character. */
export const digest = (value: unknown): string =>
  hash('sha256', JSON.stringify(value)).slice(0, 32);

/** @internal What an event is stored under: any id becomes 32 hex digits. */
export function keyOf(name: string, tenant: string | undefined, id: string): string {
  return digest([name, tenant ?? null, id]);
}

const PLAIN = /^[\w.:/-]{1,48}$/;

/** @internal Text that is safe in any index as it is, or else `#` and its digest. */
export function labelOf(text: string | undefined): Label {
  if (text === undefined) return '';
  return PLAIN.test(text) ? text : `#${digest(text)}`;
}

/** @internal Whether a label stands for its text, rather than being it. */
export const isDigest = (label: Label): boolean => label.startsWith('#');

/** @internal A token only has to differ from the others that one record has had, so 48 bits will do. */
export const newToken = (): string => randomUUID().slice(-12);

/** @internal What the events in one queue have in common. */
export interface QueueParts {
  type: Label;
  action: Label;
  tenant: Label;
  /** These events may have killed their process, so they run one at a time. */
  suspect: boolean;
}

/** @internal The queue that an event waits in. Format 1 had no actions. */
export function queueName(
  { type, action, tenant }: { type: string; action?: string; tenant?: string },
  suspect = false,
): QueueName {
  return `${suspect ? '!' : ''}${labelOf(type)}|${labelOf(action)}|${labelOf(tenant)}`;
}

/** @internal */
export function queueParts(queue: QueueName): QueueParts {
  const suspect = queue.startsWith('!');
  const [type = '', action = '', tenant = ''] = queue.slice(Number(suspect)).split('|');
  return { type, action, tenant, suspect };
}

/** @internal Errors that differ only in their ids and numbers get one label, and so form one group. */
export function errorLabel(message: string, code?: string): Label {
  // Three digits alone stay, since an HTTP status tells two failures apart.
  const shape = message
    .slice(0, 200)
    .replace(/[\w.@-]+/g, (word) => (/\d/.test(word) && !/^[1-5]\d\d\.?$/.test(word) ? '#' : word));
  return `#${digest([code ?? null, shape]).slice(0, 16)}`;
}

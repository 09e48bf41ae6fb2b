import { randomUUID } from 'node:crypto';
import type { SchemeName } from '@tmailr-webhook/core';
import { isRecord, tryParseJson } from '@tmailr-webhook/core/internal';
import { readInput } from '../io/input.js';
import { DIALECTS } from './dialects.js';
import { type Unsigned, unstamped } from './signer.js';

export interface EventFlags {
  scheme: SchemeName;
  file?: string;
  type?: string;
}

export interface EventSource {
  /** The event under an id of its own, by default a new one. */
  unique(id?: string): Unsigned;
  /** The file's bytes as they are, if there is a file. */
  asGiven?: Unsigned;
}

export const DEFAULT_TYPE = 'webhook.test';
const DATA = { test: true, text: 'Grüße ✓ from tmailr-webhook, 1/1' };

export const newId = (): string => `evt_${randomUUID().replaceAll('-', '')}`;

function withId(scheme: SchemeName, payload: unknown, id: string): unknown {
  if (Array.isArray(payload) && scheme === 'sendgrid') {
    return payload.map((item, index) => withId(scheme, item, index ? `${id}_${index}` : id));
  }
  if (!isRecord(payload)) {
    throw new Error('--file must hold a JSON object, so that each event can be given its own id.');
  }
  return { ...payload, [DIALECTS[scheme].idField?.(payload) ?? 'id']: id };
}

export function checkTypeWithFile(scheme: SchemeName, type: string | undefined): void {
  if (type === undefined || DIALECTS[scheme].typeInHeader) return;
  throw new Error(`Give a file or --type, not both: a ${scheme} event has its type in its body.`);
}

/** Events from the user's file, or made up in the sender's shape. */
export async function eventSource({ scheme, file, type }: EventFlags): Promise<EventSource> {
  const dialect = DIALECTS[scheme];
  if (file === undefined) {
    const name = type ?? DEFAULT_TYPE;
    const payload = dialect.sample(name, DATA);
    return { unique: (id = newId()) => ({ id, type: name, body: withId(scheme, payload, id) }) };
  }
  checkTypeWithFile(scheme, type);
  const body = unstamped(scheme, await readInput(file));
  const payload = tryParseJson(body);
  return {
    asGiven: { id: newId(), type, body },
    unique: (id = newId()) => ({
      id,
      type,
      body: dialect.idField ? withId(scheme, payload, id) : body,
    }),
  };
}

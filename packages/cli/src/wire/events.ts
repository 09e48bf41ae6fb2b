import { randomUUID } from 'node:crypto';
import type { Scheme } from '@tmailr-webhook/core';
import { dialectOf, isRecord, tryParseJson } from '@tmailr-webhook/core/internal';
import { readInput } from '../io/input.js';
import { type Unsigned, unstamped } from './signer.js';

export interface EventFlags {
  scheme: Scheme;
  file?: string;
  type?: string;
}

export interface EventSource {
  /** The event under an id of its own, by default a new one. */
  unique(id?: string): Unsigned;
  /** The file's bytes as they are, if there is a file. */
  asGiven?: Unsigned;
}

const DATA = { test: true, text: 'Grüße ✓ from tmailr-webhook, 1/1' };

export const newId = (): string => `evt_${randomUUID().replaceAll('-', '')}`;

export function checkTypeWithFile(scheme: Scheme, type: string | undefined): void {
  if (type === undefined || dialectOf(scheme).typeInHeader) return;
  throw new Error(
    `Give a file or --type, not both: a ${scheme.name} event has its type in its body.`,
  );
}

/** Events from the user's file, or made up in the sender's shape. */
export async function eventSource({ scheme, file, type }: EventFlags): Promise<EventSource> {
  const { sample, sampleType, withId, sendsId, rebatch } = dialectOf(scheme);
  if (file === undefined) {
    const name = type ?? sampleType;
    const payload = sample(name, DATA);
    return { unique: (id = newId()) => ({ id, type: name, body: withId(payload, id) }) };
  }
  checkTypeWithFile(scheme, type);
  const body = unstamped(scheme, await readInput(file));
  const payload = tryParseJson(body);
  const isBatch = Array.isArray(payload) && rebatch && rebatch(payload) === undefined;
  return {
    asGiven: { id: newId(), type, body },
    unique(id = newId()) {
      if (sendsId) return { id, type, body };
      if (isRecord(payload) || isBatch) return { id, type, body: withId(payload, id) };
      throw new Error(
        '--file must hold a JSON object, so that each event can be given its own id.',
      );
    },
  };
}

import type { Content, Entry, EventState, Row, Tag } from '../backend.js';

/** The body is held as a string of its bytes, which is compact and which nobody can alter. */
export interface Packed {
  meta: string;
  body: string;
}

export const pack = ({ meta, body }: Content): Packed => ({ meta, body: body.toString('latin1') });

export const unpack = ({ meta, body }: Packed): Content => ({
  meta,
  body: Buffer.from(body, 'latin1'),
});

/** About what a record costs before its summary, content and history. */
const OVERHEAD_BYTES = 400;

const bytesOfContent = (content?: Content | Packed): number =>
  content ? content.meta.length + content.body.length : 0;

export function bytesOf(parts: {
  summary: string;
  history?: string;
  content?: Content | Packed;
}): number {
  const { summary, history = '', content } = parts;
  return OVERHEAD_BYTES + summary.length + history.length + bytesOfContent(content);
}

/** One event. Its links live in it, so that indexing it allocates nothing. */
export interface MemoryRecord {
  key: string;
  token: string | undefined;
  type: Tag;
  tenant: Tag;
  lane: Tag;
  order: Tag;
  summary: string;
  history: string;
  content: Packed | undefined;
  state: EventState;
  attempts: number;
  /** Rises with each insertion or replay. */
  seq: number;
  /** When it is due, when its lease lapses, or when it was done. */
  at: number;
  /** Its place in a heap, or -1. */
  slot: number;
  /** Its line while unfinished, and its retention's chain once done. */
  chain: { readonly id: Tag | number } | undefined;
  previous: MemoryRecord | undefined;
  next: MemoryRecord | undefined;
}

export function recordOf(entry: Entry): MemoryRecord {
  return {
    key: entry.key,
    token: entry.token,
    type: entry.type,
    tenant: entry.tenant,
    lane: entry.lane,
    order: entry.content ? entry.order : '',
    summary: entry.summary,
    history: '',
    content: entry.content && pack(entry.content),
    state: 'pending',
    attempts: 0,
    seq: 0,
    at: 0,
    slot: -1,
    chain: undefined,
    previous: undefined,
    next: undefined,
  };
}

export function rowOf({
  key,
  summary,
  state,
  attempts,
  history,
  content,
  slot,
  at,
}: MemoryRecord): Row {
  const row: Row = { key, summary, state, attempts, history, hasContent: content !== undefined };
  if (state === 'pending' && slot >= 0) row.dueAt = at;
  return row;
}

import type { Content, Entry, EventState, Row, Taken } from '@tmailr-webhook/core/internal';
import type { Call } from './connection.js';

/** What `rowOf` gives in Lua. */
export type RowReply = [
  key: string,
  state: EventState,
  seq: string,
  receivedAt: string,
  type: string,
  tenant: string,
  attempts: number,
  size: number,
  summary: string,
  history: string,
  dueAt: number | false,
  finishedAt: number | false,
];

/** A reply that is JSON text and then some more strings. */
export type Parts = [json: Buffer, ...rest: Buffer[]];

export const parse = <T>(reply: Buffer): T => JSON.parse(reply.toString()) as T;

export function unpackRow(reply: RowReply): Row {
  const [key, state, seq, receivedAt, type, tenant, attempts, size, summary, history, due, ended] =
    reply;
  const row: Row = {
    key,
    state,
    seq: Number(seq),
    receivedAt: Number(receivedAt),
    type,
    tenant,
    attempts,
    size,
    summary,
    history,
  };
  if (due !== false) row.dueAt = due;
  if (ended !== false) row.finishedAt = ended;
  return row;
}

/** Content is stored as one value: `meta`, which holds no NUL, then a NUL, then the body. */
function packContent({ meta, body }: Content): Buffer {
  return Buffer.concat([Buffer.from(`${meta}\0`), body]);
}

export function unpackContent(packed: Buffer): Content {
  const end = packed.indexOf(0);
  return { meta: packed.toString('utf8', 0, end), body: packed.subarray(end + 1) };
}

type TakenReply = [
  key: string,
  type: string,
  tenant: string,
  receivedAt: string,
  summary: string,
  attempts: number,
  history: string,
  queue: string,
  superseded: boolean,
];

export function unpackTaken([rows, ...contents]: Parts): Taken[] {
  return parse<TakenReply[]>(rows).map((row, i) => {
    const [key, type, tenant, at, summary, attempts, history, queue, superseded] = row;
    const packed = contents[i]!;
    return {
      key,
      type,
      tenant,
      receivedAt: Number(at),
      summary,
      attempts,
      history,
      size: packed.length,
      queue,
      content: unpackContent(packed),
      superseded,
    };
  });
}

/** The request and the receipt come before the contents in ARGV. */
const FIRST_CONTENT = 3;

/** Moves a content into the binary arguments, and gives its place in ARGV. */
function placeIn(contents: Buffer[], content?: Content): number | undefined {
  return content && FIRST_CONTENT + contents.push(packContent(content)) - 1;
}

export function packSettlements(batch: { key: string; content?: Content }[]): Call {
  const contents: Buffer[] = [];
  const request = batch.map((item) =>
    item.content ? { ...item, content: placeIn(contents, item.content) } : item,
  );
  return { request, contents };
}

/** One flat array, with ten values for each entry, which Lua reads far faster than objects. */
export function packEntries(entries: Entry[]): Call {
  const contents: Buffer[] = [];
  const request: unknown[] = [];
  for (const entry of entries) {
    const { key, token, type, tenant, receivedAt, summary, queue, leaseMs, version } = entry;
    const tags = entry.tags.length > 0 ? entry.tags : undefined;
    const order = entry.order || undefined;
    const rare = tags || order ? { tags, order, version } : false;
    const contentAt = placeIn(contents, entry.content) ?? 0;
    request.push(key, token, type, tenant, receivedAt, summary, queue, leaseMs, contentAt, rare);
  }
  return { request, contents };
}

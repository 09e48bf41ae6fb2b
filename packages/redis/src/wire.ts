import type {
  Content,
  Entry,
  EventState,
  Row,
  Settlement,
  Taken,
} from '@tmailr-webhook/core/internal';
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

export function unpackTaken([json, ...contents]: Parts): Taken[] {
  const fields = parse<unknown[]>(json);
  return contents.map((packed, i) => {
    const n = 9 * i;
    return {
      key: fields[n] as string,
      type: fields[n + 1] as string,
      tenant: fields[n + 2] as string,
      receivedAt: Number(fields[n + 3]),
      summary: fields[n + 4] as string,
      attempts: Number(fields[n + 5]),
      history: fields[n + 6] as string,
      size: packed.length,
      queue: fields[n + 7] as string,
      content: unpackContent(packed),
      superseded: fields[n + 8] as boolean,
    };
  });
}

/** The request and the receipt come before the contents in ARGV. */
const FIRST_CONTENT = 3;

/** Adds to the binary arguments, and gives the place in ARGV. */
const addArgument = (contents: Buffer[], bytes: Buffer): number =>
  FIRST_CONTENT + contents.push(bytes) - 1;

function placeIn(contents: Buffer[], content?: Content): number | undefined {
  return content && addArgument(contents, packContent(content));
}

const HEX_KEY = /^[0-9a-f]{32}$/;

/**
 * An ending that is the same as the one before it, as most are, travels as `false`. The keys also go
 * as `packKey` in Lua would pack them, which it is slow to do.
 */
export function packSettlements(batch: Settlement[]): Call {
  const contents: Buffer[] = [];
  const endings = batch.map((item, i) => {
    if (endsAlike(item, batch[i - 1])) return false;
    return item.to === 'done' ? { ...item, content: placeIn(contents, item.content) } : item;
  });
  const keys = batch.map(({ key }) => key);
  const packedKeys = keys.every((key) => HEX_KEY.test(key))
    ? addArgument(contents, Buffer.from(keys.join(''), 'hex'))
    : 0;
  const tokens = batch.map(({ token }) => token);
  return { request: { keys, tokens, endings, packedKeys }, contents };
}

function endsAlike(one: Settlement, other?: Settlement): boolean {
  if (one.to !== 'done' || other?.to !== 'done' || one.content || other.content) return false;
  return (
    one.retentionMs === other.retentionMs &&
    one.keep === other.keep &&
    one.history === other.history &&
    one.ifLapsed === other.ifLapsed
  );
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

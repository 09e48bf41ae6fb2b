// What travels between TypeScript and Lua: JSON, with contents beside it as binary arguments.
import type { Content, Entry, Row, Taken } from '@tmailr-webhook/core/internal';

/** Lua's JSON keeps only 14 digits of a number, so these come as text. */
type Wire<T> = { [Key in keyof T]: Key extends 'seq' | 'receivedAt' ? string : T[Key] };

export type RowReply = Wire<Row>;

/** A reply that is JSON text and then some more strings. */
export type Parts = [json: Buffer, ...rest: Buffer[]];

/** The request and the receipt come before the contents in ARGV. */
const FIRST_CONTENT = 3;

export const parse = <T>(reply: Buffer): T => JSON.parse(reply.toString()) as T;

export function decodeRow(row: RowReply): Row {
  return { ...row, seq: Number(row.seq), receivedAt: Number(row.receivedAt) };
}

/** Content is stored as one value: `meta`, which holds no NUL, then a NUL, then the body. */
function encodeContent({ meta, body }: Content): Buffer {
  return Buffer.concat([Buffer.from(`${meta}\0`), body]);
}

export function decodeContent(stored: Buffer): Content {
  const end = stored.indexOf(0);
  return { meta: stored.toString('utf8', 0, end), body: stored.subarray(end + 1) };
}

export function decodeTaken([json, ...contents]: Parts): Taken[] {
  return parse<Wire<Omit<Taken, 'content'>>[]>(json).map((taken, index) => ({
    content: decodeContent(contents[index]!),
    ...taken,
    receivedAt: Number(taken.receivedAt),
  }));
}

/** Adds a content to those that a call carries, and gives its place in ARGV. */
function place(content: Content, contents: Buffer[]): number {
  return FIRST_CONTENT + contents.push(encodeContent(content)) - 1;
}

/** Takes each item's content out, and leaves its place. */
export function splitContents(items: (object & { content?: Content })[]): [object[], Buffer[]] {
  const contents: Buffer[] = [];
  const rest = items.map((item) =>
    item.content ? { ...item, content: place(item.content, contents) } : item,
  );
  return [rest, contents];
}

/**
 * Each entry becomes the arguments of `insert` in insert.lua, since lists cost both sides less than objects.
 * With the short cuts in records.lua and pages.lua, that made receiving 5% quicker in interleaved runs.
 */
export function encodeEntries(entries: Entry[]): [unknown[], Buffer[]] {
  const contents: Buffer[] = [];
  const lists = entries.map((entry) => {
    const { key, token, type, tenant, receivedAt, summary, queue, leaseMs, content } = entry;
    const { tags, order, version, finished, replaces } = entry;
    const contentPlace = content ? place(content, contents) : 0;
    const isPlain = tags.length === 0 && !order && !finished && replaces === undefined;
    const rare = !isPlain && { tags, order, version, finished, replaces };
    return [key, token, rare, type, tenant, receivedAt, summary, queue, leaseMs, contentPlace];
  });
  return [lists, contents];
}

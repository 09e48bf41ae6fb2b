import type { Content, EventState, Row, Taken } from '@tmailr-webhook/core/internal';

/** An integer in a reply. It is a string if the client has `stringNumbers`. */
export type Integer = number | string;

/** What `rowOf` gives in Lua. */
export type RowReply = [
  key: Buffer,
  summary: Buffer,
  state: Buffer,
  attempts: Integer,
  history: Buffer,
  hasContent: Integer,
  dueAt: Integer,
  content?: Buffer,
];

/** Content is stored as one value: `meta`, which holds no NUL, then a NUL, then the body. */
function packContent({ meta, body }: Content): Buffer {
  return Buffer.concat([Buffer.from(`${meta}\0`), body]);
}

function unpackContent(packed: Buffer): Content {
  const end = packed.indexOf(0);
  return { meta: packed.toString('utf8', 0, end), body: packed.subarray(end + 1) };
}

/** Moves contents out of a batch into binary arguments, leaving each one's place in ARGV. */
export function packBatch(batch: { key: string; content?: Content }[]): [object[], Buffer[]] {
  const contents: Buffer[] = [];
  const items = batch.map((item) =>
    item.content ? { ...item, content: contents.push(packContent(item.content)) + 1 } : item,
  );
  return [items, contents];
}

export function contentBytes(rows: RowReply[]): number {
  return rows.reduce((sum, row) => sum + (row[7]?.length ?? 0), 0);
}

export function unpackRow(reply: RowReply): Row & { content?: Content } {
  const [key, summary, state, attempts, history, hasContent, dueAt, content] = reply;
  const row: Row & { content?: Content } = {
    key: key.toString(),
    summary: summary.toString(),
    state: state.toString() as EventState,
    attempts: Number(attempts),
    history: history.toString(),
    hasContent: Number(hasContent) === 1,
  };
  if (Number(dueAt) > 0) row.dueAt = Number(dueAt);
  if (content) row.content = unpackContent(content);
  return row;
}

export function unpackTaken(reply: RowReply): Taken {
  const { key, summary, content, attempts, history } = unpackRow(reply);
  return { key, summary, content: content as Content, attempts, history };
}

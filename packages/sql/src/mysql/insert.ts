// A batch is inserted first and read back afterwards: a row with an entry's token is its own, and any
// other is a copy. Reading first would lock the gaps where keys are absent, for as long as a user's
// transaction stays open. And `affectedRows` cannot tell, since it depends on the FOUND_ROWS flag.
// The usual batch has no copy, order key or tag, and `insertNew` stores it with less work: without
// it, receiving was 16% slower in interleaved runs.
import {
  answerTo,
  answerToCopy,
  inserted,
  orderOf,
  type Content,
  type Entry,
  type Header,
  type Inserted,
  type Label,
  type Standing,
} from '@tmailr-webhook/core/internal';
import { rowOf, sizeOf, type StoredRow } from '../shared/records.js';
import { codeOf } from '../shared/retry.js';
import { FILES } from './files.generated.js';
import {
  after,
  bytes,
  each,
  integer,
  keyed,
  orNull,
  packed,
  statementsOf,
  text,
  tuples,
} from './literals.js';
import { firstSeqs, lockOrders, OrderKeys } from './order.js';
import { addContent, columnsOf, lockKeys, write, type Found, type Write } from './records.js';
import type { Session } from './session.js';
import { MAX_STATEMENT, type Parts, type Statements } from './statements.js';
import { DEMAND_SAME_TABLE, isOtherTable } from './tables.js';

const SQL = statementsOf<
  'insert' | 'insertNew' | 'contentOfNew' | 'insertOne' | 'lastSeq' | 'tag' | 'held'
>(FILES.insert);

/**
 * The `attempts` of a new record with an order key, until `place` has decided how it starts. That
 * depends on which of the entries before it were copies. No other transaction ever sees this.
 */
const UNPLACED = -1;

/** An entry, and the record that has its key. */
interface Answered {
  entry: Entry;
  found: Found;
  /** Undefined if that record is to be replaced. */
  answer: Inserted | undefined;
}

const isOwn = ({ answer }: Answered): boolean => answer === 'leased' || answer === 'stored';

/** Its times count from 0, and the statement adds the server's clock. */
function startOf(entry: Entry): Standing {
  const { record } = inserted(entry, undefined, 0);
  return record.order
    ? { ...record, state: 'pending', due: undefined, attempts: UNPLACED }
    : record;
}

function newRow(scope: Label, entry: Entry): Parts {
  return Object.assign(columnsOf(startOf(entry), 0, after), {
    scope: text(scope),
    packed_key: packed(entry.key),
    type: text(entry.type),
    tenant: text(entry.tenant),
    received_at: integer(entry.receivedAt),
    size: orNull(sizeOf(entry.content) || undefined, integer),
    summary: text(entry.summary),
    history: orNull(entry.finished?.history, text),
  });
}

function newRows(scope: Label, entries: Entry[]): { columns: string; rows: string[][] } {
  const rows = entries.map((entry) => newRow(scope, entry));
  return { columns: Object.keys(rows[0] ?? {}).join(), rows: rows.map(Object.values<string>) };
}

async function insertAndRead(sql: Statements, scope: Label, entries: Entry[]): Promise<Answered[]> {
  const { columns, rows } = newRows(scope, entries);
  await sql.insertAll(SQL.insert, rows, { columns });
  const records = await lockKeys(sql, scope, entries);
  return entries.map((entry) => {
    const found = records.get(entry.key) as Found;
    return { entry, found, answer: answerToCopy(found, entry, found.now) };
  });
}

/**
 * MySQL lets a transaction write to a table that is newer than its snapshot, but not read it. So a
 * user's very first send learns each new record's seq from an INSERT of its own.
 */
async function insertUnread(sql: Statements, scope: Label, entries: Entry[]): Promise<Answered[]> {
  const answered: Answered[] = [];
  for (const entry of entries) {
    const row = newRow(scope, entry);
    const [columns, values] = [Object.keys(row).join(), Object.values(row).join()];
    await sql.run(SQL.insertOne, { columns, values });
    const seq = Number((await sql.rows<{ seq: string }>(SQL.lastSeq))[0]?.seq);
    const { key, tenant } = entry;
    const found = { ...startOf(entry), key, tenant, seq, isTotalled: false, now: 0 };
    if (seq > 0) answered.push({ entry, found, answer: answerTo(found) });
    else answered.push(...(await insertAndRead(sql, scope, [entry])));
  }
  return answered;
}

/** Deletes the records that count as absent, and inserts the batch again so that it keeps its order. */
async function replace(sql: Statements, scope: Label, first: Answered[]): Promise<Answered[]> {
  const isMovable = ({ order, attempts }: Found) => !order || attempts === UNPLACED;
  const gone = first.filter((one) => !one.answer || (isOwn(one) && isMovable(one.found)));
  const writes = [...new Set(gone.map(({ found }) => found))].map((before) => ({ before }));
  await write(sql, scope, writes);
  const entries = first.map(({ entry }) => entry);
  // A record that has expired since the first pass keeps the answer that it would have had then.
  return (await insertAndRead(sql, scope, entries)).map(({ entry, found, answer }) => {
    answer ??= found.token === entry.token ? 'stored' : 'duplicate';
    return { entry, found, answer };
  });
}

/** Gives each new record with an order key its version, and starts it if none is ahead of it. */
async function place(sql: Statements, scope: Label, unplaced: Answered[]): Promise<void> {
  if (unplaced.length === 0) return;
  const orders = [...new Set(unplaced.map(({ entry }) => entry.order))];
  const isVersioned = unplaced.some(({ entry }) => entry.version !== undefined);
  const keys = await OrderKeys.read(sql, scope, orders, isVersioned);
  const firsts = await firstSeqs(sql, scope, orders);
  const isFirst = new Set(firsts.map(({ seq }) => Number(seq)));
  const writes = unplaced.map((one): Write => {
    const { entry, found } = one;
    const versions = keys.versionsOf(entry.order);
    const isBusy = !isFirst.has(found.seq);
    const transition = inserted(entry, { isBusy, versions }, found.now);
    keys.note(entry.order, transition);
    one.answer = answerTo(transition.record);
    return { before: found, record: transition.record };
  });
  await write(sql, scope, writes);
  await keys.joined(isVersioned ? firsts : []);
}

export async function insert(sql: Statements, scope: Label, entries: Entry[]): Promise<Inserted[]> {
  if (entries.length === 0) return [];
  // Before anything is written, since a user may catch the error and commit.
  for (const { content } of entries) sql.demandRoomFor(content);
  return sql.atomically(async () => {
    const orders = entries.map(orderOf).filter(Boolean);
    await lockOrders(sql, scope, orders);
    const firstPass = sql.predatesTables && orders.length === 0 ? insertUnread : insertAndRead;
    let answered = await firstPass(sql, scope, entries);
    if (answered.some(({ answer }) => !answer)) answered = await replace(sql, scope, answered);

    // An entry that is sent again writes the same again, unless its record has been redacted since.
    const own = answered.filter(
      (one) => isOwn(one) && one.found.hasContent === !!one.entry.content,
    );
    const contents = own.flatMap(({ entry: { content }, found: { seq } }) =>
      content ? { seq, content } : [],
    );
    await addContent(sql, contents);
    const tags = own.flatMap(({ entry, found }) =>
      entry.tags.map((tag) => [found.seq, text(tag), text(scope), integer(entry.receivedAt)]),
    );
    await sql.insertAll(SQL.tag, tags);
    const unplaced = own.filter(({ found }) => found.attempts === UNPLACED);
    await place(sql, scope, unplaced);
    return answered.map(({ answer }) => answer as Inserted);
  });
}

/**
 * Stores entries that have no order key or tag, with statements that need no answer from one another.
 * False if they are large, a key is taken or the table has been replaced, and then it stores none.
 */
async function insertNew(session: Session, scope: Label, entries: Entry[]): Promise<boolean> {
  // A body that cannot fit is not encoded just to find that out.
  if (entries.some(({ content }) => sizeOf(content) >= MAX_STATEMENT)) return false;
  const { columns, rows } = newRows(scope, entries);
  const contents = entries.flatMap(({ key, content }) => (content ? { key, ...content } : []));
  const byKey = (valueOf: (content: Content) => Buffer) =>
    each(
      'packed_key',
      contents.map((one) => [packed(one.key), bytes(valueOf(one))]),
    );
  const statements = [SQL.insertNew, DEMAND_SAME_TABLE];
  if (contents.length > 0) statements.push(SQL.contentOfNew);
  try {
    return await session.transact(statements, {
      columns,
      rows: tuples(rows),
      keyed: keyed(scope, contents),
      metas: byKey(({ meta }) => Buffer.from(meta)),
      bodies: byKey(({ body }) => body),
    });
  } catch (error) {
    if (codeOf(error) !== 'ER_DUP_ENTRY' && !isOtherTable(error)) throw error;
    await session.rollBack();
    return false;
  }
}

const isPlain = (entry: Entry): boolean =>
  !orderOf(entry) && entry.tags.length === 0 && entry.replaces === undefined;

/** `insert` on a connection of the store's own, where a first try can be rolled back. */
export async function insertPooled(
  session: Session,
  scope: Label,
  entries: Entry[],
): Promise<Inserted[]> {
  const mayBeNew = entries.length > 0 && entries.every(isPlain);
  if (mayBeNew && (await insertNew(session, scope, entries))) {
    return entries.map((entry) => answerTo(startOf(entry)));
  }
  return insert(session, scope, entries);
}

/** Shows `see` the record that each of these entries is a copy of. */
export async function showCopies(
  sql: Statements,
  scope: Label,
  copies: Entry[],
  see: (entry: Entry, held: Header) => void,
): Promise<void> {
  if (copies.length === 0) return;
  const rows = await sql.rows<StoredRow>(SQL.held, { keyed: keyed(scope, copies) });
  const held = new Map(rows.map((row) => [row.event_key, rowOf(row)]));
  for (const entry of copies) {
    const header = held.get(entry.key);
    if (header) see(entry, header);
  }
}

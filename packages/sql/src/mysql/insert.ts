// The usual batch has no tags, order keys or copies, and is one INSERT. That takes all of its rows
// or none, so its outcome never rests on `affectedRows`. Any other batch reads its keys back.
import type { Entry, Inserted, Label } from '@tmailr-webhook/core/internal';
import {
  isLeased,
  orderOf,
  outcomeOn,
  sizeOf,
  startOf,
  type Existing,
  type Phase,
} from '../shared/records.js';
import { codeOf } from '../shared/retry.js';
import { FILES } from './files.generated.js';
import {
  after,
  bytes,
  double,
  each,
  integer,
  keyed,
  NOW,
  orNull,
  packed,
  seqList,
  statementsOf,
  text,
  tuples,
} from './literals.js';
import { firsts, hurrySuperseded, keepHighest, lockOrders, readHighest } from './order.js';
import { removeExpired } from './prune.js';
import type { Statements } from './statements.js';

const SQL = statementsOf<'insert' | 'existing' | 'tag' | 'place'>(FILES.insert);

/** Keeps a statement of many entries far below any `max_allowed_packet`. */
const MAX_BYTES = 2 * 1024 * 1024;
/** A key can vanish between two statements. If none is ever found, the index is not the store's. */
const MAX_IDLE_ROUNDS = 20;

interface Found extends Existing {
  seq: string;
  event_key: string;
  version: string | null;
  now: string;
}

/** An entry, and the unfinished record that has its key and token. */
interface Own {
  entry: Entry;
  row: Found;
}

const isPlain = (entry: Entry): boolean => !orderOf(entry) && entry.tags.length === 0;

const outcomeIn = (phase: Phase): Inserted => (isLeased(phase) ? 'leased' : 'stored');

/** The columns that depend on the phase in which a record starts. */
function startIn(phase: Phase, { leaseMs, queue }: Entry) {
  if (isLeased(phase))
    return { phase: `'${phase}'`, due: after(leaseMs), attempts: 1, queue: "X''" };
  const due = phase === 'ready' ? NOW : 'NULL';
  return { phase: `'${phase}'`, due, attempts: 0, queue: text(queue) };
}

function valuesOf(scope: Label, entry: Entry): (string | number)[] {
  const { key, token, type, tenant, receivedAt, version, summary, content } = entry;
  const order = orderOf(entry) || undefined;
  const { phase, due, attempts, queue } = startIn(order ? 'blocked' : startOf(entry), entry);
  return [
    ...[phase, due, attempts, queue, text(scope), packed(key), text(token), text(type)],
    ...[text(tenant), integer(receivedAt), orNull(order, text)],
    order && typeof version === 'number' ? double(version) : 'NULL',
    ...[sizeOf(content) || 'NULL', text(summary)],
    ...[orNull(content?.meta, text), orNull(content?.body, bytes)],
  ];
}

/** The leading entries that fit in one statement, up to the first repeated key. */
function nextRound(waiting: Entry[]): Entry[] {
  const keys = new Set<string>();
  let size = 0;
  const end = waiting.findIndex(({ key, summary, content }, index) => {
    size += summary.length + sizeOf(content);
    return keys.size === keys.add(key).size || (index > 0 && size > MAX_BYTES);
  });
  return end < 0 ? waiting : waiting.slice(0, end);
}

class Insertion {
  readonly outcomes = new Map<Entry, Inserted>();
  readonly #own: Own[] = [];

  constructor(
    readonly sql: Statements,
    readonly scope: Label,
  ) {}

  async run(entries: Entry[]): Promise<void> {
    const orders = [...new Set(entries.map(orderOf))].filter(Boolean);
    await lockOrders(this.sql, this.scope, orders);
    let idleRounds = 0;
    for (let waiting = entries; waiting.length > 0;) {
      const round = nextRound(waiting);
      const clash = await this.#write(round);
      if (!clash && !this.sql.hidesErrors && round.every(isPlain)) {
        for (const entry of round) this.outcomes.set(entry, outcomeIn(startOf(entry)));
      } else if (!(await this.#readBack(round)) && ++idleRounds > MAX_IDLE_ROUNDS) {
        throw clash ?? new Error('The events that were inserted cannot be read back.');
      }
      waiting = waiting.filter((entry) => !this.outcomes.has(entry));
    }
    // What follows changes nothing for an entry that is sent again, so it need not tell the two apart.
    await this.#tag();
    await this.#place(this.#own.filter(({ entry }) => orderOf(entry)));
  }

  /** Gives the error if a key was taken. Where that could not be recognised, such keys are skipped. */
  async #write(round: Entry[]): Promise<Error | undefined> {
    const rows = tuples(round.map((entry) => valuesOf(this.scope, entry)));
    const onDuplicate = this.sql.hidesErrors ? 'ON DUPLICATE KEY UPDATE seq = seq' : '';
    try {
      await this.sql.run(SQL.insert, { rows, onDuplicate });
      return undefined;
    } catch (error) {
      if (codeOf(error) === 'ER_DUP_ENTRY') return error as Error;
      throw error;
    }
  }

  /** Answers the entries whose key has a record, and deletes expired ones. False if it found none. */
  async #readBack(round: Entry[]): Promise<boolean> {
    const { sql, scope } = this;
    const rows = await sql.rows<Found>(SQL.existing, {
      keyed: keyed(scope, round),
      locking: sql.inTransaction ? 'FOR UPDATE' : '',
    });
    const found = new Map(rows.map((row) => [row.event_key, row]));
    const expired: Found[] = [];
    for (const entry of round) {
      const row = found.get(entry.key);
      if (!row) continue;
      const outcome = outcomeOn(row, entry);
      if (outcome) this.outcomes.set(entry, outcome);
      else expired.push(row);
      if (outcome === 'leased' || outcome === 'stored') this.#own.push({ entry, row });
    }
    await removeExpired(sql, scope, expired, 'wait');
    return rows.length > 0;
  }

  async #tag(): Promise<void> {
    const rows = this.#own.flatMap(({ entry, row }) =>
      entry.tags.map((tag) => [row.seq, text(tag), text(this.scope), integer(entry.receivedAt)]),
    );
    if (rows.length > 0) await this.sql.run(SQL.tag, { rows: tuples(rows) });
  }

  /** Raises the highest versions, and starts each record that has none ahead of it. */
  async #place(ordered: Own[]): Promise<void> {
    if (ordered.length === 0) return;
    const { sql, scope } = this;
    const orders = [...new Set(ordered.map(({ entry }) => entry.order))];
    const versioned = ordered.some(({ entry }) => entry.version !== undefined);
    const highest = await readHighest(sql, scope, orders, versioned);
    const ahead = await firsts(sql, scope, orders);
    const isFirst = new Set(ahead.map(({ seq }) => seq));

    const blocked = ordered.filter(({ row }) => row.phase === 'blocked');
    blocked.sort((a, b) => Number(a.row.seq) - Number(b.row.seq));
    const placed = blocked.flatMap(({ entry, row }) => {
      const top = highest.get(entry.order) ?? -Infinity;
      const arriving = entry.version === 'arrival' && row.version === null;
      let version = row.version === null ? undefined : Number(row.version);
      if (arriving) version = Number(row.now) > top ? Number(row.now) : top + 0.001;
      if (version !== undefined && version > top) highest.set(entry.order, version);

      let phase: Phase = 'blocked';
      if (isFirst.has(row.seq)) phase = (version ?? top) < top ? 'ready' : startOf(entry);
      this.outcomes.set(entry, outcomeIn(phase));
      if (phase === 'blocked' && !arriving) return [];
      return { key: entry.key, seq: row.seq, version, ...startIn(phase, entry) };
    });

    if (placed.length > 0) {
      await sql.run(SQL.place, {
        seqs: seqList(placed),
        phase: each(placed, ({ phase }) => phase),
        due: each(placed, ({ due }) => due),
        attempts: each(placed, ({ attempts }) => attempts),
        queue: each(placed, ({ queue }) => queue),
        version: each(placed, ({ version }) => orNull(version, double)),
      });
    }
    await keepHighest(sql, scope, highest);
    if (versioned) await hurrySuperseded(sql, ahead);
  }
}

export async function insert(sql: Statements, scope: Label, entries: Entry[]): Promise<Inserted[]> {
  const insertion = new Insertion(sql, scope);
  if (entries.every(isPlain)) await insertion.run(entries);
  else await sql.atomically(() => insertion.run(entries));
  return entries.map((entry) => insertion.outcomes.get(entry) as Inserted);
}

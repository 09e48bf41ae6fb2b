// A plain INSERT takes all of its rows or none, so its outcome never rests on `affectedRows`.
// When it meets a key that is taken, the entries concerned are answered and the rest go again.
import type { Entry, Inserted, Tag } from '@tmailr-webhook/core/internal';
import {
  isLeased,
  lineOf,
  outcomeOn,
  startOf,
  type Existing,
  type Phase,
} from '../shared/records.js';
import { codeOf } from '../shared/retry.js';
import { headsOf, lockLines } from './lines.js';
import { after, BODY, bytes, keyed, NOW, text } from './literals.js';
import type { Session } from './session.js';

/** Keeps a statement of many entries far below any `max_allowed_packet`. */
const MAX_BYTES = 2 * 1024 * 1024;

function valuesOf(scope: Tag, entry: Entry, phase: Phase): string {
  const { key, token, type, tenant, summary, content } = entry;
  const start = isLeased(phase) ? [after(entry.leaseMs), 1, "X''"] : [NOW, 0, text(entry.lane)];
  const names = [scope, key, token, lineOf(entry), type, tenant, summary].map(text);
  const stored = content ? [text(content.meta), bytes(content.body)] : ['NULL', 'NULL'];
  return `('${phase}', ${[...start, ...names, ...stored].join()})`;
}

/** The leading entries that fit in one statement, up to the first repeated key. */
function nextRound(waiting: Entry[]): Entry[] {
  const keys = new Set<string>();
  let size = 0;
  const end = waiting.findIndex(({ key, summary, content }, index) => {
    size += summary.length + (content ? content.meta.length + content.body.length : 0);
    return keys.size === keys.add(key).size || (index > 0 && size > MAX_BYTES);
  });
  return end < 0 ? waiting : waiting.slice(0, end);
}

class Insertion {
  readonly outcomes = new Map<Entry, Inserted>();

  constructor(
    readonly session: Session,
    readonly scope: Tag,
  ) {}

  async run(entries: Entry[], occupied: Set<Tag>): Promise<void> {
    let idleRounds = 0;
    for (let waiting = entries; waiting.length > 0;) {
      const round = nextRound(waiting);
      try {
        await this.#write(round, occupied);
      } catch (error) {
        if (codeOf(error) !== 'ER_DUP_ENTRY') throw error;
        // A key can vanish between two statements. If none is ever found, the index is not ours.
        if (!(await this.#answerTaken(round)) && ++idleRounds > 20) throw error;
      }
      waiting = waiting.filter((entry) => !this.outcomes.has(entry));
    }
  }

  async #write(round: Entry[], occupied: Set<Tag>): Promise<void> {
    const joined = new Set<Tag>();
    const rows = round.map((entry) => {
      const line = lineOf(entry);
      const phase = occupied.has(line) || joined.has(line) ? 'blocked' : startOf(entry);
      if (line) joined.add(line);
      return { entry, phase };
    });
    await this.session.run(`
      INSERT INTO ${this.session.events}
        (phase, due, attempts, lane, scope, event_key, token, line, type, tenant, summary, meta, ${BODY})
      VALUES ${rows.map(({ entry, phase }) => valuesOf(this.scope, entry, phase)).join()}`);
    for (const line of joined) occupied.add(line);
    for (const { entry, phase } of rows) {
      this.outcomes.set(entry, isLeased(phase) ? 'leased' : 'stored');
    }
  }

  /** Deletes the records that count as absent. False if no key was taken after all. */
  async #answerTaken(round: Entry[]): Promise<boolean> {
    const { session, scope } = this;
    const rows = await session.rows<Existing & { event_key: string }>(`
      SELECT event_key, phase, token, due <= ${NOW} AS passed
      FROM ${session.events} FORCE INDEX (by_key) WHERE ${keyed(scope, round)} ${await session.latest()}`);
    const found = new Map(rows.map((row) => [row.event_key, row]));
    const stale = round.filter((entry) => {
      const existing = found.get(entry.key);
      const outcome = existing && outcomeOn(existing, entry);
      if (outcome) this.outcomes.set(entry, outcome);
      return existing && !outcome;
    });
    if (stale.length > 0) {
      await session.run(`
        DELETE stale FROM ${session.events} AS stale FORCE INDEX (by_key)
        WHERE ${keyed(scope, stale)} AND phase IN ('done', 'claimed') AND due <= ${NOW}`);
    }
    return rows.length > 0;
  }
}

export async function insert(session: Session, scope: Tag, entries: Entry[]): Promise<Inserted[]> {
  const insertion = new Insertion(session, scope);
  const lines = [...new Set(entries.map(lineOf))].filter(Boolean);
  if (lines.length === 0) {
    await insertion.run(entries, new Set());
  } else {
    await session.atomically(async () => {
      await lockLines(session, scope, lines);
      const heads = await headsOf(session, scope, lines);
      await insertion.run(entries, new Set(heads.map(({ line }) => line)));
    });
  }
  return entries.map((entry) => insertion.outcomes.get(entry) as Inserted);
}

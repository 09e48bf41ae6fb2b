import type { Content } from '@tmailr-webhook/core/internal';
import { fill } from '../shared/migrations.js';
import { KEY, NOW, ROW, text, tuples } from './literals.js';

/** Keeps a statement of many rows far below any `max_allowed_packet`. */
export const MAX_STATEMENT: number = 2 * 1024 * 1024;
/** Ample for the words around a statement's values. */
const OVERHEAD = 512;

/** SQL text for the placeholders of a statement. */
export type Parts = Record<string, string>;

/** Where statements go, and what is known of that server. */
export interface Target {
  table: string;
  /** The pool's database, or `''` if it names none. */
  database: string;
  maxPacket: number;
  /** The level of the store's own transactions. */
  isolation: 'READ COMMITTED' | 'REPEATABLE READ';
  /** What follows COMMIT and ROLLBACK to undo a `completion_type`. Vitess accepts only `''`. */
  completion: '' | 'AND NO CHAIN NO RELEASE';
  /** The labels of statements that were given up on, and may still be running. */
  abandoned: string[];
  /** When each events table that has been checked was created. A cluster's nodes each have their own. */
  checked: Set<string>;
}

/** A way to run the store's statements: a connection of its own, or a user's transaction. */
export abstract class Statements {
  /** Whether this is a user's transaction, which has any isolation level and may stay open. */
  abstract readonly isUsers: boolean;
  /** Whether this is a user's transaction whose snapshot is older than the store's tables. */
  predatesTables = false;
  protected readonly target: Target;

  constructor(target: Target) {
    this.target = target;
  }

  /** Every column but `body` comes back as text or null. */
  abstract rows<Row>(sql: string, parts?: Parts): Promise<Row[]>;
  abstract run(sql: string, parts?: Parts): Promise<unknown>;
  /** Runs `work` in a transaction, or in the open one. */
  abstract atomically<Result>(work: () => Promise<Result>): Promise<Result>;

  /** Names are qualified, so that a `USE` in a user's transaction leads no statement astray. */
  fill(sql: string, parts?: Parts): string {
    const { database, table } = this.target;
    const prefix = database && `\`${database.replaceAll('`', '``')}\`.`;
    const schema = database ? `_utf8mb4 ${text(database)}` : 'DATABASE()';
    const names = { schema, table: prefix + table, events: `${prefix}\`${table}\`` };
    return fill(
      sql,
      Object.assign(names, { tableName: table, now: NOW, key: KEY, row: ROW }, parts),
    );
  }

  /** Runs an INSERT, as several if its `{{rows}}` are large. */
  async insertAll(sql: string, rows: (string | number)[][], parts?: Parts): Promise<void> {
    const statements: string[] = [];
    for (const row of rows.map((one) => tuples([one]))) {
      const fits = (statements.at(-1)?.length ?? Infinity) + row.length < MAX_STATEMENT;
      statements.push(fits ? `${statements.pop()},${row}` : row);
    }
    for (const some of statements) await this.run(sql, { rows: some, ...parts });
  }

  /** Whether this much text may go to the server at once. */
  protected isSmall(sql: string): boolean {
    return sql.length + OVERHEAD < Math.min(MAX_STATEMENT, this.target.maxPacket);
  }

  /** Throws if this content, in base64, is too large for one statement. */
  demandRoomFor(content: Content | undefined): void {
    const size = content ? Buffer.byteLength(content.meta) + content.body.length : 0;
    this.#demandRoom(Math.ceil((size * 4) / 3) + OVERHEAD);
  }

  /** The text to send. */
  protected prepare(sql: string, parts?: Parts): string {
    const filled = this.fill(sql, parts);
    this.#demandRoom(filled.length + 128);
    return filled;
  }

  /** The server drops a connection that sends too much, often before it says why. */
  #demandRoom(needed: number): void {
    const allowed = this.target.maxPacket;
    if (needed <= allowed) return;
    const message = `This event needs a max_allowed_packet above ${needed}. The server has ${allowed}.`;
    throw Object.assign(new Error(message), { code: 'ER_NET_PACKET_TOO_LARGE' });
  }
}

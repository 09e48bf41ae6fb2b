import { fill } from '../shared/migrations.js';
import { KEY, NOW, ROW } from './literals.js';

/** SQL text for the placeholders of a statement. */
export type Parts = Record<string, string>;

/** Where statements go, and what is known of that server. */
export interface Target {
  table: string;
  /** The pool's database, quoted and with its dot, or `''` if the pool names none. */
  database: string;
  maxPacket: number;
  /** The level of the store's own transactions. */
  isolation: 'READ COMMITTED' | 'REPEATABLE READ';
  /** The labels of statements that were given up on, and may still be running. */
  abandoned: string[];
}

/** A way to run the store's statements: a connection of its own, or a user's transaction. */
export abstract class Statements {
  /** Whether this is a user's transaction, which has any isolation level and may stay open. */
  abstract readonly isUsers: boolean;
  /** Whether an ORM may have wrapped the driver's errors, so that their codes cannot be read. */
  abstract readonly hidesErrors: boolean;
  abstract readonly inTransaction: boolean;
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
    const names = { table: database + table, events: `${database}\`${table}\`` };
    return fill(sql, { ...names, now: NOW, key: KEY, row: ROW, ...parts });
  }

  /** The text to send. The server drops a connection that sends too much, often before it says why. */
  protected prepare(sql: string, parts?: Parts): string {
    const filled = this.fill(sql, parts);
    const [needed, allowed] = [filled.length + 128, this.target.maxPacket];
    if (needed <= allowed) return filled;
    const message = `This event needs a max_allowed_packet above ${needed}. The server has ${allowed}.`;
    throw Object.assign(new Error(message), { code: 'ER_NET_PACKET_TOO_LARGE' });
  }
}

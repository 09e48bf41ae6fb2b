import { checkOut, FROZEN_MS, ignoreError, within } from '../shared/pool.js';
import { codeOf, PATIENCE_MS } from '../shared/retry.js';

/** The part of a pg `PoolClient` that the store uses. */
export interface PostgresClient {
  query(text: string, values?: unknown[]): Promise<{ rows: unknown[] }>;
  release(destroy?: boolean): void;
}

/** The part of a pg `Pool` that the store uses. */
export interface PostgresPool {
  readonly totalCount: number;
  connect(): Promise<PostgresClient>;
}

interface Result {
  command: string;
  rows: string[][];
}

export interface Client extends Pick<NodeJS.EventEmitter, 'on' | 'off'> {
  query(config: object): Promise<Result | Result[]>;
  release(destroy?: boolean): void;
  connection?: { stream?: { destroy(): void } };
}

export interface Pool extends Pick<NodeJS.EventEmitter, 'on' | 'listeners'> {
  options: { max: number };
  connect(): Promise<Client>;
}

/** A serialisation failure or a deadlock. The server has rolled the work back. */
export const isTransient = (error: unknown): boolean => /^(40001|40P01)$/.test(codeOf(error));

/** Bad data, a broken constraint, a size limit, or an exception from a user's trigger. */
export const blamesItem = (error: unknown): boolean => /^(22|23|54|P0)...$/.test(codeOf(error));

export const BEGIN_OWN: string = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = ${FROZEN_MS}`;

// Every result is text, and goes past whatever parsers the user has set.
const types = { getTypeParser: () => String };

/** One connection, for as long as the store has it. */
export class Session {
  readonly client: Client;
  #owned: boolean;

  constructor(client: Client, owned: boolean) {
    this.client = client;
    this.#owned = owned;
    if (owned) client.on('error', ignoreError);
  }

  static async open(pool: Pool): Promise<Session> {
    return new Session(await checkOut(pool.connect()), true);
  }

  /** The result of the last statement in `text`. */
  async send(text: string, values?: unknown[]): Promise<Result> {
    const answer = this.client.query({ text, values, types, rowMode: 'array' });
    const result = await within(PATIENCE_MS, answer, 'PostgreSQL', () => this.destroy());
    return Array.isArray(result) ? (result.at(-1) as Result) : result;
  }

  /** For a statement whose first column is JSON text. */
  async json<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    const { rows } = await this.send(text, values);
    return rows.map(([json]) => JSON.parse(json as string) as Row);
  }

  async rollBack(): Promise<void> {
    if (this.#owned) await this.send('ROLLBACK').catch(() => this.destroy());
  }

  release(): void {
    if (!this.#owned) return;
    this.#owned = false;
    this.client.off('error', ignoreError);
    this.client.release();
  }

  destroy(): void {
    if (!this.#owned) return;
    this.#owned = false;
    this.client.release(true);
    // The pool says goodbye, and frees the slot only when a dead server answers.
    this.client.connection?.stream?.destroy();
  }
}

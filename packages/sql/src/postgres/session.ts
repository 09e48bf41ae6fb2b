import { connect } from 'node:net';
import { WebhookError } from '@tmailr-webhook/core';
import { within } from '@tmailr-webhook/core/internal';
import { checkOut, FROZEN_MS, gaveUp, ignoreError } from '../shared/pool.js';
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
  host: string;
  port: number;
  database?: string;
  connectionParameters?: { options?: string };
  processID?: number;
  secretKey?: number;
  connect(): Promise<unknown>;
  end(): Promise<void>;
  query(config: object): Promise<Result | Result[]>;
  release(destroy?: boolean): void;
  /** Absent with pg-native. */
  connection?: {
    stream?: { destroy(): void; unref?(): void; setKeepAlive?(on: boolean, ms: number): void };
  };
}

export interface Pool extends Pick<NodeJS.EventEmitter, 'on' | 'off' | 'listeners'> {
  options: { max: number };
  Client: new (options: object) => Client;
  ending: boolean;
  totalCount: number;
  idleCount: number;
  waitingCount: number;
  connect(): Promise<Client>;
}

/** Whatever runs a statement whose one column is JSON text. */
export interface Queryable {
  json<Row>(text: string, values?: unknown[]): Promise<Row[]>;
}

/** A serialisation failure or a deadlock. The server has rolled the work back. */
export const isTransient = (error: unknown): boolean => /^(40001|40P01)$/.test(codeOf(error));

/** Bad data, a broken constraint, a size limit, or an exception from a user's trigger. */
export const blamesItem = (error: unknown): boolean => /^(22|23|54|P0)...$/.test(codeOf(error));

export const BEGIN_OWN: string = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = ${FROZEN_MS}`;

const CANCEL_REQUEST = 80_877_102;
const CANCEL_MS = 1000;

// Every result is text, and goes past whatever parsers the user has set.
const types = { getTypeParser: () => String };

/** Each is base64, a key, a label or JSON, so none can hold the separator. */
const TEXTS = ['body', 'event_key', 'type', 'tenant', 'queue', 'summary', 'history', 'meta'];

/** A row is JSON. Its `TEXTS` may follow it instead, each after a separator that JSON cannot hold. */
function parseRow(text: string): unknown {
  const [json, ...texts] = text.split('\x1f');
  const row = JSON.parse(json as string) as Record<string, string>;
  texts.forEach((value, index) => (row[TEXTS[index] as string] = value));
  return row;
}

/** Asks the server to stop what a client is running. Calls `then` once it has, or will not. */
function cancel({ host, port, processID = 0, secretKey = 0 }: Client, then: () => void): void {
  const request = Buffer.alloc(16);
  [16, CANCEL_REQUEST, processID, secretKey].forEach((n, at) => request.writeInt32BE(n, at * 4));
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.setTimeout(CANCEL_MS, () => socket.destroy());
  socket.on('error', ignoreError).on('close', then).resume().write(request);
}

/** One connection, for as long as the store has it. */
export class Session implements Queryable {
  readonly client: Client;
  #state: 'borrowed' | 'owned' | 'gone';
  #unconfirmed = false;

  /** A connection that is not `owned` is the user's. */
  constructor(client: Client, owned: boolean) {
    this.client = client;
    this.#state = owned ? 'owned' : 'borrowed';
    if (owned) client.on('error', ignoreError).on('notice', this.#onNotice);
  }

  static async open(pool: Pool): Promise<Session> {
    const isFull = () => pool.totalCount >= pool.options.max && pool.idleCount === 0;
    return new Session(await checkOut(pool.connect(), isFull), true);
  }

  /** The result of the last statement in `text`. */
  async send(text: string, values?: unknown[], ms: number = PATIENCE_MS): Promise<Result> {
    if (this.#state === 'gone') {
      throw new WebhookError('store_unavailable', 'The connection to PostgreSQL was given up.');
    }
    // A pool's own `query_timeout` would cut a migration short every time.
    const query_timeout = ms > PATIENCE_MS ? ms : undefined;
    const answer = this.client.query({ text, values, types, rowMode: 'array', query_timeout });
    const result = await within(ms, answer, gaveUp('PostgreSQL', ms), () => this.abandon());
    if (this.#unconfirmed) {
      throw new WebhookError('store_unavailable', 'No synchronous standby confirmed the commit.');
    }
    return Array.isArray(result) ? (result.at(-1) as Result) : result;
  }

  async json<Row>(text: string, values?: unknown[]): Promise<Row[]> {
    const { rows } = await this.send(text, values);
    return rows.map(([json]) => parseRow(json as string) as Row);
  }

  async rollBack(): Promise<void> {
    if (this.#state === 'owned') await this.send('ROLLBACK').catch(() => this.destroy());
  }

  release(): void {
    if (!this.#letGo()) return;
    this.client.off('error', ignoreError);
    this.client.release();
  }

  destroy(): void {
    if (this.#letGo()) this.#close();
  }

  /**
   * Destroys a connection that may be running a statement. A server process that is waiting does not
   * notice a closed socket, so without a cancel each one would stay while the pool opened another.
   */
  abandon(): void {
    if (!this.#letGo()) return;
    if (this.client.processID) cancel(this.client, () => this.#close());
    else this.#close();
  }

  // A commit whose wait for the standby is cancelled succeeds, with only this warning.
  readonly #onNotice = ({ routine }: { routine?: string }): void => {
    if (routine === 'SyncRepWaitForLSN') this.#unconfirmed = true;
  };

  #letGo(): boolean {
    if (this.#state !== 'owned') return false;
    this.#state = 'gone';
    this.client.off('notice', this.#onNotice);
    return true;
  }

  #close(): void {
    this.client.release(true);
    // The pool says goodbye, and frees the slot only when a dead server answers.
    this.client.connection?.stream?.destroy();
  }
}

export function isPool(value: unknown): value is Pool {
  const pool = value as Partial<PostgresPool> | undefined;
  return typeof pool?.connect === 'function' && typeof pool.totalCount === 'number';
}

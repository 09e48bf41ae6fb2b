import { WebhookError } from '@tmailr-webhook/core';

const BEGIN = String.raw`(?:begin|start\s+transaction)\b(?!\s+not\s+atomic)[\w\s,]*`;
const END = String.raw`(?:commit|end|rollback|abort)(?:\s+(?:work|transaction))?`;

/** A text's first statement if it begins or ends a transaction, and its last if that commits. */
const CONTROL = new RegExp(
  String.raw`^\s*(?:${BEGIN}|${END}\s*)(?=;|$)|(?<=;)\s*commit(?=[\s;]*$)`,
  'gi',
);
const ISOLATION = /isolation\s+level\s+(?:serializable|\w+\s+\w+)/i;

export function endedEarly(cause?: unknown): WebhookError {
  return new WebhookError(
    'store_unavailable',
    'The transaction ended inside its callback, so the event was not marked done. Let a failed ' +
      "statement's error propagate, and leave COMMIT and ROLLBACK to the store.",
    { cause },
  );
}

const over = (): WebhookError =>
  new WebhookError('store_unavailable', 'This transaction is over: await each query.');

type Statement = string | { text?: unknown; sql?: unknown };
type Method = (...args: unknown[]) => unknown;

/**
 * Keeps a callback inside the store's transaction. An ORM that is handed the connection opens
 * transactions of its own on it, and their COMMIT would commit writes without the done mark. Here
 * they become savepoints.
 */
export class Nesting {
  #depth = 0;
  #isClosed = false;
  #refusal?: Error;

  /**
   * Refuses every later statement, which would commit alone or join another's transaction. Gives the
   * reason, if one has been given.
   */
  close(reason?: Error): Error | undefined {
    this.#isClosed = true;
    return (this.#refusal ??= reason);
  }

  /** The connection as the callback is to see it. It takes promise-style and callback-style ones. */
  guard<Connection extends object>(connection: Connection): Connection {
    const send =
      (method: string) =>
      (statement: Statement, ...rest: unknown[]) => {
        const rewritten = this.#isClosed ? statement : this.#rewrite(statement);
        if (!this.#isClosed) {
          // Not every server can prepare a savepoint.
          const name = rewritten === statement ? method : 'query';
          return (Reflect.get(connection, name) as Method).call(connection, rewritten, ...rest);
        }
        const [callback, refusal] = [rest.at(-1), this.#refusal ?? over()];
        if (typeof callback !== 'function') return Promise.reject(refusal);
        return process.nextTick(callback, refusal);
      };
    const query = send('query');
    const replaced: Record<PropertyKey, unknown> = {
      __proto__: null,
      query,
      execute: send('execute'),
      beginTransaction: (...rest: unknown[]) => query('BEGIN', ...rest),
      commit: (...rest: unknown[]) => query('COMMIT', ...rest),
      rollback: (...rest: unknown[]) => query('ROLLBACK', ...rest),
      release() {},
    };
    return new Proxy(connection, {
      get: (target, name) => (name in target && replaced[name]) || Reflect.get(target, name),
    });
  }

  #rewrite(statement: Statement): Statement {
    if (typeof statement === 'string') {
      return statement.replace(CONTROL, (control) => this.#nested(control.trim()));
    }
    const member = typeof statement?.text === 'string' ? 'text' : 'sql';
    const text = statement?.[member];
    if (typeof text !== 'string') return statement;
    const rewritten = this.#rewrite(text);
    // A prepared statement's name stands for one text, so it is dropped.
    const changes = { [member]: rewritten, name: undefined };
    return rewritten === text ? statement : { ...statement, ...changes };
  }

  #nested(control: string): string {
    if (/^(begin|start)/i.test(control)) {
      // The server grants the level if nothing has run yet, and otherwise says why it cannot.
      const level = ISOLATION.exec(control)?.[0];
      return `${level ? `SET TRANSACTION ${level}; ` : ''}SAVEPOINT tmailr_nested_${++this.#depth}`;
    }
    const commits = /^(commit|end)/i.test(control);
    if (this.#depth > 0) {
      return `${commits ? 'RELEASE' : 'ROLLBACK TO'} SAVEPOINT tmailr_nested_${this.#depth--}`;
    }
    // With no BEGIN of its own, a COMMIT waits for the store's, and a ROLLBACK undoes everything.
    if (!commits) this.close(endedEarly());
    return 'SAVEPOINT tmailr_nested_0';
  }
}

import type { Answer } from '../../base/answers.js';
import type { WebhookError } from '../../base/errors.js';

/** A request as a scheme sees it. */
export interface SchemeRequest {
  /** Given by a receiver, and not by `verify`. */
  method?: string;
  /** Lower-case names. */
  headers: Record<string, string | undefined>;
  /** The exact bytes, after any `Content-Encoding` is undone. */
  body: Buffer;
  /** The public address with its query, where the `url` option gives one. */
  url?: string;
}

/** What `sign` hands to a scheme. */
export interface SchemeMessage {
  body: Buffer;
  /** The value that `body` is the JSON of, if `sign` was given one rather than bytes or text. */
  payload?: unknown;
  /** Trimmed and not empty. A scheme with room for one signature uses the first. */
  secrets: readonly [string | Buffer, ...(string | Buffer)[]];
  /** Unix milliseconds. */
  now: number;
  /** For providers that put these in headers. */
  id?: string;
  type?: string;
  url?: string;
}

export interface SignedMessage {
  headers: Record<string, string>;
  body: Buffer;
}

/** What an event is known by. A value that is not text or a whole number counts as absent. */
export interface Identity {
  /** Default: the body's SHA-256. */
  id?: unknown;
  /** Default `''`. */
  type?: unknown;
  /**
   * For a provider that may send one body as two events, such as its delivery number. A receiver adds
   * it to the id.
   */
  occurrence?: unknown;
  /**
   * Where the id is not signed, a signed value that no other event has. A request that repeats it
   * gets the id that it first came with, so a captured request cannot run again under a new one.
   */
  nonce?: unknown;
  /** The id that an earlier version of the scheme gave this event, which a store may still hold. */
  formerId?: unknown;
}

/** When the provider signed: in Unix seconds, or in milliseconds where it is that precise. */
export type SigningTime =
  | {
      seconds: number;
      /** Unix seconds past which the request is too old, even within the window. */
      expires?: number;
    }
  | { milliseconds: number };

/** The receiver's clock, for a scheme that checks times itself. */
export interface SchemeClock {
  /** Unix milliseconds. */
  now: number;
  toleranceSeconds: number;
}

/** A request that has not been verified. Trust none of it. */
export interface PreflightRequest {
  method: string;
  query: URLSearchParams;
  headers: SchemeRequest['headers'];
  /** At most 4 KiB. */
  body: Buffer;
  /** The receiver's option of that name. */
  verifyToken?: string;
}

export interface HandshakeContext<Key = unknown> {
  request: SchemeRequest;
  /** The receiver's keys, one of which signed the request. */
  keys: readonly Key[];
  /** Writes a warning to the receiver's log, once for each message. */
  warn: (message: string) => void;
}

/**
 * How one provider signs, and what it expects. A receiver calls the methods in the order below. It
 * checks the time window and builds the event itself.
 */
export interface Scheme<Key = unknown> {
  /** The default `name` of a receiver. */
  readonly name: string;
  /**
   * Lower-case. One of them must be present before the body is read, and none reaches
   * `event.headers`. Empty if the signature is in the body.
   */
  readonly signatureHeaders: readonly string[];
  /** Receiver options that the scheme cannot work without. */
  readonly requires?: readonly ('url' | 'verifyToken')[];
  /** Added to the past side of the window, for a provider whose retries keep their first timestamp. */
  readonly graceSeconds?: number;
  /** `false` if the provider only proves who it is, and signs nothing of the body. */
  readonly signsBody?: false;
  /** Whether the body holds the secret. A receiver's `rawBody` is then the payload's JSON, without it. */
  readonly secretInBody?: boolean;
  /** Whether an event may come as a GET, which is then verified like a POST. */
  readonly sendsByGet?: boolean;
  /** `false` if no event has a type, so that only the handler `'*'` could run. */
  readonly hasTypes?: false;
  /**
   * Whether two events may share an id. If so, the second runs under `ID:TYPE` when its type differs,
   * and is kept as a conflict when its `content` does.
   */
  readonly idsMayRepeat?: boolean;

  /** The default of the `maxBodyBytes` option. */
  readonly maxBodyBytes?: number;
  /** The default of the `retentionMs` option, for a provider that may resend after a week. */
  readonly retentionMs?: number;
  /** The default of the `storeTimeoutMs` option: a little less than the provider waits. */
  readonly storeTimeoutMs?: number;
  /** `false` leaves `Retry-After` off a 503, for a provider that would use up its retries on it. */
  readonly retryAfter?: false;
  /** The `WWW-Authenticate` header of a 401, for a provider that waits to be asked. */
  readonly authenticate?: string;

  /**
   * Turns a secret into a key, once. Throws `invalid_options` if it has the wrong form. A scheme
   * that finds its own keys leaves this out, and takes no secret.
   */
  key?(secret: string | Buffer): Key;
  /** Answers a small request before it is verified, whatever its method. It makes no event. */
  preflight?(request: PreflightRequest): Answer | undefined;
  /**
   * For a batch whose items each prove themselves: the body without those that fail, and the reason
   * for the log. `undefined` leaves the body as it is. What remains is verified as usual.
   */
  screen?(
    request: SchemeRequest,
    keys: readonly Key[],
  ): { body: Buffer; error: WebhookError } | undefined;
  /**
   * Throws a `WebhookError` unless one of the keys signed the request, and returns the signed time
   * if there is one. It is `async` in a scheme with no `key`, and in no other. There it is given no
   * keys, and rejects with `secret_unavailable` if it cannot get its own.
   */
  verify(
    request: SchemeRequest,
    keys: readonly Key[],
    clock?: SchemeClock,
  ): SigningTime | undefined | Promise<SigningTime | undefined>;
  /** The payload of a verified body that is not JSON. Return `undefined` to read it as JSON. */
  parse?(request: SchemeRequest): unknown;
  identify(payload: unknown, request: SchemeRequest): Identity;
  /** Answers a verified request that is no event. */
  handshake?(
    payload: unknown,
    context: HandshakeContext<Key>,
  ): Answer | undefined | Promise<Answer | undefined>;
  /** Replaces the 200 for `accepted`, `duplicate` and `ignored`. */
  acknowledge?(payload: unknown): Answer | undefined;
  /** In background mode, makes an event of each item of a batch. `undefined` keeps it whole. */
  split?(payload: unknown, request: SchemeRequest): (Identity & { payload: unknown })[] | undefined;
  /** A finer kind within the type, for handler keys such as `'issues.opened'`. */
  action?(payload: unknown): unknown;
  /** With `idsMayRepeat`, the part of a payload that a retry keeps. Default: all of its bytes. */
  content?(payload: unknown): unknown;

  sign(message: SchemeMessage): SignedMessage;

  /** @internal Whose scheme it is, where a function made it under a name of the user's. */
  readonly provider?: string;
  /** @internal Whether no type has a dot, so that a name with one can only be a `type.action`. */
  readonly dotMeansAction?: boolean;
}

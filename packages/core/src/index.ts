export { PermanentError, RetryLaterError, WebhookError } from './errors.js';
export type { ErrorCode, RejectionCode } from './errors.js';
export type {
  AnyEvents,
  EventMap,
  EventOf,
  Handler,
  HandlerContext,
  Handlers,
  WebhookEvent,
} from './event.js';
export type { Answer } from './http/answers.js';
export * from './signature/index.js';
export type { Counts, EventState } from './store/backend.js';
export type { Attempt } from './store/codec.js';
export type { Claim, IdempotencyStore, Store } from './store/contract.js';
export * from './store/memory/index.js';

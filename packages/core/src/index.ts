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
export type { Counts, EventState } from './store/backend/index.js';
export type { Attempt } from './store/history.js';
export type { Claim, IdempotencyStore, Store } from './store/contract.js';
export * from './store/memory/index.js';
export type * from './log/types.js';
export type { Logger } from './observe/logger.js';
export type { On, Outcomes } from './observe/outcomes.js';
export type {
  AlertOptions,
  ReceiverOptions,
  RequestInfo,
  RetryOptions,
  SecretResolver,
  WorkerOptions,
} from './options/types.js';
export { createReceiver, type Receiver } from './receiver/receiver.js';
export { type CloseOptions, createWorker, type Worker } from './worker/worker.js';

export { PermanentError, RetryLaterError, WebhookError } from './errors.js';
export type { ErrorCode, RejectionCode } from './errors.js';
export type { AnyEvents, ByType, EventMap, EventOf, WebhookEvent } from './event.js';
export type {
  AsJson,
  Handler,
  HandlerContext,
  HandlerEntry,
  HandlerMap,
  HandlerPolicy,
  Handlers,
  RateLimitOptions,
  RetryOptions,
  Step,
  StepContext,
  StepHandler,
} from './handlers.js';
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
  Latest,
  ReceiverOptions,
  RequestInfo,
  SecretResolver,
  WorkerOptions,
} from './options/types.js';
export { createReceiver, type Receiver } from './receiver/receiver.js';
export type { Drained, DrainOptions } from './worker/drain.js';
export type { Health } from './worker/runner.js';
export { type CloseOptions, createWorker, type Worker } from './worker/worker.js';

// @internal Everything here is for the sibling packages, and may change in any release.
export { invalidOptions } from './errors.js';
export * from './signature/internal.js';
export type * from './store/backend/index.js';
export type { Inbox } from './store/contract.js';
export { keyOf, labelOf, newToken, queueName } from './store/keys.js';
export { attachLease, type EventLease, leaseOf } from './store/lease.js';
export { storeOn } from './store/store-on.js';
export { NOT_A_DELIVERY, refusal } from './http/answers.js';
export type { Admission, Delivery } from './http/delivery.js';
export { discardBody, onAnswer, writeAnswer } from './http/node.js';
export { pathMatcher } from './http/path.js';
export { createEventLog } from './log/event-log.js';
export { mergePages } from './log/search.js';
export { describeError, PRIVATE_CAUSE, safely } from './observe/describe-error.js';
export { printable, resolveLogger } from './observe/logger.js';
export { Reporter } from './observe/reporter.js';
export {
  demand,
  isRecord,
  isText,
  refuseUnknown,
  unknownOptions,
  wholeNumber,
} from './options/checks.js';
export {
  builtInStore,
  type EngineSettings,
  resolveEngineSettings,
  resolveRateLimit,
} from './options/engine-settings.js';
export type { EngineOptions } from './options/types.js';
export {
  type AdapterOptions,
  mount,
  type Mounted,
  optionsOf,
  receiverOf,
} from './receiver/mount.js';
export { remove } from './lists.js';
export { within } from './time.js';
export type { Engine, Submission } from './worker/engine.js';
export type { AttemptContext } from './worker/job.js';
export type { Policy, RateLimit, Work } from './worker/policy.js';
export { Runner } from './worker/runner.js';
export { cleanTags } from './receiver/describe-event.js';
export { closer } from './worker/worker.js';

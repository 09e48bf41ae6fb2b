// @internal Everything here is for the sibling packages, and may change in any release.
export { invalidOptions } from './errors.js';
export * from './signature/internal.js';
export type * from './store/backend.js';
export { encodeContent, encodeSummary } from './store/codec.js';
export type { Inbox } from './store/contract.js';
export { attachHold, holdOf, type Hold } from './store/hold.js';
export { keyOf, tagOf } from './store/keys.js';
export { storeOn } from './store/store-on.js';

export { resolveScheme, SCHEMES } from '../schemes/registry.js';
export { type Dialect, dialectOf } from '../schemes/dialect.js';
export { field, listOf, valueAt, without, withValue } from '../schemes/shared/fields.js';
export { tryParseJson } from '../schemes/shared/json.js';
export { keysOf, secretsOf } from './secrets.js';
export {
  hasSignature,
  missingSignature,
  splitEvent,
  usableId,
  verifyRequest,
  type Verifier,
} from './verify-request.js';
export { resolveClock, resolveTolerance } from './window.js';

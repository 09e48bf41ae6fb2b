export { hmacScheme, type HmacSchemeOptions } from '../schemes/hmac.js';
export type { SchemeName } from '../schemes/registry.js';
export type {
  Identity,
  Scheme,
  SchemeMessage,
  SchemeRequest,
  SignedMessage,
  SigningTime,
} from '../schemes/scheme.js';
export { generateSecret, type Secret } from './secrets.js';
export { sign, type SignOptions } from './sign.js';
export { verify, type VerifyOptions } from './verify.js';

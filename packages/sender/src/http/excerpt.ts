import type { Request } from './request.js';

const MAX_LENGTH = 1024;
/** A run this long is hidden by itself, so that a secret is caught when cut short or escaped. */
const RUN = 8;

/** The start of an endpoint's text, with `[redacted]` for what it repeats of a request's secrets. */
export function excerpt(text: string, { confidential }: Request): string {
  const length = Math.min(text.length, MAX_LENGTH);
  let hidden: Uint8Array | undefined;

  for (const secret of confidential) {
    const run = Math.min(secret.length, RUN);
    if (run === 0 || run > text.length) continue;
    const sought = secret.toLowerCase();
    for (let at = 0; at < length && at + run <= text.length; at++) {
      if (!sought.includes(text.slice(at, at + run).toLowerCase())) continue;
      (hidden ??= new Uint8Array(length)).fill(1, at, at + run);
    }
  }
  if (!hidden) return text.slice(0, length);

  let shown = '';
  for (let at = 0; at < length; at++) {
    if (!hidden[at]) shown += text.charAt(at);
    else if (!hidden[at - 1]) shown += '[redacted]';
  }
  return shown;
}

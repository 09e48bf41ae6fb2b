import { malformed } from './failures.js';

/** Reads Unix seconds written in decimal digits. `source` names the place for the log. */
export function readSeconds(text: string, source: string): { seconds: number } {
  if (!/^\d+$/.test(text)) throw malformed(`${source} must hold Unix seconds, in digits only.`);
  return { seconds: Number(text) };
}

export function writeSeconds(milliseconds: number): string {
  return String(Math.floor(milliseconds / 1000));
}

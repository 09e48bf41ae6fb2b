import type { SchemeName } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import { Argument, Option } from 'commander';
import { httpUrl, integer, milliseconds, repeated } from './values.js';

// Options that several commands share.

export interface CommonFlags {
  scheme: SchemeName;
  secretFile?: string;
  json?: boolean;
}

export const schemeOption = (): Option =>
  new Option('--scheme <name>', 'the signature scheme')
    .choices(Object.keys(SCHEMES))
    .default('tmailr');

export const secretOption = (): Option =>
  new Option('--secret-file <file>', 'read the secret from here, not TMAILR_WEBHOOK_SECRET');

export const jsonOption = (): Option => new Option('--json', 'print JSON');

export const headerOption = (): Option =>
  new Option('-H, --header <line>', "'Name: value', or @FILE of such lines; repeatable").argParser(
    repeated,
  );

export const urlOption = (): Option =>
  new Option('--url <url>', 'the public address that is signed (twilio)').argParser(httpUrl);

export const timeoutOption = (): Option =>
  new Option('--timeout <time>', 'how long to wait for each answer')
    .argParser(milliseconds)
    .default(10_000, '10s');

export const toleranceOption = (): Option =>
  new Option('--tolerance <seconds>', 'how far a timestamp may be from the clock')
    .argParser(integer(0, 86_400))
    .default(300);

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ tmailr-webhook ${line}`).join('\n')}`;
}

export const endpointArgument = (): Argument =>
  new Argument('<url>', 'your own endpoint').argParser(httpUrl);

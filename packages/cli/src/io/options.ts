import type { Scheme } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import { type Command, Option } from 'commander';
import { addSchemeOption } from './scheme.js';
import { httpUrl, integer, milliseconds, repeated } from './values.js';

// Options that several commands share.

export interface CommonFlags {
  scheme: Scheme;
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

export const timeoutOption = (): Option =>
  new Option('--timeout <time>', 'how long to wait for each answer')
    .argParser(milliseconds)
    .default(10_000, '10s');

/** For the commands that deal in a verifier's verdict. */
export function addSignatureOptions(command: Command): void {
  command
    .option(
      '--tolerance <seconds>',
      'how far a timestamp may be from the clock',
      integer(0, 86_400),
      300,
    )
    .option(
      '--url <url>',
      'the public address that is signed, for a scheme that signs it',
      httpUrl,
    );
  addSchemeOption(command).addOption(secretOption()).addOption(jsonOption());
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ tmailr-webhook ${line}`).join('\n')}`;
}

// Options that several commands share.
import { pathToFileURL } from 'node:url';
import type { Scheme, SchemeName } from '@tmailr-webhook/core';
import { isRecord, resolveScheme, SCHEMES } from '@tmailr-webhook/core/internal';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { httpUrl, integer, milliseconds, repeated } from './values.js';

export interface CommonFlags {
  scheme: Scheme;
  secretFile?: string;
  json?: boolean;
}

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

const isModule = (text: string) => /\.[cm]?js$/.test(text);

function nameOrModule(text: string): string {
  if (isModule(text) || Object.hasOwn(SCHEMES, text)) return text;
  throw new InvalidArgumentError(
    `Allowed choices are ${Object.keys(SCHEMES).join(', ')}, or a .js file that exports a scheme, such as snsScheme({ topicArns }).`,
  );
}

async function schemeIn(file: string): Promise<Scheme> {
  const { default: exported } = (await import(pathToFileURL(file).href)) as { default?: unknown };
  // A module that was compiled to CommonJS has its default export one level down.
  const scheme = isRecord(exported) ? (exported.default ?? exported) : undefined;
  if (!isRecord(scheme)) throw new Error(`The default export of ${file} must be a scheme.`);
  return resolveScheme(scheme as unknown as Scheme);
}

/** Adds `--scheme`, which the command's action gets as a `Scheme`. */
export function addSchemeOption(command: Command): Command {
  const help = "a provider's name, or a .js file whose default export is a scheme";
  return command
    .addOption(new Option('--scheme <name>', help).argParser(nameOrModule).default('tmailr'))
    .hook('preAction', async () => {
      const text = command.getOptionValue('scheme') as string;
      const scheme = isModule(text) ? await schemeIn(text) : SCHEMES[text as SchemeName];
      command.setOptionValue('scheme', scheme);
    });
}

import { generateSecret } from '@tmailr-webhook/core';
import type { Command } from 'commander';
import { type CommonFlags, examples, jsonOption, schemeOption } from '../io/options.js';
import { note, print, printJson } from '../io/output.js';
import { KEY_PAIRS } from '../wire/keys.js';

function secret({ scheme, json }: CommonFlags): void {
  const pair = KEY_PAIRS[scheme]?.();
  if (json) return printJson(pair ?? { secret: generateSecret() });
  if (!pair) return print(generateSecret());
  for (const line of pair.privateKey.split('\n')) print(line);
  note(
    `That is a private key, for sign, send and check. A ${scheme} receiver takes its public key:`,
  );
  note(pair.publicKey);
}

export function addSecret(program: Command): void {
  program
    .command('secret')
    .description('print a new secret, or a key pair for a scheme that uses one')
    .addOption(schemeOption())
    .addOption(jsonOption())
    .addHelpText('after', examples('secret > secret.txt', 'secret --scheme discord --json'))
    .action(secret);
}

import { verify as verifyRequest, WebhookError } from '@tmailr-webhook/core';
import { SCHEMES } from '@tmailr-webhook/core/internal';
import type { Command } from 'commander';
import { readHeaderFlags } from '../capture/headers.js';
import { readCapture } from '../capture/read.js';
import { type Case, explain } from '../explain/explain.js';
import { readInput } from '../io/input.js';
import * as shared from '../io/options.js';
import { markFailed, messageOf, note, print, printJson, printTable } from '../io/output.js';
import { readSecret } from '../io/secret.js';
import { instant } from '../io/values.js';
import { requireUrl } from '../wire/signer.js';

interface Flags extends shared.CommonFlags {
  explain?: boolean;
  header?: string[];
  url?: string;
  now?: number;
  tolerance: number;
}

const TRIMMED =
  'The secret has whitespace around it, which was ignored. If your own code refuses this request, see that it trims the secret too.';

function accept(request: Case, flags: Flags): void {
  const { given, tolerance } = request;
  const event = verifyRequest({ ...request, secret: given.accepted, toleranceSeconds: tolerance });
  const { id, type, signedAt } = event;
  if (flags.explain && given.untrimmed !== given.secret) note(TRIMMED);
  if (flags.json) return printJson({ valid: true, id, type, signedAt });
  print('valid');
  const time = signedAt ? [['signed', signedAt.toISOString()]] : [];
  printTable([['id', id], ['type', type], ...time], '  ');
}

function refuse(error: WebhookError, request: Case, flags: Flags): void {
  markFailed();
  const message = messageOf(error);
  const causes = flags.explain ? explain(request) : undefined;
  if (flags.json) return printJson({ valid: false, error: error.code, message, causes });
  print(`invalid: ${error.code}. ${message}`);
  for (const cause of causes ?? []) print(`  cause: ${cause.message}`);
  if (!causes) note('Add --explain to look for the cause.');
}

async function verify(file: string, flags: Flags): Promise<void> {
  const { scheme, url, tolerance, now = Date.now() } = flags;
  requireUrl(scheme, url);
  const given = await readSecret(flags.secretFile);
  const headers = await readHeaderFlags(flags.header);
  const capture = readCapture(await readInput(file), headers);
  if (Object.keys(capture.headers).length === 0 && SCHEMES[scheme].signatureHeaders.length > 0) {
    throw new Error(
      'No headers were found. Give a raw HTTP request, valid JSON with headers and body, or a body with --header.',
    );
  }
  const request = { ...capture, scheme, given, url, now, tolerance };
  try {
    accept(request, flags);
  } catch (error) {
    // A secret of the wrong form may be explained by a stray character, or by another scheme.
    if (!(error instanceof WebhookError)) throw error;
    if (error.code === 'invalid_options' && !flags.explain) throw error;
    refuse(error, request, flags);
  }
}

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('check the signature of a captured request, and find why it fails')
    .argument('[file]', 'a raw HTTP request, or a body with --header; - is standard input', '-')
    .option('--explain', 'search for the cause of a failure')
    .addOption(shared.headerOption())
    .option('--now <time>', 'when it arrived: Unix seconds or ISO 8601', instant)
    .addHelpText(
      'after',
      shared.examples(
        'verify --explain request.http',
        "verify body.json -H 'X-TMailr-Signature: t=1738315800,v1=5257a8...' --now 1738315800",
        'sign event.json | tmailr-webhook verify',
      ),
    )
    .action(verify);
  shared.addSignatureOptions(command);
}

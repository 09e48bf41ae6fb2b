import { verifyAsync, WebhookError } from '@tmailr-webhook/core';
import type { Command } from 'commander';
import { readHeaderFlags, readInput } from '../io/input.js';
import { readCapture } from '../capture/read.js';
import { type Case, explain } from '../explain/explain.js';
import * as shared from '../io/options.js';
import { markFailed, messageOf, note, print, printFacts, printJson } from '../io/output.js';
import { receiverSecret } from '../io/secret.js';
import { instant, integer } from '../io/values.js';
import { requireUrl } from '../wire/signer.js';

interface Flags extends shared.CommonFlags {
  explain?: boolean;
  entry?: number;
  header?: string[];
  url?: string;
  now?: number;
  tolerance: number;
}

const TRIMMED =
  'The secret has whitespace around it, which was ignored. If your own code refuses this request, see that it trims the secret too.';

async function accept(request: Case, flags: Flags): Promise<void> {
  const { given, tolerance: toleranceSeconds, ...options } = request;
  const secret = request.scheme.key ? given.accepted : undefined;
  const event = await verifyAsync({ ...options, secret, toleranceSeconds });
  const { id, type, signedAt } = event;
  if (flags.explain && given.untrimmed !== given.secret) note(TRIMMED);
  if (flags.json) return printJson({ valid: true, id, type, signedAt });
  print('valid');
  printFacts({ id, type, signed: signedAt?.toISOString() }, '  ');
}

async function refuse(error: WebhookError, request: Case, flags: Flags): Promise<void> {
  markFailed();
  const message = messageOf(error);
  const causes = flags.explain ? await explain(request) : undefined;
  if (flags.json) return printJson({ valid: false, error: error.code, message, causes });
  print(`invalid: ${error.code}. ${message}`);
  for (const cause of causes ?? []) print(`  cause: ${cause.message}`);
  if (!causes) note('Add --explain to look for the cause.');
}

async function verify(file: string, flags: Flags): Promise<void> {
  const { scheme, tolerance, now = Date.now() } = flags;
  const given = await receiverSecret(scheme, flags.secretFile, flags.explain);
  const headers = await readHeaderFlags(flags.header);
  const capture = readCapture(await readInput(file), headers, flags.entry);
  const url = flags.url ?? capture.url;
  requireUrl(scheme, url);
  if (Object.keys(capture.headers).length === 0 && scheme.signatureHeaders.length > 0) {
    throw new Error(
      'No headers were found. Give a raw HTTP request, a curl command, a HAR file, valid JSON with headers and body, or a body with --header.',
    );
  }
  const request = { ...capture, scheme, given, url, now, tolerance };
  try {
    await accept(request, flags);
  } catch (error) {
    if (!(error instanceof WebhookError) || error.code === 'secret_unavailable') throw error;
    // A secret of the wrong form may be explained by a stray character, or by another scheme.
    if (error.code === 'invalid_options' && !flags.explain) throw error;
    await refuse(error, request, flags);
  }
}

export function addVerify(program: Command): void {
  const command = program
    .command('verify')
    .description('check the signature of a captured request, and find why it fails')
    .argument(
      '[file]',
      'a request (raw, curl or HAR), or a body with --header; - is standard input',
      '-',
    )
    .option('--explain', 'search for the cause of a failure')
    .option('--entry <n>', "which of a HAR file's requests with a body", integer(1, 1_000_000))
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

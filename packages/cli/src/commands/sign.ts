import { sign as signBody } from '@tmailr-webhook/core';
import { safely } from '@tmailr-webhook/core/internal';
import { type Command, Option } from 'commander';
import { asCurl, asHeaders, asJson, asRequest } from '../capture/write.js';
import { readInput } from '../io/input.js';
import * as shared from '../io/options.js';
import { note, printJson } from '../io/output.js';
import { readSecret } from '../io/secret.js';
import { httpUrl, instant } from '../io/values.js';
import { privateKeyAdvice } from '../providers/profiles.js';
import { signerOf } from '../wire/signer.js';
import { checkTypeWithFile, withType } from '../wire/events.js';

interface Flags extends shared.CommonFlags {
  format: 'request' | 'headers' | 'curl';
  id?: string;
  type?: string;
  url?: string;
  now?: number;
}

async function sign(file: string, flags: Flags): Promise<void> {
  const { scheme, format, id, type, url, now } = flags;
  checkTypeWithFile(scheme, type);
  const { secret } = signerOf(scheme, (await readSecret(flags.secretFile)).secret, url);
  const body = await readInput(file);
  const message = signBody({ scheme, secret, url, now, id, ...withType(scheme, body, type) });
  // Where public and private keys look alike, the public one signs without an error.
  const advice = privateKeyAdvice(scheme, secret);
  if (advice && safely(() => scheme.key?.(secret)) !== undefined) note(advice);

  if (flags.json) return printJson(asJson(message));
  if (format === 'request') {
    process.stdout.write(asRequest(message, url));
  } else if (format === 'curl') {
    if (!url) throw new Error('--format curl needs --url, the address to post to.');
    process.stdout.write(asCurl(message, url));
  } else if (message.body.equals(body)) {
    process.stdout.write(asHeaders(message));
  } else {
    throw new Error(`Signing as ${scheme.name} changes the body. Use --format request or curl.`);
  }
}

export function addSign(program: Command): void {
  shared
    .addSchemeOption(program.command('sign'))
    .description('sign a body, and print the request')
    .argument('[file]', 'the body, signed byte for byte; - is standard input', '-')
    .addOption(
      new Option('--format <format>', 'a raw HTTP request, its headers alone, or a curl command')
        .choices(['request', 'headers', 'curl'])
        .default('request')
        .conflicts('json'),
    )
    .option('--url <url>', 'the address that the request is for', httpUrl)
    .option('--id <id>', 'the id, for a scheme that sends it beside the payload')
    .option('--type <type>', 'the type, for a scheme that sends it in a header')
    .option('--now <time>', 'sign at this time: Unix seconds or ISO 8601', instant)
    .addOption(shared.secretOption())
    .addOption(shared.jsonOption())
    .addHelpText(
      'after',
      shared.examples(
        'sign event.json > request.http',
        'sign event.json --format headers | curl -H @- --data-binary @event.json http://localhost:3000/webhooks',
        'sign event.json --format curl --url http://localhost:3000/webhooks',
      ),
    )
    .action(sign);
}

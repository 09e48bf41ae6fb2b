import type { SignedMessage } from '@tmailr-webhook/core';
import type { Command } from 'commander';
import { readHeaderFlags } from '../io/input.js';
import {
  addSignatureOptions,
  type CommonFlags,
  headerOption,
  timeoutOption,
} from '../io/options.js';
import { readSecret } from '../io/secret.js';
import { httpUrl } from '../io/values.js';
import { privateKeyAdvice } from '../providers/profiles.js';
import { post, type Reply } from './post.js';
import { addressFor, type Signer, signerOf } from './signer.js';

export interface EndpointFlags extends CommonFlags {
  header?: string[];
  url?: string;
  timeout: number;
}

/** The user's own endpoint, as `send` and `check` reach it. */
export interface Endpoint {
  signer: Signer;
  post(message: SignedMessage): Promise<Reply>;
}

export function addEndpointOptions(command: Command): void {
  command.argument('<url>', 'your own endpoint', httpUrl);
  addSignatureOptions(command.addOption(timeoutOption()).addOption(headerOption()));
}

export async function endpointAt(url: string, flags: EndpointFlags): Promise<Endpoint> {
  const { secret } = await readSecret(flags.secretFile);
  const given = await readHeaderFlags(flags.header);
  return {
    signer: signerOf(flags.scheme, secret, flags.url ?? url),
    post: ({ headers, body }) =>
      post(
        addressFor(flags.scheme, url, body),
        { headers: { ...headers, ...given }, body },
        { timeoutMs: flags.timeout },
      ),
  };
}

/** What to try when a good event was not accepted. */
export function adviceOn({ status }: Reply, { scheme, secret }: Signer): string {
  if (status === undefined) return 'See that the server is running, at this address and port.';
  if (status >= 500) return "Look for the error in the endpoint's log.";
  if (status < 400) return 'Use the final address: providers do not follow redirects.';
  if (status === 404 || status === 405) return 'See that this path takes POST requests.';
  if (status === 429) return 'Exempt the route from rate limiting.';
  return (
    privateKeyAdvice(scheme, secret) ??
    "Use the endpoint's secret and --scheme. If it takes only known events, give --type or --file."
  );
}

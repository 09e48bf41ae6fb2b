import { type AnyEvents, createReceiver, type ReceiverOptions } from '@tmailr-webhook/core';
import { keysOf } from '@tmailr-webhook/core/internal';
import { createDashboard } from '@tmailr-webhook/dashboard';
import { type Command, Option } from 'commander';
import * as shared from '../io/options.js';
import { note, printFacts, printJson } from '../io/output.js';
import { receiverSecret } from '../io/secret.js';
import { httpUrl, integer, schedule } from '../io/values.js';
import { forwarder, forwardingSigner } from '../listen/forward.js';
import { printOutcomes } from '../listen/lines.js';
import { bind, bindDashboard, hasLoopbackHost, LOOPBACK, recordOnly } from '../listen/servers.js';
import { addStoreOptions, openStore, type StoreFlags } from '../stores/open.js';
import { requireUrl } from '../wire/signer.js';

interface ListenFlags extends shared.CommonFlags, StoreFlags {
  port: number;
  host: string;
  dashboardPort?: number;
  name?: string;
  forward?: string;
  forwardSecretFile?: string;
  retry: number[];
  timeout: number;
  tolerance: number;
  url?: string;
}

const DEFAULT_RETRY = '1s,5s,30s,2m';
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Lets the forwarder's own timeout come first, since its error says more. */
const TIMEOUT_MARGIN_MS = 5000;

/** After the first signal the handlers are gone, so a second one ends the process at once. */
function signalled(): Promise<void> {
  return new Promise((resolve) => {
    const stop = () => {
      for (const signal of SIGNALS) process.off(signal, stop);
      resolve();
    };
    for (const signal of SIGNALS) process.on(signal, stop);
  });
}

/** All of the receiver's options but its store. */
async function receiverOptions(flags: ListenFlags): Promise<ReceiverOptions> {
  const { scheme, name, url, forward } = flags;
  requireUrl(scheme, url);
  const { secret, accepted } = await receiverSecret(scheme, flags.secretFile);
  const signer =
    forward && (await forwardingSigner(forward, scheme, secret, flags.forwardSecretFile));
  return {
    scheme,
    name,
    url,
    secret: scheme.key ? accepted : undefined,
    verifyToken: process.env.TMAILR_WEBHOOK_VERIFY_TOKEN || undefined,
    toleranceSeconds: flags.tolerance,
    keepPayloads: true,
    logger: false,
    retry: { delaysMs: flags.retry },
    handlerTimeoutMs: flags.timeout + TIMEOUT_MARGIN_MS,
    ...(signer && { handlers: { '*': forwarder(forward, signer, flags.timeout) } }),
  };
}

async function listen(flags: ListenFlags): Promise<void> {
  const options = await receiverOptions(flags);
  // A secret of the wrong form fails here, before a store is created.
  if (options.secret) keysOf(flags.scheme, options.secret);
  const opened = await openStore(flags, 'serve');
  for (const warning of await opened.store.warnings()) note(`warning: ${warning}`);

  // The receiver starts on stored events as soon as it exists, so it is made once nothing can fail.
  const hooks = await bind(flags.host, flags.port, '--port');
  const board = await bindDashboard(flags.dashboardPort, flags.port);
  const receiver = createReceiver<AnyEvents>({ ...options, store: opened.store });
  const sources = { [receiver.name]: receiver };
  const dashboard = createDashboard({ sources, authorize: hasLoopbackHost });
  printOutcomes(receiver, flags);
  hooks.server.on('request', flags.forward ? receiver.listener : recordOnly(receiver));
  board.server.on('request', (req, res) => void dashboard(req, res));

  const stopped = signalled();
  // Its user, password and query may be credentials.
  const forward = flags.forward?.replace(/\/\/[^/]*@/, '//').replace(/\?.*/, '');
  const facts = { listening: hooks.url, dashboard: board.url, store: opened.label, forward };
  if (flags.json) printJson({ ...facts, port: hooks.port, dashboardPort: board.port });
  else printFacts(facts);

  await stopped;
  hooks.server.close();
  board.server.close();
  await receiver.close();
  await opened.close();
}

export function addListen(program: Command): void {
  const port = integer(0, 65_535);
  const command = program
    .command('listen')
    .description('receive webhooks on any path, with a dashboard; optionally forward them')
    .option('--port <port>', 'for webhooks; 0 takes any free one', port, 4000)
    .option('--host <host>', 'for webhooks; the dashboard stays on loopback', LOOPBACK)
    .option('--dashboard-port <port>', '(default: the next port, or any free one)', port)
    .option('--forward <url>', 'post each event here, freshly signed', httpUrl)
    .option('--forward-secret-file <file>', 'sign forwarded events with another secret')
    .addOption(
      new Option('--retry <waits>', 'the wait after each failed forward, or none')
        .argParser(schedule)
        .default(schedule(DEFAULT_RETRY), DEFAULT_RETRY),
    )
    .addOption(shared.timeoutOption());
  addStoreOptions(command)
    .option('--name <name>', "scopes events in a shared store (default: the scheme's)")
    .addHelpText(
      'after',
      shared.examples(
        'listen',
        'listen --store memory --scheme github --port 8080',
        'listen --forward http://localhost:3000/webhooks --retry 1s,10s,1m',
      ),
    )
    .action(listen);
  shared.addSignatureOptions(command);
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command, CommanderError } from 'commander';
import { addCheck } from './commands/check.js';
import { addEvents } from './commands/events.js';
import { addListen } from './commands/listen.js';
import { addMigrate } from './commands/migrate.js';
import { addSecret } from './commands/secret.js';
import { addSend } from './commands/send.js';
import { addSign } from './commands/sign.js';
import { addVerify } from './commands/verify.js';
import { examples } from './io/options.js';
import { messageOf, note, print } from './io/output.js';
import { withoutCredentials } from './io/secret.js';

/** The exit status of a command that could not run. One that ran, and found a fault, exits with 1. */
const COULD_NOT_RUN = 2;

const NO_SECRET_ARGUMENT =
  'error: The secret is never an argument, where other users could see it. ' +
  'Set TMAILR_WEBHOOK_SECRET, or pass --secret-file.';

function usageError(text: string): void {
  if (/^error: unknown option '--secret['=]/.test(text)) return note(NO_SECRET_ARGUMENT);
  note(withoutCredentials(text.trim().replaceAll('\n', ' ')));
}

/** The package's root is one folder up, or two where it is part of `tmailr-webhook`. */
function printVersion(): never {
  const own = join(__dirname, '../package.json');
  const file = existsSync(own) ? own : join(__dirname, '../../package.json');
  print((JSON.parse(readFileSync(file, 'utf8')) as { version: string }).version);
  throw new CommanderError(0, 'commander.version', '');
}

/** Runs the command line, and leaves its result in `process.exitCode`. */
export async function run(argv: string[]): Promise<void> {
  const program = new Command('tmailr-webhook')
    .description(
      'Receive, send, verify and replay webhooks. The secret comes from TMAILR_WEBHOOK_SECRET or --secret-file.',
    )
    .option('-V, --version', 'print the version')
    .on('option:version', printVersion)
    .exitOverride()
    .configureOutput({ outputError: usageError })
    .addHelpText(
      'after',
      examples(
        'listen --forward http://localhost:3000/webhooks',
        'send http://localhost:3000/webhooks --type message.received',
        'check http://localhost:3000/webhooks',
        'verify --explain request.http',
        'events list --state dead',
      ),
    );
  const commands = [addListen, addSend, addCheck, addVerify, addSign, addSecret];
  for (const add of [...commands, addEvents, addMigrate]) add(program);

  // Node ends with 0 if nothing is left to wait for, even in the middle of a command.
  process.once('beforeExit', () => {
    note('error: The command ended before it had a result.');
    process.exit(COULD_NOT_RUN);
  });
  try {
    await program.parseAsync(argv);
  } catch (error) {
    const reported = error instanceof CommanderError;
    if (!reported) note(`error: ${withoutCredentials(messageOf(error))}`);
    process.exitCode = reported && error.exitCode === 0 ? 0 : COULD_NOT_RUN;
  }
}

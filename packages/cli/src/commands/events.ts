import { type Command, Option } from 'commander';
import * as changing from '../events/changing.js';
import {
  type Action,
  addFilter,
  filterOf,
  type Flags,
  stateOption,
  time,
} from '../events/flags.js';
import { list, show, status } from '../events/reading.js';
import { examples, jsonOption, schemeOption } from '../io/options.js';
import { integer } from '../io/values.js';
import { withLog } from '../stores/log.js';
import { addStoreOptions } from '../stores/open.js';

const run = (action: Action, flags: Flags, id = '') =>
  withLog(flags, (named) => action(named, flags, id));

const retentionOption = () =>
  new Option(
    '--retention-days <days>',
    "the receiver's retentionMs, in days (default: the scheme's)",
  ).argParser(integer(1, 36_500));

/** The first filter given that cannot go with an id, which takes only a tenant. */
const beyondTenant = (flags: Flags) => Object.keys(filterOf(flags)).find((it) => it !== 'tenant');

async function replay(id: string | undefined, flags: Flags): Promise<void> {
  if ((id !== undefined) === (flags.dead === true)) {
    throw new Error('Give either the id of one event, or --dead for all dead ones.');
  }
  if (id !== undefined && beyondTenant(flags)) {
    throw new Error(`--${beyondTenant(flags)} goes with --dead.`);
  }
  await run(flags.dead ? changing.replayDead : changing.replayOne, flags, id);
}

async function redact(id: string | undefined, flags: Flags): Promise<void> {
  if (id === undefined ? Object.keys(filterOf(flags)).length === 0 : beyondTenant(flags)) {
    throw new Error('Give either the id of one event, or a filter such as --tag.');
  }
  await run(id === undefined ? changing.redactMany : changing.redactOne, flags, id);
}

function asPause(command: Command, action: Action): void {
  command
    .option('--type <type>', 'this type')
    .addOption(new Option('--all', 'every type and tenant').conflicts(['type', 'tenant']))
    .action(async (flags: Flags) => {
      if (!flags.all && Object.keys(filterOf(flags)).length === 0) {
        throw new Error('Give --type, --tenant or both, or --all for everything.');
      }
      await run(action, flags);
    });
}

export function addEvents(program: Command): void {
  const events = program
    .command('events')
    .description('find, replay, pause and redact the events in a store')
    .addHelpText(
      'after',
      examples('events status', 'events list --state dead', 'events replay --dead'),
    );
  const subcommand = (usage: string, description: string, ...lines: string[]) =>
    addStoreOptions(events.command(usage))
      .description(description)
      .option('--name <name>', "the receiver's or sender's name (default: the scheme's)")
      .option('--tenant <tenant>', "the event's tenant, or a sender's endpoint")
      .addOption(schemeOption())
      .addOption(jsonOption())
      .addHelpText('after', examples(...lines.map((line) => `events ${line}`)));

  subcommand('status', 'show what is stuck, paused and refused', 'status --by error --since 1d')
    .addOption(new Option('--by <group>', 'default: type').choices(['type', 'tenant', 'error']))
    .option('--since <time>', 'the start of outcomes and rejections (default: 1h)', time)
    .option('--limit <n>', 'how many groups', integer(1, 1000), 20)
    .action((flags: Flags) => run(status, flags));

  addFilter(
    subcommand(
      'list',
      'list events, newest first',
      'list --state dead --store redis://localhost',
      'list --tag order_1 --since 2d',
    ),
  )
    .addOption(stateOption())
    .option('--text <text>', 'only those whose kept payload has this')
    .option('--limit <n>', 'how many', integer(1, 1000), 50)
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action((flags: Flags) => run(list, flags));

  subcommand('show <id>', 'show an event in full', 'show evt_1', 'show evt_1 --raw > event.json')
    .addOption(new Option('--raw', 'print only the body, as it arrived').conflicts('json'))
    .action((id: string, flags: Flags) => run(show, flags, id));

  addFilter(
    subcommand(
      'replay [id]',
      'queue an event again, or all dead ones, for whichever process handles them',
      'replay evt_1',
      'replay --dead --name outgoing --tenant acme',
    ),
  )
    .option('--dead', 'replay every dead event that the filters match')
    .action(replay);

  addFilter(
    subcommand('run-now', 'make waiting retries due', 'run-now --type invoice.paid'),
  ).action((flags: Flags) => run(changing.runNow, flags));

  asPause(
    subcommand('pause', 'keep handlers from starting', 'pause --tenant acme'),
    changing.pause,
  );
  asPause(subcommand('resume', 'lift an equal pause', 'resume --tenant acme'), changing.resume);

  subcommand('discard <id>', 'delete an event and forget its id', 'discard evt_1')
    .addOption(retentionOption())
    .action((id: string, flags: Flags) => run(changing.discard, flags, id));

  addFilter(
    subcommand(
      'redact [id]',
      'erase what finished events held, and keep their ids',
      'redact --tag cus_1',
    ),
  )
    .addOption(stateOption())
    .addOption(retentionOption())
    .action(redact);

  subcommand(
    'remember <file>',
    'mark ids as done, one a line; - is standard input',
    'remember ids.txt',
  )
    .addOption(retentionOption())
    .action((file: string, flags: Flags) => run(changing.remember, flags, file));
}

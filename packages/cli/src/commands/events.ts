import { userInfo } from 'node:os';
import { safely, SCHEMES } from '@tmailr-webhook/core/internal';
import { type Command, Option } from 'commander';
import * as changing from '../events/changing.js';
import { exportEvents } from '../events/export.js';
import {
  type Action,
  type ActionOn,
  addFilter,
  type Flags,
  hasFilter,
  stateOption,
} from '../events/flags.js';
import { withLog, withOneLog } from '../events/log.js';
import { list, show, status } from '../events/reading.js';
import { examples, jsonOption } from '../io/options.js';
import { integer, time } from '../io/values.js';
import { addStoreOptions } from '../stores/open.js';

// A subcommand that looks under every name opens the store `withLog`, which needs no name to be chosen.
const run = (action: Action, flags: Flags, open = withOneLog) =>
  open(flags, (named) => action(named, flags));

const runOn = (action: ActionOn, flags: Flags, argument: string, open = withOneLog) =>
  open(flags, (named) => action(named, flags, argument));

/** The action of a subcommand that takes either one event's id, or filters for many. */
const oneOrMany = (one: ActionOn, many: Action, open = withOneLog) =>
  async function (id: string | undefined, given: Flags): Promise<void> {
    const flags: Flags = given.dead ? { ...given, state: 'dead' } : given;
    if (id === undefined) return run(many, flags, open);
    if (flags.dryRun) throw new Error('--dry-run must go with --state, and not with an id.');
    if (hasFilter({ ...flags, tenant: undefined })) {
      throw new Error('Give either the id of one event, or filters. An id takes only --tenant.');
    }
    return runOn(one, flags, id, open);
  };

const retentionOption = () =>
  new Option(
    '--retention-days <days>',
    "the receiver's retentionMs, in days (default: the scheme's)",
  ).argParser(integer(1, 36_500));

const addQuestion = (command: Command): Command =>
  command
    .option('-y, --yes', 'go ahead without asking')
    .option('--dry-run', 'only say how many events it would change');

function asPause(command: Command, action: Action): void {
  command
    .option('--type <type>', 'this type')
    .addOption(new Option('--all', 'every type and tenant').conflicts(['type', 'tenant']))
    .action(async (flags: Flags) => {
      if (!flags.all && !hasFilter(flags)) {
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
      .option(
        '--name <name>',
        "the receiver's or sender's name (default: the scheme's, or the store's only one; for list and show, all)",
      )
      .option('--tenant <tenant>', "the event's tenant, or a sender's endpoint")
      .addOption(
        new Option('--scheme <name>', 'the signature scheme').choices(Object.keys(SCHEMES)),
      )
      .addOption(jsonOption())
      .addHelpText('after', examples(...lines.map((line) => `events ${line}`)));

  const change = (...given: Parameters<typeof subcommand>) =>
    subcommand(...given).addOption(
      new Option('--actor <name>', "who makes the change, for a replay's timeline")
        // A container's user may have no name.
        .default(safely(() => userInfo().username) || undefined, 'your user name'),
    );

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
    .action((flags: Flags) => run(list, flags, withLog));

  subcommand('show <id>', 'show an event in full', 'show evt_1', 'show evt_1 --raw > event.json')
    .addOption(new Option('--raw', 'print only the body, as it arrived').conflicts('json'))
    .action((id: string, flags: Flags) => runOn(show, flags, id, withLog));

  addFilter(
    subcommand(
      'export [id]',
      'write events as JSON lines, oldest first, for `send --events`',
      'export evt_1 > events.jsonl',
      'export --type invoice.paid --since 2h > events.jsonl',
    ),
  )
    .addOption(stateOption())
    .option('--limit <n>', 'how many (default: all)', integer(1, 10_000_000))
    .action(oneOrMany(exportEvents, exportEvents, withLog));

  const replay = change(
    'replay [id]',
    'queue an event again, or all of one state, for whichever process handles them',
    'replay evt_1',
    'replay --dead --name outgoing --tenant acme',
    'replay --state done --type invoice.paid --since 2d',
  );
  addQuestion(addFilter(replay))
    .addOption(stateOption(['dead', 'done', 'ignored']))
    .addOption(new Option('--dead', 'short for --state dead').conflicts('state'))
    .action(oneOrMany(changing.replayOne, changing.replayMany));

  addFilter(
    change('run-now [id]', 'make waiting retries due', 'run-now --type invoice.paid'),
  ).action(oneOrMany(changing.runOneNow, changing.runNow));

  asPause(change('pause', 'keep handlers from starting', 'pause --tenant acme'), changing.pause);
  asPause(change('resume', 'lift an equal pause', 'resume --tenant acme'), changing.resume);

  const discard = change(
    'discard [id]',
    'delete an event and forget its id, or do so for all of one state',
    'discard evt_1',
    'discard --state ignored --type email.opened',
  );
  addQuestion(addFilter(discard))
    .addOption(stateOption(['dead', 'done', 'ignored', 'pending']))
    .addOption(retentionOption())
    .action(oneOrMany(changing.discardOne, changing.discardMany));

  addFilter(
    change(
      'redact [id]',
      'erase what finished events held, and keep their ids',
      'redact --tag cus_1',
    ),
  )
    .addOption(stateOption())
    .addOption(retentionOption())
    .action(oneOrMany(changing.redactOne, changing.redactMany));

  change('remember <file>', 'mark ids as done, one a line; - is standard input', 'remember ids.txt')
    .addOption(retentionOption())
    // Ids are handed over before a receiver's first event, so a name in the store is likely another's.
    .action((file: string, flags: Flags) => runOn(changing.remember, flags, file, withLog));
}

import type { EventDetail, EventLog, EventState } from '@tmailr-webhook/core';
import { type Command, Option } from 'commander';
import { examples, jsonOption, schemeOption } from '../io/options.js';
import { markFailed, note, plural, print, printJson, writable } from '../io/output.js';
import { printDetail, printRecords } from '../io/records.js';
import { integer } from '../io/values.js';
import { logOf } from '../stores/log.js';
import { addStoreOptions, openStore, type StoreFlags } from '../stores/open.js';

interface Flags extends StoreFlags {
  scheme: string;
  name?: string;
  tenant?: string;
  json?: boolean;
  state?: EventState;
  type?: string;
  limit?: number;
  cursor?: string;
  dead?: boolean;
  raw?: boolean;
}

type Action = (log: EventLog, flags: Flags, id: string) => Promise<void>;

const nameOf = ({ name, scheme }: Flags) => name ?? scheme;

function decline(reason: string): void {
  note(`error: ${reason}`);
  markFailed();
}

async function find(log: EventLog, flags: Flags, id: string): Promise<EventDetail | undefined> {
  const event = await log.get(id, flags);
  if (event) return event;
  decline(`There is no event ${id} under the name ${nameOf(flags)}. Check --name and --tenant.`);
  return undefined;
}

const list: Action = async (log, flags) => {
  const page = await log.list(flags);
  if (flags.json) return printJson(page);
  if (page.items.length > 0) printRecords(page.items);
  else note(`No events match under the name ${nameOf(flags)}. --name chooses another.`);
  if (page.cursor) note(`For more, add --cursor ${page.cursor}`);
};

const show: Action = async (log, flags, id) => {
  const event = await find(log, flags, id);
  if (!event) return;
  const { rawBody } = event;
  const payload = writable(event.payload);
  if (flags.json) return printJson({ ...event, payload, rawBody: rawBody?.toString() });
  if (!flags.raw) return printDetail(event);
  if (!rawBody) return decline(`The payload of ${id} was not kept. See the keepPayloads option.`);
  // Exact bytes are for a file or a pipe. A terminal would obey what a sender put in them.
  if (process.stdout.isTTY) print(rawBody.toString());
  else process.stdout.write(rawBody);
};

const replayOne: Action = async (log, flags, id) => {
  if (await log.replay(id, flags)) {
    return flags.json ? printJson({ replayed: 1 }) : print(`Replayed ${id}.`);
  }
  const event = await find(log, flags, id);
  if (event?.state === 'done') decline(`${id} is done, and its payload was not kept.`);
  else if (event) decline(`${id} is ${event.state}. Only a dead or done event can be replayed.`);
};

const replayDead: Action = async (log, flags) => {
  const replayed = await log.replayDead(flags);
  if (flags.json) printJson({ replayed });
  else print(`Replayed ${plural(replayed, 'dead event')} under the name ${nameOf(flags)}.`);
};

const discard: Action = async (log, flags, id) => {
  if (await log.discard(id, flags)) {
    return flags.json ? printJson({ discarded: 1 }) : print(`Discarded ${id}.`);
  }
  if (await find(log, flags, id)) decline(`${id} is running. Wait for its attempt to end.`);
};

async function onLog(action: Action, flags: Flags, id = ''): Promise<void> {
  const opened = await openStore(flags, 'read');
  await action(logOf(opened.store, nameOf(flags)), flags, id).finally(() => opened.close());
}

async function replay(id: string | undefined, flags: Flags): Promise<void> {
  if ((id !== undefined) === (flags.dead === true)) {
    throw new Error('Give either the id of one event, or --dead for all dead ones.');
  }
  if (id !== undefined && flags.type !== undefined) throw new Error('--type goes with --dead.');
  await onLog(flags.dead ? replayDead : replayOne, flags, id);
}

export function addEvents(program: Command): void {
  const events = program
    .command('events')
    .description('list, show, replay and discard the events in a store')
    .addHelpText('after', examples('events list --state dead', 'events replay --dead'));
  const subcommand = (usage: string, description: string, ...lines: string[]) =>
    addStoreOptions(events.command(usage))
      .description(description)
      .option('--name <name>', "the receiver's or sender's name (default: the scheme's)")
      .option('--tenant <tenant>', "the event's tenant, or a sender's endpoint")
      .addOption(schemeOption())
      .addOption(jsonOption())
      .addHelpText('after', examples(...lines.map((line) => `events ${line}`)));

  subcommand('list', 'list events, newest first', 'list --state dead --store redis://localhost')
    .addOption(
      new Option('--state <state>', 'only this state').choices([
        'pending',
        'running',
        'done',
        'dead',
      ]),
    )
    .option('--type <type>', 'only this type')
    .option('--limit <n>', 'how many', integer(1, 1000), 50)
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action((flags: Flags) => onLog(list, flags));

  subcommand('show <id>', 'show an event in full', 'show evt_1', 'show evt_1 --raw > event.json')
    .addOption(new Option('--raw', 'print only the body, as it arrived').conflicts('json'))
    .action((id: string, flags: Flags) => onLog(show, flags, id));

  subcommand(
    'replay [id]',
    'queue an event again, or all dead ones, for whichever process handles them',
    'replay evt_1',
    'replay --dead --name outgoing --tenant acme',
  )
    .option('--dead', 'replay every dead event')
    .option('--type <type>', 'with --dead, only this type')
    .action(replay);

  subcommand('discard <id>', 'delete an event and forget its id', 'discard evt_1').action(
    (id: string, flags: Flags) => onLog(discard, flags, id),
  );
}

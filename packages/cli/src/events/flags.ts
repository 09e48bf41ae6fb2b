import type { EventFilter, EventState, GroupOptions } from '@tmailr-webhook/core';
import { FILTER_KEYS } from '@tmailr-webhook/core/internal';
import { type Command, Option } from 'commander';
import { time } from '../io/values.js';
import type { LogFlags, NamedLog } from './log.js';

export interface Flags extends LogFlags, EventFilter {
  json?: boolean;
  text?: string;
  limit?: number;
  cursor?: string;
  by?: GroupOptions['by'];
  dead?: boolean;
  all?: boolean;
  raw?: boolean;
  actor?: string;
  yes?: boolean;
  dryRun?: boolean;
}

export type Action = (named: NamedLog, flags: Flags) => Promise<void>;
/** Takes the subcommand's argument too, which is an event's id or a file. */
export type ActionOn = (named: NamedLog, flags: Flags, argument: string) => Promise<void>;

const STATES: EventState[] = ['pending', 'running', 'done', 'ignored', 'dead'];

/** The filter that the flags spell, with no key for those that were not given. */
export const filterOf = (flags: Flags): EventFilter =>
  Object.fromEntries(
    FILTER_KEYS.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]]),
  );

export const hasFilter = (flags: Flags): boolean => Object.keys(filterOf(flags)).length > 0;

export const stateOption = (states: EventState[] = STATES): Option =>
  new Option('--state <state>', 'only this state').choices(states);

export const addFilter = (command: Command): Command =>
  command
    .option('--type <type>', 'only this type')
    .option('--tag <tag>', 'only those with this tag')
    .option('--error <key>', 'only those failing with this error, as `status --by error` names it')
    .option('--since <time>', 'received at or after this time, or this long ago', time)
    .option('--until <time>', 'received before it', time)
    .option('--failed-since <time>', 'last failed at or after this time', time);

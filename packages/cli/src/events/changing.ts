// The subcommands that change events, or pause them.
import { createInterface } from 'node:readline';
import type { BulkOptions, EventDetail, PauseOptions } from '@tmailr-webhook/core';
import { readLines } from '../io/input.js';
import { decline, note, plural, print, printJson } from '../io/output.js';
import { type Action, type ActionOn, filterOf, type Flags, hasFilter } from './flags.js';
import { type NamedLog, otherNames } from './log.js';
import { describePause } from './print.js';

const PROGRESS_MS = 1000;

/** The app's listeners do not hear of a change that is made here, so this line is its record. */
function answer({ json, actor, dryRun }: Flags, result: object, sentence: string): void {
  if (json) printJson(result);
  else print(actor === undefined || dryRun ? sentence : `${sentence} (by ${actor})`);
}

/** The options of a change to many, which writes a line on standard error for each second that it takes. */
function bulk(verb: string, { actor }: Flags): BulkOptions {
  let shownAt = performance.now();
  return {
    actor,
    onProgress(changed) {
      if (performance.now() - shownAt < PROGRESS_MS) return;
      shownAt = performance.now();
      note(`${verb} ${changed} so far`);
    },
  };
}

/** Ends a sentence about a change to many. If there were none, the name may be the reason. */
const where = async (named: NamedLog, count: number) =>
  `under the name ${named.name}.${count === 0 ? await otherNames(named) : ''}`;

const one = ({ tenant, actor }: Flags) => ({ tenant, actor });

/** Looks up an event that a change left alone, in order to say why. Declines if there is none. */
async function find(
  named: NamedLog,
  { tenant }: Flags,
  id: string,
): Promise<EventDetail | undefined> {
  const event = await named.log.get(id, { tenant });
  if (event) return event;
  const advice = `Check --name and --tenant.${await otherNames(named)}`;
  decline(`There is no event ${id} under the name ${named.name}. ${advice}`);
  return undefined;
}

export const replayOne: ActionOn = async (named, flags, id) => {
  if (await named.log.replay(id, one(flags)))
    return answer(flags, { replayed: 1 }, `Replayed ${id}.`);
  const event = await find(named, flags, id);
  if (event?.redacted) decline(`${id} was redacted, so there is nothing to run.`);
  else if (event?.finishedAt) decline(`${id} is ${event.state}, and its payload was not kept.`);
  else if (event) decline(`${id} is ${event.state}. Only a finished event can be replayed.`);
};

/** Asks on the terminal. With none there is nobody to ask, and the answer is no. */
async function agrees(question: string): Promise<boolean> {
  if (!process.stdin.isTTY) {
    decline(`${question} Nothing was changed: add --yes to go ahead.`);
    return false;
  }
  note(`${question} [y/N]`);
  for await (const line of createInterface({ input: process.stdin })) {
    if (/^y(es)?$/i.test(line.trim())) return true;
    break;
  }
  decline('Nothing was changed.');
  return false;
}

interface BulkChange {
  verb: string;
  past: string;
  /** Why it asks first, if it does. */
  risk?: string;
  apply: (options: BulkOptions) => Promise<number>;
}

async function changeMany(named: NamedLog, flags: Flags, change: BulkChange): Promise<void> {
  const { verb, past, risk, apply } = change;
  const { state, dryRun, yes } = flags;
  const events = (count: number) => plural(count, `${state} event`);
  const key = past.toLowerCase();
  // Events that come while the question waits were not counted, so they are left alone.
  const asOf = dryRun || (risk && !yes) ? new Date() : undefined;
  if (asOf) {
    const count = await apply({ dryRun: true, asOf });
    if (dryRun) {
      const sentence = `Would ${verb.toLowerCase()} ${events(count)} ${await where(named, count)}`;
      return answer(flags, { [key]: count, dryRun }, sentence);
    }
    const question = `${verb} ${events(count)} under the name ${named.name}? ${risk}`;
    if (count > 0 && !(await agrees(question))) return;
  }
  const count = await apply({ ...bulk(past, flags), asOf });
  answer(flags, { [key]: count }, `${past} ${events(count)} ${await where(named, count)}`);
}

export const replayMany: Action = async (named, flags) => {
  const state = flags.state as 'dead' | 'done' | 'ignored' | undefined;
  if (!state) throw new Error('Give either the id of one event, or --dead or --state for many.');
  return changeMany(named, flags, {
    verb: 'Replay',
    past: 'Replayed',
    risk: state === 'done' ? 'Whatever they did will happen again.' : undefined,
    apply: (options) => named.log.replayAll({ ...filterOf(flags), state }, options),
  });
};

export const discardOne: ActionOn = async (named, flags, id) => {
  if (await named.log.discard(id, one(flags))) {
    return answer(flags, { discarded: 1 }, `Discarded ${id}.`);
  }
  if (await find(named, flags, id)) decline(`${id} is running. Wait for its attempt to end.`);
};

export const discardMany: Action = async (named, flags) => {
  const state = flags.state as 'pending' | 'dead' | 'done' | 'ignored' | undefined;
  if (!state) throw new Error('Give either the id of one event, or --state for many.');
  return changeMany(named, flags, {
    verb: 'Discard',
    past: 'Discarded',
    risk: 'This deletes them and forgets their ids, and cannot be undone.',
    apply: (options) => named.log.discardAll({ ...filterOf(flags), state }, options),
  });
};

/** A try by hand must not use up the schedule, or a few of them would leave an event dead. */
const EXTRA_TRY = { countsAsAttempt: false };

export const runOneNow: ActionOn = async (named, flags, id) => {
  if (await named.log.runEventNow(id, { ...one(flags), ...EXTRA_TRY })) {
    return answer(flags, { due: 1 }, `Made ${id} due.`);
  }
  const event = await find(named, flags, id);
  if (event) decline(`${id} is ${event.state}, and is not waiting for a retry's time.`);
};

export const runNow: Action = async (named, flags) => {
  const due = await named.log.runNow(filterOf(flags), { ...bulk('Made due', flags), ...EXTRA_TRY });
  answer(flags, { due }, `Made ${plural(due, 'waiting event')} due ${await where(named, due)}`);
};

export const redactOne: ActionOn = async (named, flags, id) => {
  if (await named.log.redactEvent(id, one(flags))) {
    return answer(flags, { redacted: 1, skipped: 0 }, `Redacted ${id}.`);
  }
  const event = await find(named, flags, id);
  if (event?.redacted) decline(`${id} was already redacted.`);
  else if (event) decline(`${id} is ${event.state}. Only a finished event can be redacted.`);
};

export const redactMany: Action = async (named, flags) => {
  if (!hasFilter(flags))
    throw new Error('Give either the id of one event, or a filter such as --tag.');
  const result = await named.log.redact(filterOf(flags), bulk('Redacted', flags));
  const { redacted, skipped } = result;
  const rest =
    skipped > 0
      ? ` Unfinished, and still holding their data: ${skipped}. Redact again once they have finished.`
      : '';
  const place = await where(named, redacted + skipped);
  answer(flags, result, `Redacted ${plural(redacted, 'event')} ${place}${rest}`);
};

/** Under a wrong name, a pause or a remembered id would seem to work and hold nothing back. */
async function doubtAbout(named: NamedLog): Promise<string> {
  const isEmpty = (await named.log.list({ limit: 1 })).items.length === 0;
  const others = isEmpty ? await otherNames(named) : '';
  return others && `warning: There were no events under the name ${named.name}.${others}`;
}

export const remember: ActionOn = async (named, flags, file) => {
  const { name, log } = named;
  const lines = await readLines(file);
  // Spaces or quotation marks may really be part of an id, and a wrong guess would let its event run again.
  const unsure = lines.findIndex((line) => /^\s+\S|\S\s+$|^".*"$/.test(line));
  if (unsure !== -1) {
    throw new Error(
      `Line ${unsure + 1} has spaces or quotation marks around its id. Remove them or, if they belong to the id, use log.remember().`,
    );
  }
  const ids = lines.filter((line) => line.trim() !== '');
  const doubt = await doubtAbout(named);
  const remembered = await log.remember(ids, { ...filterOf(flags), actor: flags.actor });
  const what = `${plural(remembered, 'new id')} of ${ids.length}`;
  answer(flags, { remembered }, `Remembered ${what} under the name ${name}.`);
  if (doubt) note(doubt);
};

export const pause: Action = async (named, flags) => {
  const { name, log } = named;
  const paused: PauseOptions = filterOf(flags);
  await log.pause({ ...paused, actor: flags.actor });
  const delay = 'Each process stops when it next polls the store, by default in about a second.';
  answer(flags, { paused }, `Paused ${describePause(paused)} under the name ${name}. ${delay}`);
  const doubt = await doubtAbout(named);
  if (doubt) note(doubt);
};

export const resume: Action = async (named, flags) => {
  const resumed: PauseOptions = filterOf(flags);
  const what = describePause(resumed);
  if (!(await named.log.resume({ ...resumed, actor: flags.actor }))) {
    return decline(
      `There is no pause of exactly ${what} ${await where(named, 0)} See \`events status\`.`,
    );
  }
  answer(flags, { resumed }, `Lifted the pause of ${what} under the name ${named.name}.`);
};

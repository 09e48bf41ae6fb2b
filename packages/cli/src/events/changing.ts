// The subcommands that change events, or pause them.
import type { BulkOptions, PauseOptions } from '@tmailr-webhook/core';
import { readInput, textOf } from '../io/input.js';
import { note, plural, print, printJson } from '../io/output.js';
import { describePause } from '../io/records.js';
import { type NamedLog, otherNames } from '../stores/log.js';
import { type Action, filterOf, type Flags } from './flags.js';
import { decline, find } from './reading.js';

const PROGRESS_MS = 1000;

const answer = (flags: Flags, result: object, sentence: string) =>
  flags.json ? printJson(result) : print(sentence);

/** A line on standard error for each second that a change takes. */
function progress(verb: string): BulkOptions {
  let shownAt = performance.now();
  return {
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

export const replayOne: Action = async (named, flags, id) => {
  const { tenant } = flags;
  if (await named.log.replay(id, { tenant }))
    return answer(flags, { replayed: 1 }, `Replayed ${id}.`);
  const event = await find(named, flags, id);
  if (event?.redacted) decline(`${id} was redacted, so there is nothing to run.`);
  else if (event?.state === 'done') decline(`${id} is done, and its payload was not kept.`);
  else if (event) decline(`${id} is ${event.state}. Only a dead or done event can be replayed.`);
};

export const replayDead: Action = async (named, flags) => {
  const replayed = await named.log.replayDead(filterOf(flags), progress('Replayed'));
  const what = plural(replayed, 'dead event');
  answer(flags, { replayed }, `Replayed ${what} ${await where(named, replayed)}`);
};

export const discard: Action = async (named, flags, id) => {
  if (await named.log.discard(id, { tenant: flags.tenant })) {
    return answer(flags, { discarded: 1 }, `Discarded ${id}.`);
  }
  if (await find(named, flags, id)) decline(`${id} is running. Wait for its attempt to end.`);
};

export const runNow: Action = async (named, flags) => {
  const due = await named.log.runNow(filterOf(flags), progress('Made due'));
  answer(flags, { due }, `Made ${plural(due, 'waiting event')} due ${await where(named, due)}`);
};

export const redactOne: Action = async (named, flags, id) => {
  if (await named.log.redactEvent(id, { tenant: flags.tenant })) {
    return answer(flags, { redacted: 1, skipped: 0 }, `Redacted ${id}.`);
  }
  const event = await find(named, flags, id);
  if (event?.redacted) decline(`${id} was already redacted.`);
  else if (event) decline(`${id} is ${event.state}. Only a dead or done event can be redacted.`);
};

export const redactMany: Action = async (named, flags) => {
  const result = await named.log.redact(filterOf(flags), progress('Redacted'));
  const { redacted, skipped } = result;
  const what = `${plural(redacted, 'event')}, and skipped ${skipped} unfinished,`;
  answer(flags, result, `Redacted ${what} ${await where(named, redacted + skipped)}`);
};

export const remember: Action = async ({ name, log }, flags, file) => {
  const lines = textOf(await readInput(file), file).split(/\r\n?|\n/);
  // An id may really have these, and one that is remembered wrongly would let its event run again.
  const unsure = lines.findIndex((line) => /^\s+\S|\S\s+$|^".*"$/.test(line));
  if (unsure !== -1) {
    throw new Error(
      `Line ${unsure + 1} has spaces or quotation marks around its id. Remove them or, if they belong to the id, use log.remember().`,
    );
  }
  const ids = lines.filter((line) => line.trim() !== '');
  const remembered = await log.remember(ids, filterOf(flags));
  const what = `${plural(remembered, 'new id')} of ${ids.length}`;
  answer(flags, { remembered }, `Remembered ${what} under the name ${name}.`);
};

export const pause: Action = async (named, flags) => {
  const { name, log } = named;
  const paused: PauseOptions = filterOf(flags);
  await log.pause(paused);
  answer(flags, { paused }, `Paused ${describePause(paused)} under the name ${name}.`);
  // Under a wrong name, a pause would seem to work and hold nothing back.
  const others = (await log.list({ limit: 1 })).items.length === 0 && (await otherNames(named));
  if (others) note(`warning: There are no events under the name ${name}.${others}`);
};

export const resume: Action = async (named, flags) => {
  const resumed: PauseOptions = filterOf(flags);
  const what = describePause(resumed);
  if (!(await named.log.resume(resumed))) {
    return decline(
      `There is no pause of exactly ${what} ${await where(named, 0)} See \`events status\`.`,
    );
  }
  answer(flags, { resumed }, `Lifted the pause of ${what} under the name ${named.name}.`);
};

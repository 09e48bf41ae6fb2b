// The log's public methods. Each checks what it is given, and hands the work to a neighbouring file.
import { types } from 'node:util';
import { demand, isRecord, isText, wholeNumber } from '../base/checks.js';
import { invalidOptions } from '../base/errors.js';
import type { Outcomes } from '../observe/outcomes.js';
import type { Reporter } from '../observe/reporter.js';
import type { Change, Row } from '../store/backend/index.js';
import type { Store } from '../store/contract.js';
import { readHandlerKeys } from '../store/handler-keys.js';
import { keyOf } from '../store/keys.js';
import { addPauses, liftPause, type PauseTarget, readPauses } from '../store/pauses.js';
import { lastAcceptedAt, readSweepState } from '../store/sweep-state.js';
import { type Changed, Changes, type LogSettings } from './changes.js';
import {
  demandExact,
  demandFilter,
  demandKnown,
  demandType,
  type Filter,
  FILTER_KEYS,
  narrowsBeyond,
  positionOf,
  rowFilter,
  textOf,
  timeOf,
} from './filter.js';
import { readActivity, readGroups, readRejections } from './overview.js';
import { detailOf, revisionOf, toDiscarded, toRedacted, toReplayed } from './records.js';
import { countRows, listPage, MAX_LIMIT, scanPayloads } from './search.js';
import type {
  BulkOptions,
  EventFilter,
  EventLog,
  EventOptions,
  Pause,
  PauseOptions,
  RunNowOptions,
} from './types.js';

export type * from './types.js';

const LIST_KEYS = [...FILTER_KEYS, 'text', 'limit', 'cursor', 'oldestFirst'];
const EVENT_KEYS = ['tenant', 'revision', 'actor'];
const BULK_KEYS = ['actor', 'dryRun', 'asOf', 'onProgress'];
const RUN_NOW_KEYS = [...BULK_KEYS, 'countsAsAttempt'];
const PAUSE_KEYS = ['type', 'tenant', 'by', 'actor'];
const MAX_ACTOR_LENGTH = 200;

/** An event or a record may be passed whole, to give its tenant. */
const isEvent = (options: unknown, id: string) => (options as { id?: unknown } | null)?.id === id;

function checkValues(options: BulkOptions & RunNowOptions): void {
  const { actor, asOf, onProgress } = options;
  const isName = actor === undefined || (isText(actor) && actor.length <= MAX_ACTOR_LENGTH);
  demand(isName, 'actor', `a string of 1 to ${MAX_ACTOR_LENGTH} characters`);
  for (const name of ['dryRun', 'countsAsAttempt'] as const) {
    demand([undefined, true, false].includes(options[name]), name, 'true or false');
  }
  timeOf('asOf', asOf);
  demand(onProgress === undefined || typeof onProgress === 'function', 'onProgress', 'a function');
}

/** A change to many events takes a filter and then options, which are easily written as one object. */
function refuseOptionsIn(method: string, filter: unknown, options = BULK_KEYS): void {
  const name = options.find((key) => isRecord(filter) && key in filter);
  if (name === undefined) return;
  throw invalidOptions(
    `\`${name}\` is no part of a filter. Give it in the second argument: \`${method}(filter, { ${name} })\`.`,
  );
}

function pauseTarget(options: PauseOptions): PauseTarget {
  const { type, tenant, by } = options;
  checkValues(options);
  demand(by === undefined || by === 'tenant' || by === 'hold', 'by', "'tenant' or 'hold'");
  return { type: textOf('type', type), tenant: textOf('tenant', tenant), by };
}

/**
 * @internal `store` throws if there is no built-in one, so it is asked for at each call. `reporter` is told
 * of each change, and writes its counters before they are read, so that a process sees its own outcomes.
 */
export function createEventLog(
  settings: LogSettings,
  store: () => Store,
  changed: Changed = () => undefined,
  reporter?: Pick<Reporter, 'flushFor' | 'report'>,
): EventLog {
  const { name, scope, retentionMs, scheme } = settings;
  const changes = new Changes(settings, store, changed);

  function matching(filter: EventFilter): Filter {
    demandType(filter.type, scheme);
    return rowFilter(filter);
  }

  async function find(id: string, tenant: string | undefined, withContent: boolean) {
    demand(typeof id === 'string', 'id', 'a string');
    const key = keyOf(name, textOf('tenant', tenant), id);
    return (await store().records.find(scope, [key], withContent))[0];
  }

  function reportChange(action: string, count: number, about: Partial<Outcomes['change']>): void {
    const given = Object.entries(about).filter(([, value]) => value !== undefined);
    if (count > 0) reporter?.report('change', { action, count, ...Object.fromEntries(given) });
  }

  /** Makes a method that changes one event, and says whether it did. */
  function changeOne<Options extends EventOptions>(
    method: string,
    change: (row: Row, options: Options) => Promise<boolean>,
    known = EVENT_KEYS,
  ) {
    return async (id: string, options = {} as Options): Promise<boolean> => {
      if (!isEvent(options, id)) demandKnown(method, options, known);
      checkValues(options);
      const { tenant, actor } = options;
      const revision = textOf('revision', options.revision);
      const row = await find(id, tenant, false);
      if (!row || (revision !== undefined && revision !== revisionOf(row))) return false;
      const applied = await change(row, options);
      reportChange(method, Number(applied), { actor, id, tenant });
      return applied;
    };
  }

  const applyOne = async (row: Row, change: Change | undefined) =>
    (await changes.apply([row], () => change)).applied > 0;

  /** Runs a change to many events. One that fails midway still reports those that it changed. */
  async function changeAll<Options extends BulkOptions, Result>(
    method: string,
    filter: EventFilter,
    options: Options,
    change: (filter: Filter, options: Options) => Promise<Result>,
    known = BULK_KEYS,
  ): Promise<Result> {
    demandKnown(method, options, known);
    checkValues(options);
    let count = 0;
    function onProgress(changed: number): void {
      count = changed;
      options.onProgress?.(changed);
    }
    try {
      return await change(matching(filter), { ...options, onProgress });
    } finally {
      if (!options.dryRun) reportChange(method, count, { actor: options.actor, filter });
    }
  }

  return {
    async list(options = {}) {
      demandFilter('list', options, LIST_KEYS);
      const { limit = 50, cursor, oldestFirst } = options;
      const text = textOf('text', options.text);
      const query = {
        ...matching(options),
        limit: wholeNumber('limit', limit, 1, MAX_LIMIT),
        after: positionOf(cursor),
        oldestFirst,
      };
      if (text === undefined) return listPage(store().records, scope, query);
      return scanPayloads(store().records, scope, query, text);
    },

    async counts(filter = {}) {
      demandFilter('counts', filter, FILTER_KEYS);
      return countRows(store().records, scope, matching(filter));
    },

    async get(id, options = {}) {
      if (!isEvent(options, id)) demandKnown('get', options, ['tenant']);
      const row = await find(id, options.tenant, true);
      return row && detailOf(row);
    },

    async groups(options) {
      demandFilter('groups', options, ['by', 'tenant', 'limit']);
      const { by, tenant, limit = 20 } = options;
      demand(['type', 'tenant', 'error'].includes(by), 'by', "'type', 'tenant' or 'error'");
      return readGroups(store().records, scope, {
        by,
        tenant: rowFilter({ tenant }).tenant,
        limit: wholeNumber('limit', limit, 1, MAX_LIMIT),
      });
    },

    async activity(options = {}) {
      demandFilter('activity', options, ['since', 'until', 'tenant']);
      const range = {
        since: timeOf('since', options.since),
        until: timeOf('until', options.until),
        tenant: textOf('tenant', options.tenant),
      };
      await reporter?.flushFor(range.tenant);
      return readActivity(store().counters, scope, range);
    },

    async rejections(options = {}) {
      demandFilter('rejections', options, ['since']);
      await reporter?.flushFor();
      return readRejections(store(), scope, timeOf('since', options.since));
    },

    async handlers() {
      const keys = await readHandlerKeys(store().values, scope);
      return keys.map(({ key, seenAt }) => ({ key, seenAt: new Date(seenAt) }));
    },

    async catchUpStatus() {
      const acceptedAt = await lastAcceptedAt(store().records, scope);
      const { last, error, cursor = 0 } = (await readSweepState(store().values, scope)) ?? {};
      return {
        ...(acceptedAt !== undefined && { lastAcceptedAt: new Date(acceptedAt) }),
        ...(last && { sweep: { ...last, at: new Date(last.at), until: new Date(cursor), error } }),
      };
    },

    replay: changeOne('replay', (row, { actor }) => applyOne(row, toReplayed(row, actor))),
    discard: changeOne('discard', (row) => applyOne(row, toDiscarded(row, retentionMs))),
    redactEvent: changeOne('redactEvent', async (row) => {
      const applied = await applyOne(row, toRedacted(row, retentionMs));
      await changes.scrub();
      return applied;
    }),
    runEventNow: changeOne<EventOptions & RunNowOptions>(
      'runEventNow',
      (row, options) => changes.runOneNow(row, options),
      [...EVENT_KEYS, 'countsAsAttempt'],
    ),

    async replayAll(filter, options = {}) {
      refuseOptionsIn('replayAll', filter);
      demandFilter('replayAll', filter, FILTER_KEYS);
      const isFinished = ['dead', 'done', 'ignored'].includes(filter.state);
      demand(isFinished, 'state', "'dead', 'done' or 'ignored' in `replayAll`");
      return changeAll('replayAll', filter, options, changes.replayAll.bind(changes));
    },

    async replayDead(filter = {}, options = {}) {
      refuseOptionsIn('replayDead', filter);
      demandFilter('replayDead', filter, FILTER_KEYS);
      if ((rowFilter(filter).state ?? 'dead') !== 'dead') return 0;
      return changeAll(
        'replayDead',
        { ...filter, state: 'dead' },
        options,
        changes.replayAll.bind(changes),
      );
    },

    async discardAll(filter, options = {}) {
      refuseOptionsIn('discardAll', filter);
      demandExact('discardAll', filter, FILTER_KEYS);
      const isAtRest = ['dead', 'done', 'ignored', 'pending'].includes(filter.state);
      demand(isAtRest, 'state', "'dead', 'done', 'ignored' or 'pending' in `discardAll`");
      return changeAll('discardAll', filter, options, changes.discardAll.bind(changes));
    },

    async runNow(filter = {}, options = {}) {
      refuseOptionsIn('runNow', filter, RUN_NOW_KEYS);
      demandExact('runNow', filter, FILTER_KEYS);
      return changeAll('runNow', filter, options, changes.runNow.bind(changes), RUN_NOW_KEYS);
    },

    async redact(filter, options = {}) {
      refuseOptionsIn('redact', filter);
      demandExact('redact', filter, FILTER_KEYS);
      demand(
        narrowsBeyond(rowFilter(filter)),
        'redact',
        "given a filter, such as { tag: 'cus_1' }",
      );
      return changeAll('redact', filter, options, changes.redact.bind(changes));
    },

    async remember(ids, options = {}) {
      demandExact('remember', options, ['tenant', 'actor']);
      checkValues(options);
      const isList = Array.isArray(ids) && Array.from<unknown>(ids).every(isText);
      demand(isList, 'ids', 'a list of non-blank strings');
      const count = await changes.remember(
        [...new Set<string>(ids)],
        textOf('tenant', options.tenant),
      );
      reportChange('remember', count, options);
      return count;
    },

    async pause(options) {
      demandExact('pause', options, PAUSE_KEYS);
      demandType(options.type, scheme);
      const { actor, ...filter } = options;
      const target = pauseTarget(options);
      await addPauses(store().values, scope, [{ target }]);
      changed(undefined, target);
      reportChange('pause', 1, { actor, filter });
    },

    async resume(options) {
      // What `paused` gives can be passed as it is.
      const listed = types.isDate((options as Partial<Pause> | undefined)?.since);
      demandExact('resume', options, listed ? [...PAUSE_KEYS, 'since', 'until'] : PAUSE_KEYS);
      // A process that does not know the scheme can pause a `type.action`, and any must be able to lift that.
      demandType(options.type, undefined);
      const { actor, ...filter } = options;
      const lifted = await liftPause(store().values, scope, pauseTarget(options));
      changed();
      reportChange('resume', Number(lifted), { actor, filter });
      return lifted;
    },

    async paused() {
      const { pauses } = await readPauses(store().values, scope);
      return pauses
        .sort((a, b) => a.at - b.at)
        .map(({ at, until, ...target }) => ({
          ...target,
          since: new Date(at),
          ...(until !== undefined && { until: new Date(until) }),
        }));
    },
  };
}

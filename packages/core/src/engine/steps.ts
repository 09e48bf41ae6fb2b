// Steps let a retry skip the work that an earlier attempt finished. Each result goes in the event's
// history, which is written whole under the lease. So the number and size of steps have a limit.
import { invalidOptions, PermanentError, WebhookError } from '../base/errors.js';
import type { Step } from '../base/handlers.js';
import type { Reporter } from '../observe/reporter.js';
import { isText } from '../base/checks.js';
import { oneAtATime } from '../base/time.js';
import { type HistoryEntry, isLiveStep } from '../store/history.js';
import { parseValue } from '../store/values.js';
import type { OwnLease } from './leases.js';

const MAX_RESULT_BYTES = 64 * 1024;
const MAX_NAME_LENGTH = 200;
const MAX_STEPS = 250;
const MAX_TOTAL_BYTES = 1024 * 1024;

const TOO_MANY = `An event can have ${MAX_STEPS} steps, with 1 MiB of results in all. Do more in each step, and return ids rather than data.`;

const STEP_TOO_LATE =
  'A step came after `transaction` or `markDone`, which finish the event, so it did not run. Put it before them.';

/** @internal What steps need of their attempt. */
export interface StepHost {
  lease: Pick<OwnLease, 'isMarked' | 'isOver' | 'openSteps'>;
  reporter: Pick<Reporter, 'errorOnce'>;
  history: HistoryEntry[];
  /** Stores `history` under the lease. False if it could not. */
  save(): Promise<boolean>;
}

/** As JSON, or why it cannot be stored. */
function jsonOf(result: unknown): { json?: string; problem?: string } {
  try {
    const json = JSON.stringify(result) as string | undefined;
    return Buffer.byteLength(json ?? '') > MAX_RESULT_BYTES ? { problem: 'over 64 KiB' } : { json };
  } catch {
    return { problem: 'not a value that JSON can hold' };
  }
}

/** @internal The `step` of one attempt. */
export function createStep(host: StepHost): Step {
  const { lease, reporter, history } = host;
  const used = new Set<string>();
  /** Each write holds the whole history, so they must land in order. */
  const save = oneAtATime(() => host.save());

  async function step(name: string, work: () => unknown): Promise<unknown> {
    if (!isText(name) || name.length > MAX_NAME_LENGTH || typeof work !== 'function') {
      throw new PermanentError(
        `Call step(name, fn), with a name of 1 to ${MAX_NAME_LENGTH} characters.`,
      );
    }
    if (lease.isMarked) {
      reporter.errorOnce(STEP_TOO_LATE);
      throw invalidOptions(STEP_TOO_LATE);
    }
    if (used.has(name)) throw new PermanentError(`Two steps are named ${JSON.stringify(name)}.`);
    used.add(name);
    const recorded = history.filter(isLiveStep);
    const earlier = recorded.find((entry) => entry.name === name);
    // A copy, so that what the handler does with it does not reach the store.
    if (earlier) return parseValue(JSON.stringify(earlier.result));
    if (lease.isOver) throw unrecorded(name);
    // Before the work, so that no step runs and then cannot be recorded.
    const isFull = Buffer.byteLength(JSON.stringify(recorded)) > MAX_TOTAL_BYTES;
    if (isFull || recorded.length + lease.openSteps >= MAX_STEPS)
      throw new PermanentError(TOO_MANY);

    let result: unknown;
    lease.openSteps++;
    try {
      result = await work();
    } finally {
      lease.openSteps--;
    }

    const { json, problem } = jsonOf(result);
    history.push({ kind: 'step', at: new Date().toISOString(), name, result: parseValue(json) });
    if (!(await save())) throw unrecorded(name);
    // The step is recorded all the same, with no result, so that a replay does not repeat its work.
    if (problem)
      throw new PermanentError(`The result of step ${JSON.stringify(name)} is ${problem}.`);
    return parseValue(json);
  }
  return step as Step;
}

const unrecorded = (name: string): Error =>
  new WebhookError(
    'lease_lost',
    `The attempt ended before step ${JSON.stringify(name)} was recorded.`,
  );

// The pages that ask before a change is made.
import type { EventRecord } from '@tmailr-webhook/core';
import type { Address, BulkChange, EventChange } from '../address.js';
import { backFrom } from '../changes.js';
import { reachOf } from '../bulk.js';
import { NO_WORKER } from '../reply.js';
import type { Changed } from '../tenants-log.js';
import { tenantsShown, type Visit } from '../visit.js';
import { badge, code, facts, counted, number, utc } from './format.js';
import { type Content, type Html, html } from './html.js';
import { button, layout, postButton, tenantList, tenantName } from './layout.js';

interface Question {
  title: string;
  effect: string;
  /** The label of the button that goes ahead. Absent if there is nothing for it to do. */
  go?: string;
  final?: boolean;
}

const REDACTION =
  'This erases payload, headers, tags, step results, responses and error text, and cannot be undone. Ids are kept, so a copy is still a duplicate.';
const NEEDS_HANDLER = 'Deploy a handler for the type first, or there is nothing to run.';

function ask(question: Question, visit: Visit, subject: Html, back: Address, to: Address): Html {
  const { title, effect, go, final } = question;
  return layout(
    title,
    visit,
    html`<div class="card dialog">
      <h1>${title}</h1>
      <p>${effect}</p>
      ${subject}
      <div class="actions">
        ${button(go ? 'Cancel' : 'Back', back)}
        ${go && postButton(go, to, final ? 'primary danger' : 'primary')}
      </div>
    </div>`,
  );
}

const afterDiscard = ({ source }: Visit): string =>
  source.sends
    ? 'What is discarded is not sent again.'
    : 'A discarded id is forgotten, so if it is delivered again it will be handled as new.';

type Asked = Exclude<EventChange, 'retry'>;

export function confirmChange(visit: Visit, event: EventRecord, change: Asked): Html {
  const { words } = visit.source;
  const { state, superseded, tenant } = event;
  const warning = state === 'done' && !superseded ? ', although it has already succeeded' : '';
  const effect =
    state === 'ignored' ? `It has never run. ${NEEDS_HANDLER}` : `${words.replay}${warning}.`;
  const title = `Replay this ${words.one}?`;
  const replay = visit.hasWorkers ? { title, effect, go: 'Replay' } : { title, effect: NO_WORKER };
  const questions: Record<Asked, Question> = {
    replay,
    rerun: replay,
    discard: {
      title: `Discard this ${words.one}?`,
      effect: `This deletes it and its payload, and cannot be undone. ${afterDiscard(visit)}`,
      go: 'Discard',
      final: true,
    },
    redact: { title: `Redact this ${words.one}?`, effect: REDACTION, go: 'Redact', final: true },
  };
  const subject = facts([
    ['Id', code(event.id)],
    ['Type', code(event.type)],
    [words.tenant, tenant !== undefined && code(tenantName(visit, tenant))],
    ['State', badge(event)],
  ]);
  const back = backFrom(visit);
  const to = { ...back, change, revision: event.revision };
  return ask(questions[change], visit, subject, back, to);
}

function scopeOf(visit: Visit, type: string | undefined): [string, Content][] {
  const { source, log } = visit;
  return [
    ['Source', source.name],
    ['Type', code(type) || 'Any'],
    [
      source.words.tenant,
      log.tenants ? html`<code>${tenantList(visit, log.tenants)}</code>` : 'Any',
    ],
  ];
}

/** What a dry run gave, when it was made, and an example of the error that was chosen. */
type DryRun = Changed & { asOf?: Date; error?: string };

function questionAbout(
  visit: Visit,
  change: BulkChange,
  count: number,
): Question & { label: string } {
  const { words } = visit.source;
  const { state, type, error, since, until } = reachOf(visit, change);
  const isPart = [state, type, error, since, until].some((it) => it !== undefined);
  const these = counted(count, { one: `${state} ${words.one}`, many: `${state} ${words.many}` });
  const replay = (effect: string) => ({
    title: `Replay ${these}?`,
    effect: `${effect} Those without a payload are left out.`,
    label: 'To replay',
    go: 'Replay all',
  });
  const conflicts =
    visit.source.sends || error
      ? ''
      : ' A conflict is replayed from its own page, or by its error.';
  const questions: Record<BulkChange, Question & { label: string }> = {
    'replay-dead': replay(
      `Each gets a fresh set of attempts, oldest first. If the cause is not fixed, they will fail again.${conflicts}`,
    ),
    'replay-all':
      state === 'done'
        ? {
            ...replay('They have already succeeded, and whatever they did will happen again.'),
            final: true,
          }
        : replay(`They have never run. ${NEEDS_HANDLER}`),
    'discard-all': {
      title: `Discard ${these}?`,
      effect: `This deletes them and their payloads, and cannot be undone. ${afterDiscard(visit)}`,
      label: 'To discard',
      go: 'Discard all',
      final: true,
    },
    'run-now': {
      title: 'Retry now?',
      effect: 'Each waiting retry is tried at once, unless it is paused.',
      label: 'Waiting for their time',
      go: 'Retry now',
    },
    'redact-all': {
      title: `Redact ${counted(count, words)}?`,
      effect: `${REDACTION} Pending and running ${words.many} are skipped, and keep their data${isPart ? ', as do those outside the filters below' : ''}.`,
      label: 'To redact',
      go: 'Redact all',
      final: true,
    },
  };
  return questions[change];
}

export function confirmMany(visit: Visit, change: BulkChange, dryRun: DryRun): Html {
  const { filter, pauses } = visit;
  const { changed, skipped, asOf, error } = dryRun;
  const { state, since, until } = reachOf(visit, change);
  const question = questionAbout(visit, change, changed);
  const subject = facts([
    ...scopeOf(visit, filter.type),
    ['Tag', code(filter.tag)],
    ['State', state],
    ['Errors like', filter.error && (code(error) || 'The one that you chose')],
    ['From', since && utc(since)],
    ['Before', until && utc(until)],
    [question.label, number(changed)],
    ['Unfinished', skipped > 0 && number(skipped)],
  ]);
  const endsHold = change === 'run-now' && pauses.some(({ by }) => by === 'hold');
  const go = changed > 0 || endsHold ? question.go : undefined;
  const to = { ...filter, change, shown: tenantsShown(visit), asOf: asOf && String(+asOf) };
  return ask({ ...question, go }, visit, subject, backFrom(visit), to);
}

/** `isKnown` says whether the log has an event of the type, since a pause of a misspelt one holds nothing. */
export function confirmPause(visit: Visit, type: string | undefined, isKnown: boolean): Html {
  const { here, source } = visit;
  const { one, many } = source.words;
  const doubt = isKnown ? '' : ` No ${one} in the log has this type, so check its spelling.`;
  const question = {
    title: `Pause these ${many}?`,
    effect: `Each process stops starting attempts when it next polls the store, until you resume. New ${many} are still stored, and wait.${doubt}`,
    go: 'Pause',
  };
  const to = { ...here, change: 'pause', shown: tenantsShown(visit) } as const;
  return ask(question, visit, facts(scopeOf(visit, type)), backFrom(visit), to);
}

import type { Attempt, EventRecord } from '@tmailr-webhook/core';
import { isPaused } from '../pauses.js';
import type { Visit } from '../visit.js';
import { capital, card, cut, duration, lines, moment, note, SHORT } from './format.js';
import { type Content, type Html, html } from './html.js';

interface Entry {
  at: Date;
  tone: string;
  title: Content;
  figures?: string;
  body?: Content;
}

const ORIGINS = {
  fetched: {
    title: 'Fetched',
    figures: 'A sweep found it at the provider before any request brought it',
  },
  ingested: { title: 'Ingested', figures: 'The app stored it, with no request' },
};

function attemptEntry(made: Attempt): Entry {
  const { attempt, at, error, errorClass, stack, code, durationMs, status, response } = made;
  const failed = error !== undefined;
  const figures = [
    status !== undefined && `HTTP ${status}`,
    errorClass,
    code,
    durationMs !== undefined && duration(durationMs),
  ];
  return {
    // An attempt is shown when it ended, which is after its steps.
    at: new Date(+at + (durationMs ?? 0)),
    tone: failed ? 'dead' : 'done',
    title: attempt === 0 ? 'Not run' : `Attempt ${attempt} ${failed ? 'failed' : 'succeeded'}`,
    figures: figures.filter(Boolean).join(' · '),
    body: [
      error && html`<pre class="quote dead">${lines(error)}</pre>`,
      stack &&
        html`<details>
          <summary>Stack</summary>
          <pre class="quote">${lines(stack)}</pre>
        </details>`,
      response && [note('Response'), html`<pre class="quote">${lines(response)}</pre>`],
    ],
  };
}

const stepEntry = ({ name, at, result }: EventRecord['steps'][number]): Entry => ({
  at,
  tone: 'done',
  title: html`Step <code>${cut(name, SHORT)}</code> finished`,
  body: result !== undefined && html`<pre class="quote">${lines(JSON.stringify(result))}</pre>`,
});

/** Where it stands now, which comes after all else whatever the clocks say. */
function standing(visit: Visit, event: EventRecord): Omit<Entry, 'at'> {
  const { state, attempts, superseded, replays } = event;
  const run = replays.length > 0 ? ' after the replay' : '';
  const paused = isPaused(visit, event) ? 'It is paused' : '';
  const figures = {
    pending: visit.hasWorkers ? paused : 'It waits for a worker',
    running: `Attempt ${attempts}${run}`,
    ignored: 'No handler took its type',
    done: attempts > 0 ? `On attempt ${attempts}${run}` : '',
    dead: 'No further attempt will be made',
  }[state];
  if (superseded)
    return { tone: 'superseded', title: 'Skipped', figures: 'A newer one has its key' };
  const title = state === 'pending' ? 'Waiting' : capital(state);
  return { tone: state, title, figures };
}

const item = ({ at, tone, title, figures, body }: Omit<Entry, 'at'> & { at?: Date }): Html =>
  html`<li>
    <div class="spread">
      <p class="key ${tone}"><strong>${title}</strong> <span class="muted">${figures}</span></p>
      ${at && note(moment(at))}
    </div>
    ${body}
  </li>`;

/** All that happened to an event: its arrival, attempts, steps, replays and finish. */
export function timeline(visit: Visit, event: EventRecord): Html {
  const { receivedAt, finishedAt, history, steps, replays, origin } = event;
  // Within one millisecond, a replay starts a run and a step comes before its attempt ends.
  const between = [
    ...replays.map(({ at, actor }): Entry => ({
      at,
      tone: 'running',
      title: 'Replay asked for',
      figures: actor && `by ${cut(actor, SHORT)}`,
    })),
    ...steps.map(stepEntry),
    ...history.map(attemptEntry),
  ].sort((a, b) => +a.at - +b.at);
  const entries = [
    {
      at: receivedAt,
      tone: 'running',
      ...(origin ? ORIGINS[origin] : { title: visit.source.words.arrived }),
    },
    ...between,
    { ...standing(visit, event), at: finishedAt },
  ];
  return card(
    'Timeline',
    note('Newest first'),
    html`<ol class="timeline" reversed>
      ${entries.reverse().map(item)}
    </ol>`,
  );
}

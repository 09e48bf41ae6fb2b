import type { EventDetail, EventRecord } from '@tmailr-webhook/core';
import { fitsAddress, link, referenceTo } from '../address.js';
import { canRedact, canRetry } from '../bulk.js';
import { canPause, isPaused, pausesOver } from '../pauses.js';
import { NO_WORKER } from '../reply.js';
import { may, type Visit } from '../visit.js';
import {
  badge,
  capital,
  card,
  cut,
  empty,
  facts,
  LONG,
  moment,
  note,
  number,
  SHORT,
  span,
} from './format.js';
import { type Content, type Html, html } from './html.js';
import { backLink, button, layout, postButton, tenantName } from './layout.js';
import { formatPayload, formatSent } from './payload.js';
import { timeline } from './timeline.js';

export function eventPage(visit: Visit, event: EventDetail): Html {
  const title = cut(event.id, SHORT);
  return layout(
    title,
    visit,
    html`${backLink(capital(visit.source.words.many), visit.filter)}
      <div class="title">
        <div class="name">
          <h1><code>${title}</code></h1>
          ${badge(event)}
        </div>
        <div class="actions">${actions(visit, event)}</div>
      </div>
      ${explanation(visit, event)}
      <div class="columns loose">
        <div class="stack">${timeline(visit, event)} ${payload(visit, event)}</div>
        <div class="stack">${details(visit, event)} ${headers(event)}</div>
      </div>`,
  );
}

function actions(visit: Visit, event: EventRecord): Content {
  const { type, state, replayable, revision } = event;
  const { hasWorkers, here } = visit;
  const replay =
    state === 'dead'
      ? postButton('Replay', { ...here, change: 'replay', revision })
      : button('Replay', { ...here, change: 'rerun' });
  return [
    button('Refresh', here),
    type.trim() !== '' &&
      canPause(visit, type) &&
      button('Pause this type', { ...here, change: 'pause' }),
    canRedact(event) &&
      may(visit, 'redact') &&
      button('Redact', { ...here, change: 'redact' }, 'danger'),
    state !== 'running' &&
      may(visit, 'discard') &&
      button('Discard', { ...here, change: 'discard' }, 'danger'),
    canRetry(visit, event) &&
      may(visit, 'retry') &&
      postButton('Retry now', { ...here, change: 'retry', revision }),
    replayable && hasWorkers && may(visit, 'replay') && replay,
  ];
}

/** Why an event that was answered with a 200 has not run, or cannot run again. */
function explanation({ source, viewer, hasWorkers }: Visit, event: EventRecord): Content {
  const { id, tenant, state, conflict, replayable } = event;
  const firstId = id.slice(0, id.lastIndexOf(':'));
  const first = link({ source: source.name, event: referenceTo({ id: firstId, tenant }) });
  const sentences = [
    conflict &&
      state === 'dead' && [
        html`This is a conflict. It came with the id of <a href="${first}">an earlier event</a>, but
          with other content, so it was answered as a duplicate and kept without running. Replay it
          if it is a new event, and discard it if it is a copy. `,
        !viewer.tenants && html`If this provider's ids are not unique, set <code>eventId</code>. `,
      ],
    state === 'ignored' &&
      'No handler took this type when the event came, so it was kept without running. Adding a handler does not run it, but a replay then does. ',
    replayable && !hasWorkers && NO_WORKER,
  ].filter(Boolean);
  return sentences.length > 0 && html`<p class="card explanation">${sentences}</p>`;
}

function nextAttempt(visit: Visit, event: EventRecord): Content {
  if (isPaused(visit, event)) return 'Not until its pause is lifted';
  if (!event.dueAt) return 'After the earlier ones with its order key';
  const ends = pausesOver(visit, event).map(({ until }) => +(until ?? 0));
  const at = Math.max(+event.dueAt, ...ends);
  return at > Date.now()
    ? moment(new Date(at))
    : `As soon as a worker takes it. Due for ${span(Date.now() - at)}`;
}

function details(visit: Visit, event: EventDetail): Html {
  const { source } = visit;
  const { words } = source;
  const { id, type, tenant, tags, state, attempts, replays, signedAt, finishedAt } = event;
  const tagged = (tag: string) =>
    fitsAddress(tag)
      ? html`<a href="${link({ source: source.name, tag })}">${tag}</a> `
      : html`<span>${cut(tag, SHORT)}</span> `;
  return card(
    'Details',
    undefined,
    facts([
      ['Id', id.length > SHORT && html`<code>${cut(id, LONG)}</code>`],
      ['Type', cut(type, LONG) || 'None given'],
      [
        words.tenant,
        tenant && [visit.names.has(tenant) && `${tenantName(visit, tenant)} · `, cut(tenant, LONG)],
      ],
      ['Tags', tags.length > 0 && html`<span class="actions">${tags.map(tagged)}</span>`],
      [words.arrived, moment(event.receivedAt)],
      ['Signed', signedAt && moment(signedAt)],
      ['Finished', finishedAt && moment(finishedAt)],
      [replays.length > 0 ? 'Attempts since the replay' : 'Attempts', attempts],
      ['Replays', replays.length > 0 && replays.length],
      ['Next attempt', state === 'pending' && nextAttempt(visit, event)],
    ]),
  );
}

function payload({ here, source, viewer }: Visit, event: EventDetail): Html {
  const { rawBody, payload: value, redacted } = event;
  if (redacted)
    return card('Payload', undefined, empty('Redacted', 'Only its id and outcome remain.'));
  if (event.encrypted) {
    const fix = !viewer.tenants && html`Add it to the store's <code>encryptionKey</code>.`;
    return card('Payload', undefined, empty('Encrypted', html`This server lacks its key. ${fix}`));
  }
  if (!rawBody) {
    const why = viewer.tenants
      ? 'Only its record remains, without the payload.'
      : html`A payload goes with <code>keepPayloads: false</code>, or when newer ones fill
          <code>maxKeptBytes</code>.`;
    return card('Payload', undefined, empty('Not kept', why));
  }
  const { content, complete } = source.sends ? formatSent(rawBody) : formatPayload(rawBody, value);
  const file = link({ ...here, file: 'body' });
  return card(
    'Payload',
    note(html`<a href="${file}">Download the body</a> · ${number(rawBody.length)} bytes`),
    [
      html`<pre class="payload" tabindex="0" role="group" aria-label="Formatted payload">
${content}</pre>`,
      !complete &&
        html`<footer>${note('Only the start is shown. The download has every byte.')}</footer>`,
    ],
  );
}

function headers({ headers = {} }: EventDetail): Content {
  const pairs = Object.entries(headers).map(([name, value]): [string, Content] => [
    cut(name, SHORT),
    html`<code>${cut(value, LONG)}</code>`,
  ]);
  return (
    pairs.length > 0 && card('Headers', note('Without signatures or credentials'), facts(pairs))
  );
}

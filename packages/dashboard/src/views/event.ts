import type { Attempt, EventDetail } from '@tmailr-webhook/core';
import { link } from '../address.js';
import type { Visit } from '../visit.js';
import {
  badge,
  capital,
  card,
  cut,
  duration,
  empty,
  facts,
  lines,
  LONG,
  moment,
  note,
  number,
  SHORT,
} from './format.js';
import { type Content, type Html, html } from './html.js';
import { button, layout, postButton } from './layout.js';
import { formatPayload } from './payload.js';

export function eventPage(visit: Visit, event: EventDetail): Html {
  const { filter, source, address } = visit;
  const here = { ...filter, event: address.event };
  const replay =
    event.state === 'dead'
      ? postButton('Replay', { ...here, change: 'replay' })
      : button('Replay', { ...here, change: 'rerun' });
  const title = cut(event.id, SHORT);
  return layout(
    title,
    visit,
    html`<a class="back quiet" href="${link(filter)}"
        ><span aria-hidden="true">←</span> ${capital(source.words.many)}</a
      >
      <div class="title">
        <div class="name">
          <h1><code>${title}</code></h1>
          ${badge(event.state)}
        </div>
        <div class="actions">
          ${button('Refresh', here)}
          ${event.state !== 'running' && button('Discard', { ...here, change: 'discard' }, 'danger')}
          ${event.replayable && replay}
        </div>
      </div>
      <div class="columns loose">
        <div class="stack">${attempts(visit, event)} ${payload(visit, event)}</div>
        <div class="stack">${details(visit, event)} ${headers(event)}</div>
      </div>`,
  );
}

function details({ source: { words } }: Visit, event: EventDetail): Html {
  const { id, type, tenant, state, dueAt, signedAt } = event;
  const next = dueAt ? moment(dueAt) : 'After the earlier ones with its ordering key';
  return card(
    'Details',
    undefined,
    facts([
      ['Id', id.length > SHORT && html`<code>${cut(id, LONG)}</code>`],
      ['Type', cut(type, LONG) || 'None given'],
      [words.tenant, tenant && cut(tenant, LONG)],
      [words.arrived, moment(event.receivedAt)],
      ['Signed', signedAt && moment(signedAt)],
      ['Attempts', event.attempts],
      ['Next attempt', state === 'pending' && next],
    ]),
  );
}

function attemptItem({ attempt, at, error, code, durationMs, status, response }: Attempt): Html {
  const failed = error !== undefined;
  const figures = [
    status !== undefined && `HTTP ${status}`,
    code,
    durationMs !== undefined && duration(durationMs),
  ].filter(Boolean);
  return html`<li>
    <div class="spread">
      <p class="key ${failed ? 'dead' : 'done'}">
        <strong>Attempt ${attempt} ${failed ? 'failed' : 'succeeded'}</strong>
        <span class="muted">${figures.join(' · ')}</span>
      </p>
      ${note(moment(at))}
    </div>
    ${error && html`<pre class="quote dead">${lines(error)}</pre>`}
    ${response && [note('Response'), html`<pre class="quote">${lines(response)}</pre>`]}
  </li>`;
}

function attempts({ source }: Visit, { history, state }: EventDetail): Html {
  const title = source.sends ? 'Delivery attempts' : 'Failed attempts';
  if (history.length === 0) {
    const none =
      state === 'done' ? 'None. It succeeded without a recorded failure.' : 'None so far.';
    return card(title, undefined, html`<p class="muted inset">${none}</p>`);
  }
  const items = history.toReversed().map(attemptItem);
  return card(
    title,
    note('Newest first'),
    html`<ol class="attempts" reversed>
      ${items}
    </ol>`,
  );
}

function payload({ filter, address }: Visit, { rawBody, payload: value }: EventDetail): Html {
  if (!rawBody) {
    const why = html`A payload is dropped once it is done, unless <code>keepPayloads</code> is on.`;
    return card('Payload', undefined, empty('Not kept', why));
  }
  const { content, complete } = formatPayload(rawBody, value);
  const file = link({ ...filter, event: address.event, file: 'body' });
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
    pairs.length > 0 &&
    card('Headers', note('Without signature, authorization or cookie'), facts(pairs))
  );
}

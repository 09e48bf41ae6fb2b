import type { Counts, EventRecord } from '@tmailr-webhook/core';
import type { Address, Change } from '../address.js';
import type { Visit } from '../visit.js';
import { badge, cut, facts, number, SHORT } from './format.js';
import { type Content, type Html, html } from './html.js';
import { button, layout, postButton } from './layout.js';

const code = (text?: string): Content => !!text && html`<code>${cut(text, SHORT)}</code>`;

function ask(visit: Visit, question: string, details: Content, back: Address, go: Html): Html {
  return layout(
    question,
    visit,
    html`<div class="card dialog">
      <h1>${question}</h1>
      ${details}
      <div class="actions">${button('Cancel', back)} ${go}</div>
    </div>`,
  );
}

export function confirmChange(visit: Visit, event: EventRecord, change: Change): Html {
  const { words, sends } = visit.source;
  const back = { ...visit.filter, event: visit.address.event };
  const subject = facts([
    ['Id', code(event.id)],
    ['Type', code(event.type)],
    [words.tenant, code(event.tenant)],
    ['State', badge(event.state)],
  ]);
  if (change === 'discard') {
    const effect = sends
      ? 'It will not be sent again.'
      : 'Its id is forgotten, so if it is delivered again it will be handled as new.';
    const details = html`<p>This deletes it and its payload, and cannot be undone. ${effect}</p>
      ${subject}`;
    const go = postButton('Discard', { ...back, change }, 'primary danger');
    return ask(visit, `Discard this ${words.one}?`, details, back, go);
  }
  const warning = event.state === 'done' && ', although it has already succeeded';
  const details = html`<p>${words.replay}${warning}.</p>
    ${subject}`;
  const go = postButton('Replay', { ...back, change });
  return ask(visit, `Replay this ${words.one}?`, details, back, go);
}

export function confirmReplayDead(visit: Visit, { dead }: Counts): Html {
  const { filter, source, tenant } = visit;
  const details = html`<p>
      Each gets a fresh set of attempts, oldest first. If the cause is not fixed, they will fail
      again.
    </p>
    ${facts([
      ['Source', source.name],
      ['Type', code(filter.type) || 'Any'],
      [source.words.tenant, code(tenant) || 'Any'],
      ['Dead now', filter.type === undefined && number(dead)],
    ])}`;
  const go = postButton('Replay all', { ...filter, change: 'replay-dead' });
  return ask(visit, `Replay all dead ${source.words.many}?`, details, filter, go);
}

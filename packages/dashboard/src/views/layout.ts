// The frame of every page, the buttons and links that pages share, and the error pages.
import { describeError } from '@tmailr-webhook/core/internal';
import { type Address, link } from '../address.js';
import { wordsOf } from '../notices.js';
import { mayLift, type PauseSet, pauseReference, shownPauses } from '../pauses.js';
import type { Problem } from '../reply.js';
import { BARE_STYLE } from '../styles.js';
import type { Visit } from '../visit.js';
import { code, cut, lines, moment, number, SHORT } from './format.js';
import { type Content, type Html, html } from './html.js';

/** What the app calls a tenant, or else its id. */
export const tenantName = ({ names }: Visit, tenant: string): string =>
  cut(names.get(tenant) ?? tenant, SHORT);

const MAX_LISTED = 5;

export function tenantList(visit: Visit, tenants: string[]): string {
  const listed = tenants.slice(0, MAX_LISTED).map((tenant) => tenantName(visit, tenant));
  const more = tenants.length - listed.length;
  return listed.join(', ') + (more > 0 ? ` and ${number(more)} more` : '');
}

function documentOf(title: string, head: Content, body: Content): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${title} · Webhooks</title>
        ${head}
      </head>
      <body>
        ${body}
      </body>
    </html>`;
}

export function layout(title: string, visit: Visit | undefined, content: Content): Html {
  const notice = visit?.notice && wordsOf(visit.notice);
  return documentOf(
    title,
    html`<link rel="stylesheet" href="${link({ file: 'style' })}" />
      <link rel="icon" href="${link({ file: 'icon' })}" />`,
    html`<a class="skip button" href="#main">Skip to content</a>
      <header class="top">
        <div class="wrap">
          <a class="brand" href="${link({})}"
            ><img src="${link({ file: 'icon' })}" alt="" width="24" height="24" /> Webhooks</a
          >
          ${visit && navigation(visit)}
        </div>
      </header>
      <main id="main" class="wrap">
        ${notice && html`<p class="notice ${notice.tone}" role="status">${notice.text}</p>`}
        ${visit && pauses(visit)} ${content}
      </main>`,
  );
}

function navigation(visit: Visit): Content {
  const { sources, source, viewer } = visit;
  const tab = ({ name }: Visit['source']) =>
    html`<a href="${link({ source: name })}" aria-current="${String(name === source.name)}"
      >${name}</a
    >`;
  return [
    html`<nav aria-label="Sources">${sources.map(tab)}</nav>`,
    viewer.tenants &&
      html`<p class="viewer muted">Showing <bdi>${tenantList(visit, viewer.tenants)}</bdi></p>`,
  ];
}

function pauses(visit: Visit): Content {
  const { source, viewer } = visit;
  const { words } = source;
  const tenantWord = words.tenant.toLowerCase();

  function item(set: PauseSet): Html {
    const [{ type, by, since, until }] = set;
    const tenants = set.flatMap(({ tenant }) => tenant ?? []);
    // An app may pause in a tenant's name, so `by` says who may resume, and not who paused.
    const whose = by === 'tenant' && !viewer.tenants && '· The customer may resume it';
    return html`<li class="spread">
      <p>
        <strong>${by === 'hold' ? 'Held by its Retry-After' : 'Paused'}:</strong>
        ${code(type) || 'all'} ${words.many}
        ${tenants.length > 0 && html`for <code>${tenantList(visit, tenants)}</code>`}
        ${until ? html`until ${moment(until)}` : html`since ${moment(since)}`} ${whose}
      </p>
      ${resumeButton(visit, set)}
    </li>`;
  }

  const shown = shownPauses(visit);
  const more = visit.pauses.length - shown.flat().length;
  return (
    visit.pauses.length > 0 &&
    html`<ul class="notice pending pauses" aria-label="Pauses">
      ${shown.map(item)}
      ${more > 0 && html`<li>Pauses not shown: ${number(more)}. Filter by ${tenantWord} to see its own.</li>`}
      ${source.routes() && html`<li>Pauses hold back workers only. Your route still runs.</li>`}
    </ul>`
  );
}

export function resumeButton(visit: Visit, set: PauseSet): Content {
  const resume = { ...visit.here, change: 'resume', pause: pauseReference(set) } as const;
  return mayLift(visit, set) && postButton('Resume', resume, '');
}

/** Links to the views of one thing, with the current one marked. */
export function switcher<Name extends string>(
  label: string,
  views: { name: Name; text: string; address: Address }[],
  current: Name,
): Html {
  const view = ({ name, text, address }: (typeof views)[number]) =>
    html`<a href="${link(address)}" aria-current="${String(name === current)}">${text}</a>`;
  return html`<nav class="switcher" aria-label="${label}">${views.map(view)}</nav>`;
}

export const backLink = (label: string, address: Address): Html =>
  html`<a class="back quiet" href="${link(address)}"
    ><span aria-hidden="true">←</span> ${label}</a
  >`;

export const button = (label: string, address: Address, kind = ''): Html =>
  html`<a class="button ${kind}" href="${link(address)}">${label}</a>`;

/** Keeps these parts of the address when a form is submitted with GET. */
export const hiddenFields = (address: Address): Content =>
  Object.entries(address).map(
    ([name, value]: [string, string?]) =>
      value && html`<input type="hidden" name="${name}" value="${value}" />`,
  );

/** The form has no fields. It posts `text/plain`, which Fastify accepts with no parser added. */
export function postButton(label: string, address: Address, kind = 'primary'): Html {
  return html`<form method="post" enctype="text/plain" action="${link(address)}">
    <button class="button ${kind}">${label}</button>
  </form>`;
}

/** For someone who was not let in. It loads nothing, and leads nowhere. */
export function barePage(title: string, message: string): Html {
  // prettier-ignore
  const style = html`<style>${BARE_STYLE}</style>`;
  return documentOf(
    title,
    style,
    html`<main>
      <h1>${title}</h1>
      <p>${message}</p>
    </main>`,
  );
}

export function problemPage({ status, title, message, cause }: Problem, visit?: Visit): Html {
  // A driver's error can name hosts and tables, which are not a tenant's business.
  const showsCause = cause !== undefined && visit && visit.viewer.tenants === undefined;
  const way =
    status === 503
      ? button('Try again', { ...visit?.here }, 'primary')
      : button('Back to the overview', { ...visit?.filter }, 'primary');
  return layout(
    title,
    visit,
    html`<div class="card dialog">
      <p class="muted">Error ${status}</p>
      <h1>${title}</h1>
      <p>${message}</p>
      ${showsCause && html`<pre class="quote">${lines(describeError(cause).message)}</pre>`}
      <div class="actions">${way}</div>
    </div>`,
  );
}

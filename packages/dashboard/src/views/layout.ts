import { type Address, link } from '../address.js';
import type { Visit } from '../visit.js';
import { cut, SHORT } from './format.js';
import { type Content, type Html, html } from './html.js';
import { noticeOf } from './notices.js';

export function layout(title: string, visit: Visit | undefined, content: Content): Html {
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="color-scheme" content="light dark" />
        <title>${title} · Webhooks</title>
        <link rel="stylesheet" href="${link({ file: 'style' })}" />
        <link rel="icon" href="${link({ file: 'icon' })}" />
      </head>
      <body>
        <a class="skip button" href="#main">Skip to content</a>
        <header class="top">
          <div class="wrap">
            <a class="brand" href="${link({})}"
              ><img src="${link({ file: 'icon' })}" alt="" width="24" height="24" /> Webhooks</a
            >
            ${visit && navigation(visit)}
          </div>
        </header>
        <main id="main" class="wrap">${noticeOf(visit?.address.notice)} ${content}</main>
      </body>
    </html>`;
}

function navigation({ tabs, source, viewer }: Visit): Content {
  const tab = (name: string) =>
    html`<a href="${link({ source: name })}" aria-current="${String(name === source.name)}"
      >${name}</a
    >`;
  return [
    html`<nav aria-label="Sources">${tabs.map(tab)}</nav>`,
    viewer.tenant !== undefined &&
      html`<p class="viewer muted">Showing <bdi>${cut(viewer.tenant, SHORT)}</bdi></p>`,
  ];
}

export const button = (label: string, address: Address, kind = ''): Html =>
  html`<a class="button ${kind}" href="${link(address)}">${label}</a>`;

/** The form has no fields. It posts `text/plain`, which Fastify accepts with no parser added. */
export function postButton(label: string, address: Address, kind = 'primary'): Html {
  return html`<form method="post" enctype="text/plain" action="${link(address)}">
    <button class="button ${kind}">${label}</button>
  </form>`;
}

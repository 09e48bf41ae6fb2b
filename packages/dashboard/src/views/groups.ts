import type { Group, GroupOptions } from '@tmailr-webhook/core';
import { type Address, fitsAddress, GROUPINGS, link } from '../address.js';
import { hasManyTenants, may, type Visit } from '../visit.js';
import { capital, card, cut, empty, moment, note, number, SHORT, span } from './format.js';
import { type Content, type Html, html } from './html.js';
import { backLink, button, layout, resumeButton, switcher } from './layout.js';

type By = GroupOptions['by'];

export const MAX_GROUPS = 30;
const MAX_ERROR = 300;

function actions(visit: Visit, by: By, group: Group, these: Address): Content {
  const { key, dead, failing } = group;
  const { viewer, pauses, filter, source, log } = visit;
  const type = by === 'type' ? key : undefined;
  const tenants: (string | undefined)[] = by === 'tenant' ? [key] : (log.tenants ?? [undefined]);
  const owner = viewer.tenants && 'tenant';
  const pause = pauses.find(
    (it) => it.type === type && tenants.includes(it.tenant) && it.by === owner,
  );
  const here = { ...these, by: filter.by };
  return [
    by !== 'error' &&
      may(visit, 'pause') &&
      !source.routes() &&
      (pause ? resumeButton(visit, pause) : button('Pause', { ...here, change: 'pause' })),
    failing > dead && may(visit, 'run-now') && button('Retry now', { ...here, change: 'run-now' }),
    dead > 0 &&
      may(visit, 'replay-dead') &&
      button(`Replay ${number(dead)} dead`, { ...here, change: 'replay-dead' }),
  ];
}

function item(visit: Visit, by: By, group: Group): Html {
  const { key, pending, running, dead, failing, oldestDueAt, failingSince, lastError } = group;
  const { source, tenant } = visit.filter;
  // A key that an address would change must offer nothing, or the change would reach other events.
  const these = fitsAddress(key) && { source, tenant, [by]: key };
  const name = cut(by === 'error' ? (lastError ?? 'Unknown') : key || 'None given', MAX_ERROR);
  const overdueMs = Date.now() - (oldestDueAt?.getTime() ?? Infinity);
  const retrying = failing - dead;
  const figures = Object.entries({ dead, retrying, queued: pending + running - retrying })
    .filter(([, count]) => count > 0)
    .map(([label, count]) => `${number(count)} ${label}`);
  return html`<li>
    <div>
      <p>${these ? html`<a href="${link(these)}">${name}</a>` : name}</p>
      <p class="muted">
        <strong>${figures.join(' · ')}</strong>
        ${overdueMs >= 1000 && `· Due for ${span(overdueMs)}`}
        ${failingSince && html`· Failing since ${moment(failingSince)}`}
      </p>
      ${by !== 'error' && lastError && html`<p class="muted">${cut(lastError, SHORT)}</p>`}
    </div>
    <div class="actions">${these && actions(visit, by, group, these)}</div>
  </li>`;
}

export const groupList = (visit: Visit, by: By, groups: Group[]): Html =>
  html`<ul class="groups">
    ${groups.map((group) => item(visit, by, group))}
  </ul>`;

/** Dead, failing and waiting events by error, type or tenant, each with what can be done about it. */
export function groupsPage(visit: Visit, by: By, groups: Group[]): Html {
  const { source, viewer, filter } = visit;
  const { words } = source;
  const here = { source: source.name, tenant: filter.tenant };
  const views = GROUPINGS.filter((name) => name !== 'tenant' || hasManyTenants(viewer)).map(
    (name) => ({
      name,
      text: `By ${name === 'tenant' ? words.tenant.toLowerCase() : name}`,
      address: { ...here, by: name },
    }),
  );
  const none = by === 'error' ? 'dead or failing' : 'dead, running or waiting';
  return layout(
    `What is stuck · ${source.name}`,
    visit,
    html`${backLink(capital(words.many), here)}
      <div class="title">
        <h1>What is stuck ${forTenant(visit)}</h1>
        <div class="actions">
          ${button('Refresh', { ...here, by })}
          ${may(visit, 'pause') && !source.routes() && button('Pause all', { ...here, change: 'pause' })}
        </div>
      </div>
      ${card(
        'The worst first',
        switcher('Grouping', views, by),
        groups.length > 0
          ? [
              groupList(visit, by, groups.slice(0, MAX_GROUPS)),
              groups.length > MAX_GROUPS &&
                html`<footer>
                  ${note(`There are more than these ${MAX_GROUPS}. Filter the list to reach the others.`)}
                </footer>`,
            ]
          : empty('Nothing is stuck', `No ${words.one} is ${none}.`),
      )}`,
  );
}

export const forTenant = ({ filter: { tenant } }: Visit): Content =>
  tenant && html`<span class="muted">for <bdi>${cut(tenant, SHORT)}</bdi></span>`;

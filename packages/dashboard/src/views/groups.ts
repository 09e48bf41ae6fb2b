import type { Group, GroupOptions } from '@tmailr-webhook/core';
import { type Address, fitsAddress, GROUPINGS, link } from '../address.js';
import type { Offers } from '../bulk.js';
import { canPause, isPaused, ownPauses } from '../pauses.js';
import { hasManyTenants, may, seesErrors, type Visit } from '../visit.js';
import { capital, card, cut, empty, moment, note, number, SHORT, span } from './format.js';
import { type Content, type Html, html } from './html.js';
import {
  backLink,
  button,
  hiddenFields,
  layout,
  resumeButton,
  switcher,
  tenantName,
} from './layout.js';

type By = GroupOptions['by'];

export type OfferedGroup = Group & { offers: Offers };

export const MAX_GROUPS = 30;
const MAX_ERROR = 300;

function actions(visit: Visit, by: By, { key, offers }: OfferedGroup, these: Address): Content {
  const { filter, log, hasWorkers } = visit;
  const pause =
    by === 'type' ? ownPauses(visit, key, log.tenants) : ownPauses(visit, undefined, [key]);
  const here = { ...these, by: filter.by };
  const dead = offers['replay-dead'];
  return [
    by !== 'error' &&
      may(visit, 'pause') &&
      hasWorkers &&
      (pause ? resumeButton(visit, pause) : button('Pause', { ...here, change: 'pause' })),
    'run-now' in offers && button('Retry now', { ...here, change: 'run-now' }),
    dead &&
      button(`Replay ${dead === true ? 'the' : number(dead)} dead`, {
        ...here,
        change: 'replay-dead',
      }),
  ];
}

function item(visit: Visit, by: By, group: OfferedGroup): Html {
  const { key, pending, running, dead, oldestDueAt, failingSince, lastError } = group;
  const { source, tenant } = visit.filter;
  const these = fitsAddress(key) && { source, tenant, [by]: key };
  const names = { error: lastError ?? 'Unknown', type: key, tenant: tenantName(visit, key) };
  const name = cut(names[by] || 'None given', MAX_ERROR);
  const overdueMs = Date.now() - (oldestDueAt?.getTime() ?? Infinity);
  const paused = pending > 0 && isPaused(visit, { tenant, [by]: key });
  const figures = Object.entries({ dead, pending, running })
    .filter(([, count]) => count > 0)
    .map(([label, count]) => `${number(count)} ${label}`);
  return html`<li>
    <div>
      <p>${these ? html`<a href="${link(these)}">${name}</a>` : name}</p>
      <p class="muted">
        <strong>${figures.join(' · ')}</strong>
        ${paused ? '· Paused' : overdueMs >= 1000 && `· Due for ${span(overdueMs)}`}
        ${failingSince && html`· Failing since ${moment(failingSince)}`}
      </p>
      ${by !== 'error' && lastError && html`<p class="muted">${cut(lastError, SHORT)}</p>`}
    </div>
    <div class="actions">${these && actions(visit, by, group, these)}</div>
  </li>`;
}

export const groupList = (visit: Visit, by: By, groups: OfferedGroup[]): Html =>
  html`<ul class="groups">
    ${groups.map((group) => item(visit, by, group))}
  </ul>`;

/** Dead, failing and waiting events by error, type or tenant, each with what can be done about it. */
export function groupsPage(visit: Visit, by: By, groups: OfferedGroup[]): Html {
  const { source, viewer, filter } = visit;
  const { words } = source;
  const here = { source: source.name, tenant: filter.tenant };
  const isOpen = { type: true, tenant: hasManyTenants(viewer), error: seesErrors(visit) };
  const views = GROUPINGS.filter((name) => isOpen[name]).map((name) => ({
    name,
    text: `By ${name === 'tenant' ? words.tenant.toLowerCase() : name}`,
    address: { ...here, by: name },
  }));
  const none = by === 'error' ? 'dead or failing' : 'dead, running or waiting';
  return layout(
    `What is stuck · ${source.name}`,
    visit,
    html`${backLink(capital(words.many), here)}
      <div class="title">
        <h1>What is stuck ${forTenant(visit)}</h1>
        <div class="actions">
          ${button('Refresh', { ...here, by })}
          ${canPause(visit) && button('Pause all', { ...here, change: 'pause' })}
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
      )}
      ${may(visit, 'pause') && visit.hasWorkers && pauseForm(visit, by)}`,
  );
}

/** For a type that is in no group, such as one that succeeds but does harm. */
function pauseForm({ filter: { source, tenant } }: Visit, by: By): Html {
  return card(
    'Pause any type',
    undefined,
    html`<form class="filters">
      ${hiddenFields({ source, tenant, by: by === 'tenant' ? 'type' : by, change: 'pause' })}
      <label
        >Type
        <input
          name="type"
          required
          pattern="\\S(.*\\S)?"
          title="One whole type, with no space around it"
          autocapitalize="off"
          spellcheck="false"
      /></label>
      <div class="actions"><button class="button">Pause this type</button></div>
    </form>`,
  );
}

export function forTenant(visit: Visit): Content {
  const { tenant } = visit.filter;
  return tenant && html`<span class="muted">for <bdi>${tenantName(visit, tenant)}</bdi></span>`;
}

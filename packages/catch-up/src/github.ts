// GitHub lists a hook's deliveries newest first, with a row for each attempt, no payloads and no filter
// on time. So this walks back to the start of the period, and then gives the pages in reverse.
import { text } from 'node:stream/consumers';
import type { CatchUpContext, CatchUpSource, FetchedEvent } from '@tmailr-webhook/core';
import { demand } from '@tmailr-webhook/core/internal';
import {
  ask,
  checkOptions,
  DAY_MS,
  refuseRepeats,
  retryAfterMs,
  type SourceOptions,
} from './provider.js';

const HOOK = /^\/(app\/hook|(repos\/[\w.-]+|orgs)\/[\w.-]+\/hooks\/\d+)$/;
const PAGE_SIZE = 100;
/** Pages beyond these are read again on the way forward, so that memory stays flat. */
const PAGES_KEPT = 10;
/** What GitHub's docs ask for when a secondary rate limit names no time. */
const RATE_LIMIT_WAIT_MS = 60_000;

/** The part of Octokit that is used. */
export interface GithubClient {
  request(
    route: string,
    parameters: Record<string, unknown>,
  ): Promise<{ data: unknown; headers: { link?: string } }>;
}

export interface GithubOptions extends SourceOptions {
  /** `'/repos/OWNER/REPO/hooks/ID'`, `'/orgs/ORG/hooks/ID'` or, with the app's JWT, `'/app/hook'`. */
  hook: string;
}

interface Attempt {
  id: string;
  /** The `X-GitHub-Delivery` header, which all attempts at one event share. */
  guid: string;
  event: string;
  delivered_at: string;
}

interface GithubError {
  status?: number;
  message?: string;
  response?: { headers: Record<string, string | undefined> };
}

const GITHUB = {
  provider: 'GitHub',
  refusalOf({ status, message = '', response }: GithubError) {
    const headers = response?.headers ?? {};
    const isSpent = headers['x-ratelimit-remaining'] === '0';
    const resetMs = isSpent ? Number(headers['x-ratelimit-reset']) * 1000 - Date.now() : NaN;
    const asked =
      retryAfterMs(headers['retry-after']) ??
      (Number.isNaN(resetMs) ? undefined : Math.max(resetMs, 1000));
    const isLimited =
      status === 429 || (status === 403 && (asked !== undefined || /rate limit/i.test(message)));
    return {
      reason: response ? `status ${status}` : 'no answer',
      waitMs: isLimited ? (asked ?? RATE_LIMIT_WAIT_MS) : undefined,
    };
  },
};

/** Gives an answer's text, since Octokit's parser may round an id or make a BigInt of it. */
type Get = (path: string, query?: object) => Promise<{ body: string; link?: string }>;

async function* oldestFirst(get: Get, path: string, since: Date): AsyncGenerator<Attempt> {
  async function read(cursor?: string) {
    const { body, link = '' } = await get(path, { per_page: PAGE_SIZE, cursor });
    // Only the cursor is taken from the link, so the client's key goes to no other address.
    const next = /<[^>]*[?&]cursor=([^&>]+)[^>]*>;\s*rel="next"/.exec(link)?.[1];
    // An attempt's id is beyond 2^53.
    const rows = JSON.parse(body.replace(/"id":\s*(\d+)/g, '"id":"$1"')) as Attempt[];
    return { rows, next: next && decodeURIComponent(next) };
  }

  const pages: { cursor?: string; rows?: Attempt[] }[] = [];
  const demandNew = refuseRepeats(GITHUB);
  for (let cursor: string | undefined; ;) {
    demandNew(cursor);
    const { rows, next } = await read(cursor);
    pages.push({ cursor, rows: pages.length < PAGES_KEPT ? rows : undefined });
    const last = rows.at(-1);
    if (!next || (last && new Date(last.delivered_at) < since)) break;
    cursor = next;
  }
  for (const { cursor, rows } of pages.reverse()) {
    yield* (rows ?? (await read(cursor)).rows).toReversed();
  }
}

/** The settings only feed an alert, so a token that may not read them does not stop the sweep. */
async function tellSettings(
  get: Get,
  hook: string,
  tell: CatchUpContext['endpoint'],
): Promise<void> {
  const isApp = hook === '/app/hook';
  const answer = await get(isApp ? '/app' : hook).catch(() => undefined);
  if (!answer) return;
  const { active = true, events } = JSON.parse(answer.body) as {
    active?: boolean;
    events?: string[];
  };
  // GitHub sends these whatever the settings say.
  const always = isApp
    ? ['installation', 'installation_repositories', 'github_app_authorization']
    : [];
  tell?.({ enabled: active, types: events && [...events, ...always, 'ping'] });
}

/**
 * The deliveries of one GitHub hook, for the `catchUp` option. GitHub lists them for three days.
 *
 * @example
 * const catchUp = githubDeliveries(octokit, { hook: '/repos/acme/site/hooks/12' });
 */
export function githubDeliveries(octokit: GithubClient, options: GithubOptions): CatchUpSource {
  demand(
    typeof octokit?.request === 'function',
    'octokit',
    'a client, such as new Octokit({ auth })',
  );
  checkOptions('githubDeliveries', options, ['hook', HOOK, '/repos/acme/site/hooks/12']);
  const { hook, tenant } = options;

  const source: CatchUpSource = async function* (context) {
    const { since, until, signal, endpoint } = context;
    const get: Get = (path, query) =>
      ask(GITHUB, context, async () => {
        const request = { parseSuccessResponseBody: false, signal };
        const { data, headers } = await octokit.request(`GET ${path}`, { ...query, request });
        return { body: await text(data as NodeJS.ReadableStream), link: headers.link };
      });

    for await (const row of oldestFirst(get, `${hook}/deliveries`, since)) {
      const sentAt = new Date(row.delivered_at);
      if (sentAt < since || sentAt >= until) continue;
      const event: FetchedEvent = { id: row.guid, type: row.event, tenant, sentAt };
      event.load = async () => {
        const { body } = await get(`${hook}/deliveries/${row.id}`);
        const { payload } = (JSON.parse(body) as { request: { payload: unknown } }).request;
        if (!payload)
          event.unfit =
            "GitHub gave no payload for this delivery. Redeliver it from the hook's page.";
        return payload ?? null;
      };
      yield event;
    }
    await tellSettings(get, hook, endpoint);
  };
  return Object.assign(source, { scheme: 'github', keepsMs: 3 * DAY_MS, savesProgress: true });
}

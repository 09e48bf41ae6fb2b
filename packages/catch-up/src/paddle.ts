import type { CatchUpSource } from '@tmailr-webhook/core';
import { demand } from '@tmailr-webhook/core/internal';
import {
  ask,
  checkOptions,
  DAY_MS,
  refuseRepeats,
  retryAfterMs,
  type SourceOptions,
} from './provider.js';

const PAGE_SIZE = 200;
/** How long Paddle blocks an address that has gone over its limit. */
const RATE_LIMIT_WAIT_MS = 60_000;

interface Query {
  notificationSettingId: string[];
  from: string;
  to: string;
  orderBy: string;
  perPage: number;
  after?: string;
}

/** The parts of the client in `@paddle/paddle-node-sdk` that are used. */
export interface PaddleClient {
  notifications: { list(query: Query): { hasMore: boolean; next(): Promise<unknown[]> } };
  notificationSettings: {
    get(id: string): Promise<{ active: boolean; subscribedEvents: { name: string }[] }>;
  };
}

export interface PaddleOptions extends SourceOptions {
  /** The notification destination's id, which begins with `ntfset_`. */
  destination: string;
}

interface Notification {
  id: string;
  occurred_at: string;
  payload: { event_id: string; event_type: string };
}

const PADDLE = {
  provider: 'Paddle',
  refusalOf: ({ code, retryAfter }: { code?: string; retryAfter?: number | null }) => ({
    reason: code ?? 'no answer',
    waitMs:
      code === 'too_many_requests' ? (retryAfterMs(retryAfter) ?? RATE_LIMIT_WAIT_MS) : undefined,
  }),
};

/** Each page is asked for anew. The client would follow the link in an answer, with its key, to any host. */
async function readPage(paddle: PaddleClient, query: Query) {
  // The client would rename each field, and a handler must get the payload as a delivery has it.
  const page = Object.assign(paddle.notifications.list(query), { fromJson: (it: unknown) => it });
  return { rows: (await page.next()) as Notification[], hasMore: page.hasMore };
}

/**
 * The notifications that Paddle Billing made for one destination, for the `catchUp` option. The client's
 * key needs `notification.read` and `notification_setting.read`.
 *
 * @example
 * const catchUp = paddleNotifications(paddle, { destination: 'ntfset_123' });
 */
export function paddleNotifications(paddle: PaddleClient, options: PaddleOptions): CatchUpSource {
  demand(
    typeof paddle?.notifications?.list === 'function',
    'paddle',
    'a client, such as new Paddle(key)',
  );
  checkOptions('paddleNotifications', options, ['destination', /^ntfset_\w+$/, 'ntfset_123']);
  const { destination, tenant } = options;

  const source: CatchUpSource = async function* (context) {
    const { since, until, endpoint } = context;
    // A wrong id fails here, where the list would only be empty.
    const settings = await ask(PADDLE, context, () => paddle.notificationSettings.get(destination));
    endpoint?.({
      enabled: settings.active,
      types: settings.subscribedEvents.map(({ name }) => name),
    });

    const query: Query = {
      notificationSettingId: [destination],
      from: since.toISOString(),
      to: until.toISOString(),
      orderBy: 'id[ASC]',
      perPage: PAGE_SIZE,
    };
    const demandNew = refuseRepeats(PADDLE);
    for (let more = since < until; more;) {
      demandNew(query.after);
      const { rows, hasMore } = await ask(PADDLE, context, () => readPage(paddle, query));
      for (const { id, occurred_at: at, payload } of rows) {
        query.after = id;
        yield {
          id: payload.event_id,
          type: payload.event_type,
          payload,
          tenant,
          sentAt: new Date(at),
        };
      }
      more = hasMore && rows.length > 0;
    }
  };
  return Object.assign(source, { scheme: 'paddle', keepsMs: 90 * DAY_MS, savesProgress: true });
}

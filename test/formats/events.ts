// The events in a fixture, and how each is delivered. The writer and the test both use them.
import { once } from 'node:events';

export const SECRET = 'fixture-secret-7c1e';
export const TEXT = "It's \\ naïve \u0000 ✉ 📬";
export const RETENTION_MS = 50 * 365 * 86_400_000;
/** Stands in for the frames of every stored stack, which would name the writer's own folders. */
export const STACK = '\n    at handler (app.js:1:1)';
const FORM = { scheme: 'twilio', url: 'https://example.com/webhooks' };

interface Stored {
  state: string;
  attempts: number;
  /** Failed attempts. */
  history: number;
  tenant?: string;
  /** The receiver's options for it. */
  options?: object;
}

export const EVENTS: Record<string, Stored> = {
  done: { state: 'done', attempts: 1, history: 0, options: { keepPayloads: false } },
  kept: { state: 'done', attempts: 1, history: 0, options: { keepPayloads: true } },
  dead: { state: 'dead', attempts: 1, history: 1 },
  suspect: { state: 'pending', attempts: 1, history: 1 },
  lapsed: { state: 'running', attempts: 1, history: 0 },
  retrying: { state: 'pending', attempts: 1, history: 1, options: { orderBy: () => 'line ✉' } },
  blocked: { state: 'pending', attempts: 0, history: 0, options: { orderBy: () => 'line ✉' } },
  pending: { state: 'pending', attempts: 0, history: 0 },
  tenanted: {
    state: 'pending',
    attempts: 0,
    history: 0,
    tenant: 'Café Ltd',
    options: { secret: () => ({ tenant: 'Café Ltd', secret: SECRET }) },
  },
  form: { state: 'pending', attempts: 0, history: 0, options: FORM },
  claimed: { state: 'running', attempts: 1, history: 0 },
};

export const OUTGOING = { id: 'outgoing', type: 'invoice.paid', data: { text: TEXT } };

export const payloadOf = (id: string) =>
  id === 'form' ? { MessageStatus: 'sent', Body: TEXT } : { id, type: 'mail', text: TEXT };

export const bodyOf = (id: string) =>
  id === 'form' ? `${new URLSearchParams(payloadOf(id))}` : JSON.stringify(payloadOf(id), null, 1);

export const optionsOf = (id: string) => ({
  name: 'tmailr',
  secret: SECRET,
  logger: false,
  storeTimeoutMs: 20_000,
  ...EVENTS[id].options,
});

/** Delivers an event to an Express app. The answer is like `200 accepted`. */
export function deliver(sign, app, id: string) {
  const request = sign({
    secret: SECRET,
    body: bodyOf(id),
    ...(id === 'form' && { ...FORM, id }),
  });
  return postTo(app, request);
}

export async function postTo(app, { headers, body }) {
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const url = `http://127.0.0.1:${server.address().port}`;
    const answer = await fetch(url, { method: 'POST', headers, body });
    return `${answer.status} ${/\w+(?="}$)/.exec(await answer.text())?.[0] ?? ''}`.trim();
  } finally {
    server.close().closeAllConnections();
  }
}

/** Every record as the log gives it, as JSON would hold it. */
export async function recordsOf(incoming, outgoing) {
  const records = await Promise.all([
    ...Object.entries(EVENTS).map(([id, { tenant }]) => incoming.get(id, { tenant })),
    outgoing.get(OUTGOING.id, { tenant: 'acme' }),
  ]);
  const plain = records.map((record) => ({ ...record, rawBody: record?.rawBody?.toString() }));
  return JSON.parse(JSON.stringify(plain));
}

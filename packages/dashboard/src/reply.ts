import { hash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { BARE_STYLE } from './styles.js';
import type { Html } from './views/html.js';

export interface Reply {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
  cookie?: string;
}

const PROTECTION = {
  'content-security-policy':
    `default-src 'none'; style-src 'self' 'sha256-${hash('sha256', BARE_STYLE, 'base64')}'; ` +
    "img-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
  // Under `no-referrer` a browser posts with `Origin: null`, and every change would be refused.
  'referrer-policy': 'same-origin',
};

export function text(status: number, body: string, type = 'text/plain'): Reply {
  return { status, headers: { 'content-type': `${type}; charset=utf-8` }, body };
}

export const page = (content: Html, status = 200): Reply =>
  text(status, content.markup, 'text/html');

export const redirect = (location: string): Reply => ({
  status: 303,
  headers: { location },
  body: '',
});

export function download(body: Buffer): Reply {
  const headers = {
    'content-type': 'application/octet-stream',
    'content-disposition': 'attachment; filename="body.txt"',
  };
  return { status: 200, headers, body };
}

export function send(res: ServerResponse, { status, headers, body, cookie }: Reply): void {
  // The app may have answered meanwhile, from a timeout or from inside `authorize`.
  if (res.headersSent) return;
  // Appended, since the app's session may have set a cookie too.
  if (cookie) res.appendHeader('set-cookie', cookie);
  res.writeHead(status, { ...PROTECTION, ...headers, 'content-length': Buffer.byteLength(body) });
  res.end(res.req.method === 'HEAD' ? undefined : body);
}

/** A request that ends in an error page. Its title and message are shown to the viewer. */
export class Problem extends Error {
  readonly status: number;
  readonly title: string;

  constructor(status: number, title: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.status = status;
    this.title = title;
  }
}

/** Whether the log refused what it was asked, as it does a filter whose type reads as a handler's key. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof Problem && error.status === 400;

export const badAddress = (part: string): Problem =>
  new Problem(400, 'This address is not valid', `The dashboard does not know its “${part}” value.`);

export const forbidden = (): Problem =>
  new Problem(403, 'You may not do that', 'Your access does not allow it, so nothing was changed.');

export const NO_WORKER =
  'Only routes serve these events, and a replay has no request to give a route. It needs a worker.';

export const noWorker = (): Problem => new Problem(400, 'That cannot be done', NO_WORKER);

export const hidden = (what: string): Problem =>
  new Problem(403, 'You may not see that', `Your access does not cover ${what}.`);

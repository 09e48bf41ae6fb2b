import { hash } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import { BARE_STYLE } from './styles/index.js';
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

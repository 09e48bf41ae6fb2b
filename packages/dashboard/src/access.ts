import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '@tmailr-webhook/core/internal';

/** Someone who was let in. Without a tenant, they see everything. */
export interface Viewer {
  tenant?: string;
}

/** A tenant that is missing by mistake must refuse the request, not widen it to every tenant. */
export function viewerOf(access: unknown): Viewer | undefined {
  if (access === true) return {};
  const tenant = isRecord(access) ? access.tenant : undefined;
  return typeof tenant === 'string' && tenant !== '' ? { tenant } : undefined;
}

/**
 * Goes by headers that a page cannot forge, so it needs no token and no state shared between
 * processes. Browsers send `Sec-Fetch-Site` only to HTTPS and loopback; `Origin` covers the rest.
 */
export function isSameOrigin(headers: IncomingHttpHeaders): boolean {
  const { 'sec-fetch-site': site, 'x-forwarded-host': forwarded = '', origin = '', host } = headers;
  if (site !== undefined) return site === 'same-origin';
  if (!URL.canParse(origin)) return false;
  const from = new URL(origin).host;
  const hosts = [host, String(forwarded).split(',')[0]];
  return from !== '' && hosts.some((name) => name?.trim().toLowerCase() === from);
}

import type { IncomingHttpHeaders } from 'node:http';
import { isRecord } from '@tmailr-webhook/core/internal';
import type { Permission } from './options.js';

/** Someone who was let in. */
export interface Viewer {
  /** Absent for an operator, who sees everything. */
  tenants?: string[];
  can: readonly Permission[];
}

const EVERYTHING: Permission[] = ['replay', 'discard', 'pause', 'redact'];
const FOR_TENANTS: Permission[] = ['replay', 'discard'];

const isTenant = (value: unknown): value is string => typeof value === 'string' && value !== '';

/** A value that is missing by mistake must narrow what someone may see and do, never widen it. */
export function viewerOf(access: unknown): Viewer | undefined {
  if (access === true) return { can: EVERYTHING };
  if (!isRecord(access)) return undefined;
  const listed: unknown[] = Array.isArray(access.can) ? access.can : [];
  const can = 'can' in access ? EVERYTHING.filter((it) => listed.includes(it)) : FOR_TENANTS;
  const named = 'tenant' in access || 'tenants' in access;
  if (!named) {
    return Array.isArray(access.can) && Object.keys(access).length === 1 ? { can } : undefined;
  }
  const given = access.tenant === undefined ? access.tenants : [access.tenant];
  const tenants: unknown[] = Array.isArray(given) ? [...new Set(given)] : [];
  return tenants.length > 0 && tenants.every(isTenant) ? { tenants, can } : undefined;
}

export const maySee = ({ tenants }: Viewer, tenant: string | undefined): boolean =>
  tenants === undefined || (tenant !== undefined && tenants.includes(tenant));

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

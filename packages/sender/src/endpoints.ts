import { isMap } from 'node:util/types';
import type { Scheme } from '@tmailr-webhook/core';
import { demand, describeError, invalidOptions, isRecord } from '@tmailr-webhook/core/internal';
import { type Endpoint, signedRequest } from './http/request.js';

type Found = Endpoint | undefined | null;

/** Finds an endpoint by its id. Nothing found makes the delivery dead; an error is retried. */
export type EndpointResolver = (id: string) => Found | PromiseLike<Found>;

const TRIAL = { id: 'trial', type: 'trial', rawBody: Buffer.from('{}'), headers: {} };

/** @internal Turns the `endpoints` option into a function, checking a record's entries first. */
export function resolverOf(
  endpoints: unknown,
  scheme: Scheme,
  warnings: string[],
): EndpointResolver {
  if (typeof endpoints === 'function') return endpoints as EndpointResolver;
  demand(
    isRecord(endpoints) && !isMap(endpoints) && typeof endpoints.then !== 'function',
    'endpoints',
    'a record such as { acme: { url, secret } }, or a function from an id to { url, secret }',
  );
  const record = endpoints as Record<string, Endpoint>;
  for (const [id, endpoint] of Object.entries(record)) {
    try {
      warnings.push(...signedRequest(endpoint, scheme, TRIAL).warnings);
    } catch (error) {
      throw invalidOptions(`In endpoints[${JSON.stringify(id)}]: ${describeError(error).message}`);
    }
  }
  return (id) => (Object.hasOwn(record, id) ? record[id] : undefined);
}

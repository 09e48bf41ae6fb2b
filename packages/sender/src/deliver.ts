import { PermanentError, type WebhookEvent } from '@tmailr-webhook/core';
import { type AttemptContext, describeError, within } from '@tmailr-webhook/core/internal';
import type { Endpoint } from './endpoints.js';
import { permanent, temporary } from './failures.js';
import { checkUrl } from './http/address.js';
import type { HttpClient } from './http/client.js';
import { excerpt } from './http/excerpt.js';
import { type Request, signedRequest } from './http/request.js';
import type { SenderSettings } from './options.js';
import { failureOf } from './verdict.js';

const resolverTooSlow = (): Error => new Error('`endpoints` did not answer within `timeoutMs`.');

async function findEndpoint(settings: SenderSettings, id: string): Promise<Endpoint> {
  let found;
  try {
    found = settings.resolve(id);
    if (typeof (found as Partial<PromiseLike<unknown>> | undefined)?.then === 'function') {
      found = await within(settings.timeoutMs, found, resolverTooSlow);
    }
  } catch (cause) {
    // Consumers read the stored record, so the producer's own error goes to its log alone.
    const fields = { receiver: settings.name, tenant: id, err: describeError(cause) };
    settings.log.error?.(fields, 'webhook endpoint lookup failed');
    throw temporary('resolver_failed', 'The endpoint could not be looked up.', { cause });
  }
  if (found) return found as Endpoint;
  throw permanent('unknown_endpoint', '`endpoints` has no endpoint with this id.');
}

function prepare(settings: SenderSettings, endpoint: Endpoint, event: WebhookEvent): Request {
  let request: Request;
  try {
    request = signedRequest(endpoint, settings.scheme, event);
  } catch (error) {
    throw permanent('invalid_endpoint', describeError(error).message);
  }
  if (!settings.allowPrivateAddresses) checkUrl(request.url);
  return request;
}

/** One attempt: find the endpoint, sign, post, and record the answer. Throws unless it is a 2xx. */
export async function deliver(
  settings: SenderSettings,
  client: HttpClient,
  event: WebhookEvent,
  context: AttemptContext,
): Promise<void> {
  const startedAt = performance.now();
  const request = prepare(settings, await findEndpoint(settings, event.tenant ?? ''), event);
  // Whole milliseconds, so that Node keeps these timers in a few lists.
  const leftMs = Math.ceil(settings.timeoutMs - (performance.now() - startedAt));

  let reply;
  try {
    reply = await client.post(request, Math.max(1, leftMs));
  } catch (error) {
    if (error instanceof PermanentError) throw error;
    // A new error, since the client's own can carry the endpoint's bytes.
    const { message, code = 'request_failed' } = describeError(error);
    throw temporary(code, excerpt(message, request));
  }
  context.details = { status: reply.status, response: excerpt(reply.text, request) };
  const failure = failureOf(reply, context.attempt, settings.retry);
  if (failure) throw failure;
}

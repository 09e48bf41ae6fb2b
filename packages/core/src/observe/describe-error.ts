import { inspect } from 'node:util';
import { WebhookError } from '../errors.js';

const MAX_LENGTH = 2000;

/** @internal */
export interface ErrorDescription {
  message: string;
  code?: string;
  stack?: string;
}

/**
 * @internal The parts of anything thrown that are fit to log and store. Drivers hang commands,
 * bodies and passwords on their errors' other properties.
 */
export function describeError(error: unknown): ErrorDescription {
  const { message, code, stack } = Object(error) as Record<string, unknown>;
  const hint = error instanceof WebhookError && error.hint ? ` ${error.hint}` : '';
  // Node's AggregateError for a refused connection has a code and an empty message.
  const text = [message, code, error].find((part) => typeof part === 'string' && part !== '');
  return {
    message: ((text as string | undefined) ?? inspect(error, { depth: 0 }))
      .concat(hint)
      .slice(0, MAX_LENGTH),
    code: typeof code === 'string' ? code.slice(0, 100) : undefined,
    stack: typeof stack === 'string' ? stack.slice(0, MAX_LENGTH) : undefined,
  };
}

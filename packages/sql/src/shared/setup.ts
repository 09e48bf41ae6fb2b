import { WebhookError } from '@tmailr-webhook/core';

/** The layout of the tables. It is recorded last, so a recorded format means a complete set-up. */
export const FORMAT = 1;

/** Whether the tables are still to be created. Throws if they cannot be used, or made. */
export function needsTables(format: number | undefined, table: string, create: boolean): boolean {
  if (format !== undefined && format > FORMAT) {
    throw new WebhookError(
      'unsupported_format',
      `The table ${table} has format ${format}, and this release reads format ${FORMAT}. Upgrade tmailr-webhook.`,
    );
  }
  if (format === undefined && !create) {
    throw new WebhookError(
      'store_unavailable',
      `The table ${table} is not set up, and \`migrate\` is false. Run \`tmailr-webhook migrate\`.`,
    );
  }
  return format === undefined;
}

/** Callers share one run of `work`. A success is kept; after a failure the next caller retries. */
export function untilDone<Result>(work: () => Promise<Result>): () => Promise<Result> {
  let run: Promise<Result> | undefined;
  return () =>
    (run ??= work().catch((error: unknown) => {
      run = undefined;
      throw error;
    }));
}

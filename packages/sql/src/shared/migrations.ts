// What the three SQL stores share for setting up: how a revision is recorded and judged, what is said
// when the tables may not be changed, and how the .sql files are read.
import { WebhookError } from '@tmailr-webhook/core';
import type { Integer } from './records.js';

/**
 * The row of `{table}_format` with the highest `version`. A migration writes it last, so what it
 * records is complete.
 */
export interface Recorded {
  /** The oldest revision whose code may use the tables. Every release checks this column. */
  version: Integer;
  /** The last migration that ran. Format 1 has no such column, so read the row with `SELECT *`. */
  revision?: Integer | null;
}

export const revisionOf = (recorded: Recorded | undefined): number =>
  Number(recorded?.revision ?? recorded?.version ?? 0);

/** An error that running `migrate` will put right. `problem` is a sentence without its full stop. */
export function needsMigrate(problem: string, cause?: unknown): WebhookError {
  return new WebhookError('store_unavailable', `${problem}. Run \`tmailr-webhook migrate\`.`, {
    cause,
  });
}

/** For tables that a restore may be about to bring back. Making them now would get in its way. */
export function mayBeRestoring(
  problem: string,
  options?: { hint: string; cause: unknown },
): WebhookError {
  const fix = 'If a restore is running, wait for it. Otherwise run `tmailr-webhook migrate`.';
  return new WebhookError('store_unavailable', `${problem}. ${fix}`, options);
}

/** Why migrations may not run now. */
export type Forbidden = '`migrate` is false' | 'a call inside your transaction never upgrades it';

/**
 * Whether migrations are still to run. Throws if they are and `forbidden` is given, or if the tables
 * are too new for this release, whose last migration is `latest`.
 */
export function isBehind(
  recorded: Recorded | undefined,
  table: string,
  forbidden: Forbidden | undefined,
  latest: number,
): boolean {
  if (recorded && Number(recorded.version) > latest) {
    throw new WebhookError(
      'unsupported_format',
      `The table ${table} has format ${recorded.version}, and this release reads format ${latest}. Upgrade tmailr-webhook.`,
    );
  }
  const revision = revisionOf(recorded);
  if (revision >= latest) return false;
  if (!forbidden) return true;
  const state = revision ? `needs an upgrade from revision ${revision}` : 'is not set up';
  throw needsMigrate(`The table ${table} ${state}, and ${forbidden}`);
}

/** For a table that held records and has gone. An empty one in its place would hide the loss. */
export function tableLost(name: string, table: string): WebhookError {
  return new WebhookError(
    'store_unavailable',
    `The table ${name} is missing, with the events that it held. Restore it from a backup. To ` +
      `start again with nothing, drop the rest of ${table} and ${table}_*, and run \`tmailr-webhook migrate\`.`,
  );
}

/** The number of a dialect's last migration. */
export const latestOf = (files: Record<string, string>): number =>
  Math.max(...Object.keys(files).map((name) => Number.parseInt(name, 10) || 0));

/** The files named like `002-queues` that come after `revision`, in order. */
export function migrationsAfter(files: Record<string, string>, revision: number): string[] {
  return Object.entries(files)
    .filter(([name]) => Number.parseInt(name, 10) > revision)
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, sql]) => sql);
}

/** Puts each of `names` in place of its `{{name}}`. */
export function fill(sql: string, names: Record<string, string>): string {
  return sql.replace(/\{\{(\w+)\}\}/g, (placeholder, name: string) => names[name] ?? placeholder);
}

/** The statements of a file, each of which follows a line such as `-- name: insert`. */
export function namedStatements<Name extends string>(sql: string): Record<Name, string> {
  const statements: Record<string, string> = {};
  for (const part of sql.split(/^-- name: /m).slice(1)) {
    const end = part.indexOf('\n');
    statements[part.slice(0, end).trim()] = part.slice(end).trim();
  }
  return statements;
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

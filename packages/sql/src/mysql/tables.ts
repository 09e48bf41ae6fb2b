// What is known of the store's tables: which there should be, whether they are whole, and whether
// someone has replaced them under a running process.
import { setTimeout as sleep } from 'node:timers/promises';
import { WebhookError } from '@tmailr-webhook/core';
import { codeOf } from '../shared/retry.js';
import { FILES } from './files.generated.js';
import { statementsOf } from './literals.js';
import type { Session } from './session.js';

const SQL = statementsOf<'indexes' | 'tables' | 'demandSameTable'>(FILES.server);

const INDEXES = ['by_id', 'by_queue', 'by_time', 'by_type', 'by_tenant', 'by_order'];

const SUFFIXES = [
  'content',
  'counters',
  'format',
  'locks',
  'marks',
  'tags',
  'totals',
  'values',
  'versions',
] as const;

export type Suffix = (typeof SUFFIXES)[number];

/** A restore goes from one table to the next far quicker than this. */
const QUIET_MS = 2000;

const namesOf = (table: string): string[] => [table, ...SUFFIXES.map((end) => `${table}_${end}`)];

const quoted = (names: string[]): { names: string } => ({ names: `'${names.join("', '")}'` });

const readTables = (session: Session, names: string[]) =>
  session.rows<{ name: string; created: string }>(SQL.tables, quoted(names));

export interface Inspection {
  hasEvents: boolean;
  /** Whether the events table has the index that only format 3 gives it. */
  isLatest: boolean;
  missing: Suffix[];
  /** A missing table or index, which `migrate` makes again. */
  fault?: string;
}

/** Throws for a fault that `migrate` cannot mend. */
export async function inspect(session: Session, table: string): Promise<Inspection> {
  const names = namesOf(table);
  const tables = (await readTables(session, names)).map(({ name }) => name);
  const indexes = await session.rows<Record<'on_table' | 'name' | 'allows_copies', string>>(
    SQL.indexes,
    quoted(names),
  );
  const find = (on: string, index: string) =>
    indexes.find((row) => row.on_table === on && row.name === index);

  const keyless = tables.find((name) => !find(name, 'PRIMARY'));
  if (keyless || find(table, 'by_id')?.allows_copies === '1') {
    const hint = 'Add the key that `tmailr-webhook migrate --print` shows for it.';
    const message = `The table ${keyless ?? table} has lost its key. ${hint}`;
    throw new WebhookError('store_unavailable', message, { hint });
  }
  const missing = SUFFIXES.filter((suffix) => !tables.includes(`${table}_${suffix}`));
  const faults = [
    ...names.filter((name) => !tables.includes(name)).map((name) => `The table ${name} is missing`),
    ...INDEXES.filter((index) => !find(table, index)).map(
      (index) => `The table ${table} has no index ${index}`,
    ),
  ];
  const isLatest = find(table, 'by_id') !== undefined;
  return { hasEvents: tables.includes(table), isLatest, missing, fault: faults[0] };
}

/**
 * A dump is restored one table at a time, the events table first. An event that was stored in between
 * would make the restore fail, or lose its content with the next table. Nothing in the rows shows that
 * a restore is under way, but the events table's time of creation changes.
 */
export async function createdAt(session: Session, table: string): Promise<string> {
  return (await readTables(session, [table]))[0]?.created ?? '0';
}

/** A statement that fails unless that time is one of `{{checked}}`. */
export const DEMAND_SAME_TABLE: string = SQL.demandSameTable;

export const isOtherTable = (error: unknown): boolean => codeOf(error) === 'ER_SUBQUERY_NO_1_ROW';

/** Waits while a table is being loaded, and fails while one is missing. */
export async function readEachTable(session: Session): Promise<void> {
  const names = ['{{events}}', ...SUFFIXES.map((suffix) => `{{table}}_${suffix}`)];
  await session.rows(names.map((name) => `(SELECT 1 FROM ${name} LIMIT 1)`).join(' UNION ALL '));
}

/** Resolves once every table can be read, and none has been replaced for a while. */
export async function untilQuiet(session: Session, table: string): Promise<void> {
  for (let before = ''; ; await sleep(QUIET_MS)) {
    await readEachTable(session);
    const now = JSON.stringify(await readTables(session, namesOf(table)));
    await session.commit();
    if (now === before) return;
    before = now;
  }
}

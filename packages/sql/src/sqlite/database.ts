import { invalidOptions } from '@tmailr-webhook/core/internal';
import { codeOf } from '../shared/retry.js';

/** The part of a libsql or better-sqlite3 `Statement` that both have. */
export interface SqliteStatement {
  run(...parameters: unknown[]): { changes: number; lastInsertRowid: number | bigint };
  get(...parameters: unknown[]): unknown;
  all(...parameters: unknown[]): unknown[];
}

/** The part of a libsql or better-sqlite3 `Database` that both have. */
export interface SqliteDatabase {
  readonly open: boolean;
  readonly inTransaction: boolean;
  prepare(sql: string): SqliteStatement;
  exec(sql: string): unknown;
  close(): unknown;
}

export function isDatabase(value: unknown): value is SqliteDatabase {
  const database = value as Partial<SqliteDatabase> | undefined;
  return typeof database?.prepare === 'function' && 'inTransaction' in database;
}

function loadLibsql(): new (path: string) => SqliteDatabase {
  try {
    // eslint-disable-next-line @typescript-eslint/no-require-imports -- an optional peer
    return require('libsql') as new (path: string) => SqliteDatabase;
  } catch (error) {
    if (codeOf(error) !== 'MODULE_NOT_FOUND') throw error;
    throw invalidOptions('sqliteStore(path) needs the libsql package: npm install libsql');
  }
}

export function openDatabase(path: unknown): SqliteDatabase {
  // SQLite takes an empty path for a temporary file, which would lose every event.
  if (typeof path !== 'string' || path.trim() === '') {
    throw invalidOptions(
      "sqliteStore takes a file's path, or a libsql or better-sqlite3 Database.",
    );
  }
  const Database = loadLibsql();
  try {
    return new Database(path);
  } catch (error) {
    throw invalidOptions(
      `Cannot open ${path}. Its folder must exist and be writable. ${(error as Error).message}`,
    );
  }
}

/** Keys are random, so a large table wants room for their index, and fewer, fuller checkpoints. */
export const FOR_LARGE_TABLES = 'PRAGMA cache_size = -65536; PRAGMA wal_autocheckpoint = 8000';

export function pragma(database: SqliteDatabase, text: string): string {
  const [row] = database.prepare(`PRAGMA ${text}`).all() as Record<string, string | number>[];
  return String(Object.values(row ?? {})[0]);
}

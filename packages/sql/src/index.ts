export type { SqlStoreOptions } from './shared/options.js';
export type { SqliteDatabase, SqliteStatement } from './sqlite/database.js';
export { sqliteStore, type SqliteStore } from './sqlite/store.js';

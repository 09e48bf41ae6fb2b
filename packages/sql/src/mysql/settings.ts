// The server's settings that the store must adapt to, and those that put events at risk.
import { FILES } from './files.generated.js';
import { statementsOf } from './literals.js';
import type { Session } from './session.js';

const SQL = statementsOf<'settings'>(FILES.server);

type Settings = Record<
  'packet' | 'flushing' | 'rolls_back' | 'completion' | 'logging' | 'log_format' | 'log_syncing',
  string
>;

export const readSettings = async (session: Session): Promise<Settings> =>
  (await session.rows<Settings>(SQL.settings))[0] as Settings;

/** InnoDB refuses to write at READ COMMITTED while statements are logged in place of rows. */
export const logsStatements = ({ logging, log_format }: Settings): boolean =>
  logging === '1' && log_format === 'STATEMENT';

export function warningsOf(settings: Settings): string[] {
  const { packet, flushing, logging, log_syncing: syncing } = settings;
  return [
    (flushing === '0' || flushing === '2') &&
      `MySQL has innodb_flush_log_at_trx_commit=${flushing}: a crash can lose acknowledged events.`,
    logging === '1' &&
      syncing !== '1' &&
      `MySQL has a binary log and sync_binlog=${syncing}: a power cut can lose acknowledged events.`,
    logsStatements(settings) &&
      'MySQL has binlog_format=STATEMENT, so the store must lock gaps between rows, and its writes wait for one another. Set it to ROW or MIXED.',
    Number(packet) < 8 * 1024 * 1024 &&
      `MySQL has max_allowed_packet=${packet}: a body above three quarters of that is refused.`,
  ].filter((warning) => warning !== false);
}

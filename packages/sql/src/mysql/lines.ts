// Whatever changes a line locks it first, and only then its records.
import { crc32 } from 'node:zlib';
import type { Tag } from '@tmailr-webhook/core/internal';
import type { Phase } from '../shared/records.js';
import { keyed, text } from './literals.js';
import type { Session } from './session.js';

/** The lines of these records. It takes no lock, so call it outside a transaction. */
export async function linesOf(
  session: Session,
  scope: Tag,
  items: { key: string }[],
): Promise<Tag[]> {
  const rows = await session.rows<{ line: Tag }>(
    `SELECT DISTINCT line FROM ${session.events} FORCE INDEX (by_key) WHERE ${keyed(scope, items)}`,
  );
  return rows.map(({ line }) => line).filter(Boolean);
}

/** Lines share a fixed set of lock rows, so that none ever has to be deleted. */
export async function lockLines(session: Session, scope: Tag, lines: Tag[]): Promise<void> {
  if (lines.length === 0) return;
  const stripes = lines.map((line) => crc32(`${scope} ${line}`) & 0xffff).sort((a, b) => a - b);
  await session.run(`
    INSERT INTO ${session.table}_locks VALUES (${stripes.join('), (')})
    ON DUPLICATE KEY UPDATE stripe = stripe`);
}

interface Head {
  seq: string;
  line: Tag;
  phase: Phase;
}

export async function headsOf(session: Session, scope: Tag, lines: Tag[]): Promise<Head[]> {
  if (lines.length === 0) return [];
  const latest = await session.latest();
  const heads = lines.map(
    (line) => `(
      SELECT seq, line, phase FROM ${session.events} FORCE INDEX (by_line)
      WHERE in_line = ${text(line)} AND scope = ${text(scope)} ORDER BY seq LIMIT 1 ${latest}
    )`,
  );
  return session.rows<Head>(heads.join(' UNION ALL '));
}

export async function moveUp(session: Session, scope: Tag, lines: Tag[]): Promise<void> {
  const blocked = (await headsOf(session, scope, lines)).filter(({ phase }) => phase === 'blocked');
  if (blocked.length === 0) return;
  await session.run(`
    UPDATE ${session.events} FORCE INDEX (PRIMARY) SET phase = 'ready'
    WHERE seq IN (${blocked.map(({ seq }) => seq).join()})`);
}

import type { Attempt, EventDetail, EventRecord } from '@tmailr-webhook/core';
import { indented, print, printTable, shortened } from './output.js';

const outcomeOf = ({ error, status }: Attempt) => error ?? `succeeded ${status ?? ''}`;

/** Ids are never shortened, since they are what `show` and `replay` take. */
export function printRecords(records: EventRecord[]): void {
  const tenants = records.some(({ tenant }) => tenant !== undefined);
  const rows = records.map(({ id, type, tenant, state, attempts, receivedAt, history }) => [
    receivedAt.toISOString(),
    state,
    String(attempts),
    shortened(type, 40),
    ...(tenants ? [tenant ?? ''] : []),
    id,
    state === 'done' ? '' : shortened(history.at(-1)?.error ?? '', 60),
  ]);
  const tenant = tenants ? ['TENANT'] : [];
  printTable([['RECEIVED', 'STATE', 'ATTEMPTS', 'TYPE', ...tenant, 'ID', 'LAST ERROR'], ...rows]);
}

function section(title: string, rows: string[][]): void {
  if (rows.length === 0) return;
  print();
  print(title);
  printTable(rows, '  ');
}

export function printDetail(event: EventDetail): void {
  const { id, type, tenant, state, history, headers = {}, payload } = event;
  const facts = {
    id,
    type,
    tenant,
    state,
    attempts: String(event.attempts),
    received: event.receivedAt.toISOString(),
    signed: event.signedAt?.toISOString(),
    due: event.dueAt?.toISOString(),
    payload: payload === undefined ? 'not kept' : undefined,
  };
  printTable(Object.entries(facts).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  section(
    'Attempts',
    history.map((attempt) => [`${attempt.attempt}`, attempt.at.toISOString(), outcomeOf(attempt)]),
  );
  section('Headers', Object.entries(headers));
  if (payload === undefined) return;
  print();
  print('Payload');
  const text = indented(payload, 2) ?? 'Nested too deeply. Use --raw.';
  for (const line of text.split('\n')) print(`  ${line}`);
}

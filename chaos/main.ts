// npm run chaos -- [--short] [--only TEXT]
import { parseArgs } from 'node:util';
import { audit } from './audit.js';
import { startRig } from './rig.js';
import naive from './scenarios/naive.js';
import receiver from './scenarios/receiver.js';
import sender from './scenarios/sender.js';

/** `run` starts processes on the rig and gives the acknowledged events. `judge` lists what is wrong. */
const SCENARIOS = [receiver, sender, naive];

const COLUMNS = [
  'scenario',
  'store',
  'acknowledged',
  'lost',
  'keys out of order',
  'effects repeated',
  'reruns',
  'seconds',
  'verdict',
];

async function measure(scenario, database, size) {
  const rig = await startRig(database);
  try {
    const acknowledged = await scenario.run(rig, size);
    const drained = await rig.drained();
    rig.assertAlive();
    const { ids, transactional } = await rig.effects();
    const reruns = rig.notes('reruns').length;
    const findings = { ...audit(acknowledged, ids), transactional, drained, reruns };
    const problems = scenario.judge(findings);
    if (problems.length > 0) for (const it of rig.processes) console.error(it.output());
    return { findings, problems };
  } finally {
    await rig.stop();
  }
}

async function rowOf(scenario, database, size) {
  const startedAt = Date.now();
  const { findings, problems } = await measure(scenario, database, size).catch((error) => {
    console.error(error);
    return { findings: {}, problems: ['did not finish'] };
  });
  if (problems.length > 0) process.exitCode = 1;
  const { acknowledged, lost, disordered, repeated, transactional, reruns } = findings;
  return [
    ...[scenario.name, database, acknowledged, lost, disordered],
    transactional === false ? `${repeated} (no transaction)` : repeated,
    reruns,
    Math.round((Date.now() - startedAt) / 1000),
    problems.length > 0 ? `FAILED: ${problems.join(', ')}` : (scenario.passed ?? 'ok'),
  ].map((cell) => `${cell ?? ''}`);
}

function printTable(rows: string[][]) {
  const widths = COLUMNS.map((name, n) =>
    Math.max(name.length, ...rows.map((row) => row[n].length)),
  );
  for (const row of [COLUMNS, widths.map((width) => '-'.repeat(width)), ...rows]) {
    console.log(`| ${row.map((cell, n) => cell.padEnd(widths[n])).join(' | ')} |`);
  }
}

async function main() {
  const options = { short: { type: 'boolean' }, only: { type: 'string', default: '' } } as const;
  const { short, only } = parseArgs({ options }).values;
  const size = short ? { events: 1500, rounds: 1 } : { events: 10_000, rounds: 3 };
  const rows = [];
  for (const scenario of SCENARIOS) {
    for (const database of scenario.databases) {
      const label = `${scenario.name} on ${database}`;
      if (!label.toLowerCase().includes(only.toLowerCase())) continue;
      console.error(`Running ${label}`);
      rows.push(await rowOf(scenario, database, size));
    }
  }
  if (rows.length === 0) throw new Error(`No scenario or store is named like "${only}".`);
  printTable(rows);
}

// A run that failed to start may have left a server open. Each one's guard ends it on exit.
main().then(
  () => process.exit(),
  (error) => {
    console.error(error.message);
    process.exit(1);
  },
);

import { parseArgs } from 'node:util';

function refuse(problem: string): never {
  console.error(`${problem}\nUsage: [PORT=3000] npm start [-- --once]`);
  process.exit(2);
}

export function readSettings() {
  const port = process.env.PORT?.trim() || '3000';
  if (!/^\d+$/.test(port) || Number(port) > 65535) refuse('PORT must be from 0 to 65535.');
  try {
    const { values } = parseArgs({ options: { once: { type: 'boolean' } } });
    return { once: values.once, port: Number(port) };
  } catch (error) {
    refuse((error as Error).message);
  }
}

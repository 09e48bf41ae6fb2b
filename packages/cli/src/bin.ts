#!/usr/bin/env node
import { run } from './program.js';

// A reader such as `head` may leave before the output ends.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

void run(process.argv).then(() => {
  // A driver that is still waiting on a silent server must not keep the process alive.
  process.stdout.write('', () => process.stderr.write('', () => process.exit()));
});

import { hash } from 'node:crypto';
import { constants, mkdirSync, watch } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Label, Signals } from '@tmailr-webhook/core/internal';

/** Truncating first would make each signal two events. */
const WRITE_IN_PLACE = constants.O_WRONLY | constants.O_CREAT;

/**
 * Processes that share a file wake each other through a folder beside it, which has one file for each
 * table and scope. Writing that file is the signal, and it carries no message. Where the folder cannot
 * be made or watched, polling still finds the work.
 */
export function signalsBeside(file: string, table: string): Signals {
  const folder = `${file}-signals`;
  const nameOf = (scope: Label): string => hash('sha256', `${table} ${scope}`).slice(0, 16);

  return {
    // The first listener makes the folder, so nothing is written until somebody has listened.
    notify: (scope) =>
      writeFile(path.join(folder, nameOf(scope)), '\n', { flag: WRITE_IN_PLACE }).catch(() => {}),
    listen(scope, hear) {
      const name = nameOf(scope);
      try {
        mkdirSync(folder, { recursive: true });
        const watcher = watch(folder, { persistent: false }, (_, changed) => {
          if (changed === name) hear('');
        });
        watcher.on('error', () => watcher.close());
        return () => watcher.close();
      } catch {
        return () => {};
      }
    },
  };
}

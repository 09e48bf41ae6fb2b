import { statSync } from 'node:fs';
import { WebhookError } from '@tmailr-webhook/core';

function identityOf(path: string): string | undefined {
  const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
  return stats && `${stats.dev}:${stats.ino}`;
}

/**
 * SQLite goes on committing to a file that has been deleted or replaced, where nobody will find the
 * write. This notices, by comparing the files at their paths with those that were opened. It opens
 * none of them: closing a descriptor would drop the process's locks on that file.
 */
export class FileGuard {
  readonly #file: string;
  readonly #identities = new Map<string, string | undefined>();

  /** `file` is `''` for a database in memory, which has nothing to guard. */
  constructor(file: string) {
    this.#file = file;
    if (file) this.#identities.set(file, identityOf(file));
  }

  /** Call it once the write-ahead log is open. From then on SQLite keeps it in place. */
  addLog(): void {
    const [log, index] = [`${this.#file}-wal`, `${this.#file}-shm`];
    if (this.#identities.has(log)) return;
    this.#identities.set(log, identityOf(log));
    // There is no index file under `locking_mode = EXCLUSIVE`.
    if (identityOf(index)) this.#identities.set(index, identityOf(index));
  }

  check(): void {
    for (const [path, identity] of this.#identities) {
      if (identity && identityOf(path) === identity) continue;
      const hint =
        path === this.#file
          ? ''
          : ' A second SQLite binding in this process does that when it closes the file: give the ' +
            'store a file of its own, or your own Database.';
      throw new WebhookError(
        'store_unavailable',
        `${path} was deleted or replaced while it was open, so writes would be lost.${hint} Restart the process.`,
      );
    }
  }
}

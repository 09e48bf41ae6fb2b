import path from 'node:path';
import { sqliteStore } from '@tmailr-webhook/sql';
import Database from 'libsql';
import { removeFolder, tempFolder } from '../../../test/support/servers/process.js';

/** Gives each test a folder of its own, and closes what it opened there. */
export function sqliteFiles() {
  let folder;
  const opened = [];
  beforeEach(() => void (folder = tempFolder('sqlite')));
  afterEach(() => {
    for (const one of opened.splice(0)) if (one.open !== false) one.close();
    removeFolder(folder);
  });
  const file = (name = 'app.db') => path.join(folder, name);
  const keep = (one) => (opened.push(one), one);
  return {
    file,
    connect: (name?) => keep(new Database(file(name))),
    open: (options?, name?) => keep(sqliteStore(file(name), options)),
  };
}

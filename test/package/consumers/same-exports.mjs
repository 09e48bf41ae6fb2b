// `import` must give every name that `require` does, and the very same object.
import assert from 'node:assert/strict';
import required from './commonjs/entries.js';
import * as imported from './module/entries.js';

for (const [entry, namespace] of Object.entries(imported)) {
  const names = Object.keys(required[entry]).filter((name) => name !== 'default');
  assert(names.length > 0, `${entry} of entries.ts exports nothing`);
  for (const name of names) {
    assert.equal(namespace[name], required[entry][name], `import does not give ${name}`);
  }
}

import assert from 'node:assert/strict';
import { root } from '../workspace.mjs';
import { run, tool } from './run.mjs';

/** Checks what a packed package holds, and that its manifest and types agree with it. */
export function checkTarball(tarball) {
  const manifest = run(root, 'tar', '-xzOf', tarball, 'package/package.json');
  assert(!manifest.includes('workspace:'), 'Its package.json has a workspace: range');

  run(root, tool('publint'), 'run', tarball, '--strict');
  // The command's package has nothing to import.
  if (JSON.parse(manifest).types) run(root, tool('attw'), tarball, '--no-definitely-typed');

  const files = run(root, 'tar', '-tzf', tarball).split('\n');
  for (const name of ['README.md', 'LICENSE']) {
    assert(files.includes(`package/${name}`), `It has no ${name}`);
  }
}

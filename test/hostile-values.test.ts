import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';

it("lives through whatever a user's code throws or returns", async () => {
  const script = path.join(__dirname, 'fixtures/hostile.cjs');
  const { stdout } = await promisify(execFile)(process.execPath, [script, '120']);
  expect(Object.values(JSON.parse(stdout))).toEqual(Array(28).fill(120));
}, 120_000);

import fs from 'node:fs';
import path from 'node:path';

const ROOT = path.join(__dirname, '../..');
const read = (...file) => fs.readFileSync(path.join(ROOT, ...file), 'utf8');
const reports = fs.readdirSync(path.join(ROOT, 'api')).filter((file) => file.endsWith('.md'));

it.each(reports)('the reference names every export in api/%s', (report) => {
  const reference = read('docs/reference.md');
  const exported = /^export \{([^}]+)\}/m.exec(read('api', report))[1].match(/\w+/g);
  expect(exported.filter((name) => !reference.includes(`\`${name}\``))).toEqual([]);
});

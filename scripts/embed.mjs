// Copies each folder's .sql and .lua files into a module beside them, so that bundlers take them along.
import fs from 'node:fs';
import path from 'node:path';
import { packageNames, root } from './workspace.mjs';

const folders = new Map();
for (const name of packageNames) {
  const source = path.join(root, 'packages', name, 'src');
  for (const file of fs.readdirSync(source, { recursive: true }).sort()) {
    if (!/\.(sql|lua)$/.test(file)) continue;
    const folder = path.join(source, path.dirname(file));
    const text = fs.readFileSync(path.join(source, file), 'utf8').replaceAll('\r\n', '\n');
    folders.set(folder, { ...folders.get(folder), [path.parse(file).name]: text });
  }
}

for (const [folder, files] of folders) {
  const names = Object.keys(files).map((name) => JSON.stringify(name));
  const target = path.join(folder, 'files.generated.ts');
  const code =
    '// Written by scripts/embed.mjs from the files in this folder.\n' +
    `export const FILES: Record<${names.join(' | ')}, string> = ${JSON.stringify(files, null, 2)};\n`;
  if (!fs.existsSync(target) || fs.readFileSync(target, 'utf8') !== code) {
    fs.writeFileSync(target, code);
  }
}

// Compiles each ```ts block of the docs, or of the pages given, as a strict module against the build.
// A .ts file is one snippet, and --docs-of FOLDER adds the docs of another checkout.
// A block opened with ```ts file=PATH must equal that file instead, which its own suite compiles and runs.
import fs from 'node:fs';
import path from 'node:path';
import { parseArgs } from 'node:util';
import ts from 'typescript';
import { root } from './workspace.mjs';

const BLOCK = /^[ \t]*(`{3,})(\w*)(?: file=(\S+))?.*\r?\n([^]*?)^[ \t]*\1[ \t]*$/gm;

const OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.Node16,
  lib: ['lib.es2023.d.ts'],
  types: ['node', 'jest'],
  typeRoots: [path.join(root, 'node_modules/@types')],
  paths: { '@tmailr-webhook/*': [path.join(root, 'dist/*/index.d.ts')] },
};

function pagesOf(checkout) {
  const docs = fs.readdirSync(path.join(checkout, 'docs')).map((name) => `docs/${name}`);
  const readmes = fs
    .readdirSync(path.join(checkout, 'packages'))
    .map((name) => `packages/${name}/README.md`);
  return ['README.md', ...docs, ...readmes]
    .map((page) => path.join(checkout, page))
    .filter((page) => page.endsWith('.md') && fs.existsSync(page));
}

function snippetsOf(page) {
  const text = fs.readFileSync(page, 'utf8');
  if (page.endsWith('.ts')) return [{ page, code: text, firstLine: 1 }];
  return [...text.matchAll(BLOCK)]
    .filter(([, , language, copyOf]) => copyOf || language === 'ts' || language === 'typescript')
    .map(({ 3: copyOf, 4: code, index }) => ({
      page,
      copyOf,
      code,
      firstLine: text.slice(0, index).split('\n').length + 1,
    }));
}

const { values, positionals } = parseArgs({
  options: { 'docs-of': { type: 'string' } },
  allowPositionals: true,
});
const checkout = values['docs-of'] ?? (positionals.length === 0 && root);
const pages = [...(checkout ? pagesOf(checkout) : []), ...positionals];
const blocks = pages.flatMap(snippetsOf);
const stale = blocks.filter(({ page, copyOf, code }) => {
  const home = checkout && page.startsWith(path.join(checkout, '/')) ? checkout : root;
  return copyOf && ts.sys.readFile(path.join(home, copyOf)) !== code;
});
for (const { page, firstLine, copyOf } of stale) {
  console.error(`${path.relative('.', page)}:${firstLine}: differs from ${copyOf}`);
}

// The files exist only in memory. At the root, they find `tmailr-webhook` as a user's code does.
const snippets = new Map(
  blocks
    .filter(({ copyOf }) => !copyOf)
    .map((snippet, n) => [path.join(root, `snippet-${n}.mts`), snippet]),
);
const snippetIn = (file) => snippets.get(path.resolve(file));

const host = ts.createCompilerHost(OPTIONS);
host.readFile = (file) => snippetIn(file)?.code ?? ts.sys.readFile(file);
const problems = ts.getPreEmitDiagnostics(ts.createProgram([...snippets.keys()], OPTIONS, host));

for (const { file, start, messageText } of problems) {
  const snippet = file && snippetIn(file.fileName);
  const line = file?.getLineAndCharacterOfPosition(start).line;
  const place = snippet
    ? `${path.relative('.', snippet.page)}:${snippet.firstLine + line}`
    : (file?.fileName ?? 'tsc');
  console.error(`${place}: ${ts.flattenDiagnosticMessageText(messageText, '\n')}`);
}
const errors = stale.length + problems.length;
console.log(`${blocks.length} snippets in ${pages.length} pages, ${errors} errors`);
if (errors > 0 || blocks.length === 0) process.exitCode = 1;

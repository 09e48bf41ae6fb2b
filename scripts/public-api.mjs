// Reads a package's public API from its declaration files.
import path from 'node:path';
import ts from 'typescript';
import { manifestIn } from './workspace.mjs';

const printer = ts.createPrinter({ removeComments: true });

const isHidden = (node) =>
  ts.getJSDocTags(node).some((tag) => tag.tagName.text === 'internal') ||
  (node.name !== undefined && ts.isPrivateIdentifier(node.name));
const isMember = (node) => ts.isTypeElement(node) || ts.isClassElement(node);
const statementOf = (node) => (ts.isVariableDeclaration(node) ? node.parent.parent : node);
const isTopLevel = (node) => node.parent !== undefined && ts.isSourceFile(node.parent);
const isAugmentation = (node) => ts.isModuleDeclaration(node) && ts.isAmbientModule(node);

/** Prints a declaration without comments, `export` or hidden members, and reports each name in it. */
function print(statement, onName) {
  function visit(node) {
    if (node.kind === ts.SyntaxKind.ExportKeyword) return undefined;
    if (isMember(node) && isHidden(node)) return undefined;
    if (ts.isIdentifier(node)) onName(node);
    return ts.visitEachChild(node, visit, undefined);
  }
  return printer.printNode(ts.EmitHint.Unspecified, visit(statement), statement.getSourceFile());
}

/**
 * For each entry point: the names that it exports, their declarations, and those of the unexported
 * types that they refer to, which are promised just as much.
 */
export function publicApi(folder) {
  const manifest = manifestIn(folder);
  const entries = Object.entries(manifest.exports).filter(([, target]) => target.types);
  const files = entries.map(([, { types }]) => path.resolve(folder, types));
  const program = ts.createProgram(files, { module: ts.ModuleKind.Node16, types: ['node'] });
  const checker = program.getTypeChecker();

  const resolve = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const isOwn = (file) =>
    !program.isSourceFileFromExternalLibrary(file) && !program.isSourceFileDefaultLibrary(file);
  const statementsOf = (symbol) =>
    (resolve(symbol).declarations ?? [])
      .map(statementOf)
      .filter((node) => isTopLevel(node) && !isAugmentation(node) && isOwn(node.getSourceFile()));
  const byName = (a, b) => (a.name < b.name ? -1 : Number(a.name > b.name));

  const modules = files.map((file) => {
    const source = program.getSourceFile(file);
    if (!source) throw new Error(`${file} is missing. Run npm run build.`);
    const exports = checker
      .getExportsOfModule(checker.getSymbolAtLocation(source))
      .filter((symbol) => !resolve(symbol).declarations?.every(isHidden))
      .sort(byName);
    return { source, exports };
  });
  const exported = new Set(modules.flatMap(({ exports }) => exports.map(resolve)));

  return modules.map(({ source, exports }, n) => {
    const referred = new Set();
    function follow(identifier) {
      const symbol = checker.getSymbolAtLocation(identifier);
      if (symbol && !exported.has(resolve(symbol))) referred.add(resolve(symbol));
    }
    const printAll = (statements) => statements.map((statement) => print(statement, follow));

    const declarations = printAll([
      ...exports.flatMap(statementsOf).filter((statement) => !isHidden(statement)),
      ...source.statements.filter(isAugmentation),
    ]);
    // Printing adds to the set, and the loop goes on to what was added.
    const unexported = [];
    for (const symbol of referred) {
      const promised = statementsOf(symbol).filter((statement) => !isHidden(statement));
      unexported.push({ name: symbol.name, code: printAll(promised) });
    }
    return {
      specifier: path.posix.join(manifest.name, entries[n][0]),
      folder: path.basename(path.dirname(files[n])),
      names: exports.map(({ name }) => name),
      declarations,
      unexported: unexported.sort(byName).flatMap(({ code }) => code),
    };
  });
}

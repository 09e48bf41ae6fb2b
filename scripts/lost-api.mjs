// Finds the lines of a released API report that today's lacks.
const DECLARATION =
  /^(?:declare )?(?:abstract )?(?:interface|type|class|function|const|enum) (\w+)/;

/** Each line as `DECLARATION: line`, so that the same text in another type does not stand in for it. */
function linesOf(report) {
  const code = [...report.matchAll(/^```ts\n([^]*?)^```/gm)].map(([, block]) => block).join('');
  const [list = '', names = ''] = /^export \{([^}]*)\};/m.exec(code) ?? [];
  const lines = (names.match(/\w+/g) ?? []).map((name) => `export: ${name}`);
  let declaration;
  for (const line of code.replace(list, '').split('\n')) {
    declaration = DECLARATION.exec(line)?.[1] ?? declaration;
    // A list that grows moves its punctuation.
    const text = line.trim().replace(/^\| |[,;]$/g, '');
    if (/\w/.test(text)) lines.push(`${declaration}: ${text}`);
  }
  return lines;
}

export function lostLines(released, current) {
  const left = linesOf(current);
  return linesOf(released).filter((line) => {
    const index = left.indexOf(line);
    if (index !== -1) left.splice(index, 1);
    return index === -1;
  });
}

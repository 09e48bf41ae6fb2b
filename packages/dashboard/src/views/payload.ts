import { type Content, html, NEWLINE } from './html.js';

const MAX_CHARACTERS = 65_536;
const MAX_LINES = 2000;
const MAX_INDENT = 20;

/** A string, perhaps cut short, with its colon if it is a key; `{}` or `[]`; a mark; a literal. */
const TOKEN = /("(?:[^"\\]|\\.)*"?)(\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s"{}[\],]+/gs;

/**
 * Indents JSON from its text rather than its parsed value, so that large numbers, repeated keys and
 * escapes appear as they were sent. Any other body, such as a form, is shown as it was parsed.
 */
export function formatPayload(
  body: Buffer,
  parsed: unknown,
): { content: Content; complete: boolean } {
  const sent = body.toString();
  const text = /^\s*[{[]/.test(sent) ? sent : JSON.stringify(parsed ?? null);
  const content: Content[] = [];
  let depth = 0;
  let lines = 1;

  function newLine(deeperBy: number): Content {
    depth += deeperBy;
    lines++;
    return [NEWLINE, '  '.repeat(Math.max(0, Math.min(depth, MAX_INDENT)))];
  }

  for (const [token, string, colon] of text.slice(0, MAX_CHARACTERS).matchAll(TOKEN)) {
    if (lines > MAX_LINES) return { content, complete: false };
    if (colon) content.push(html`<span class="property">${string}</span>`, ': ');
    else if (string) content.push(html`<span class="string">${string}</span>`);
    else if (token === '{' || token === '[') content.push(token, newLine(1));
    else if (token === '}' || token === ']') content.push(newLine(-1), token);
    else if (token === ',') content.push(token, newLine(0));
    else content.push(html`<span class="literal">${token.replace(/\s/g, '')}</span>`);
  }
  return { content, complete: text.length <= MAX_CHARACTERS };
}

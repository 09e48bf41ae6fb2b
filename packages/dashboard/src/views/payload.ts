import { isUtf8 } from 'node:buffer';
import { safely } from '@tmailr-webhook/core/internal';
import { type Content, html, joinLines, NEWLINE } from './html.js';

const MAX_CHARACTERS = 65_536;
const MAX_LINES = 2000;
const MAX_INDENT = 20;

/** A string, perhaps cut short, with its colon if it is a key; `{}` or `[]`; a mark; a literal. */
const TOKEN = /("(?:[^"\\]|\\.)*"?)(\s*:)?|\{\s*\}|\[\s*\]|[{}[\],]|[^\s"{}[\],]+/gs;

interface Formatted {
  content: Content;
  /** False if only the start is shown. */
  complete: boolean;
}

/** A body that was sent, which may be anything. Only JSON is indented, and other bytes are in hex. */
export function formatSent(body: Buffer): Formatted {
  const start = body.subarray(0, MAX_CHARACTERS + 1);
  const text = isUtf8(body) ? body.toString() : start.toString('hex').replace(/../g, '$& ');
  if (/^\s*[{[]/.test(text) && safely(() => JSON.parse(text) as unknown))
    return formatPayload(body, null);
  const lines = text.slice(0, MAX_CHARACTERS).split('\n');
  return {
    content: joinLines(lines.slice(0, MAX_LINES)),
    complete: text.length <= MAX_CHARACTERS && lines.length <= MAX_LINES,
  };
}

/**
 * Indents JSON from its text rather than its parsed value, so that large numbers, repeated keys and
 * escapes appear as they were sent. Any other body, such as a form, is shown as it was parsed.
 */
export function formatPayload(body: Buffer, parsed: unknown): Formatted {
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

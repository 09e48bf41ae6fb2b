// Sets a few values in a JSON body, and leaves every other byte as it is. Parsing the body and
// writing it again would round large numbers, and garble text that is not UTF-8. So the bytes are
// read as Latin-1, which maps each to one character and back.
import { stringifyJson } from '../../../base/json.js';

type Edit = [steps: string[], value: unknown];

interface Member {
  /** An array's members are named by their index. */
  name: string;
  start: number;
  end: number;
}

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]]|[^\s,:{}[\]]+/g;

const written = (value: unknown) => Buffer.from(stringifyJson(value)).toString('latin1');

/** Where each value of an object or array is. `json` begins with its bracket. */
function membersOf(json: string): Member[] {
  const parts: { start: number; end: number }[] = [];
  let depth = 0;
  for (const { 0: token, index } of json.matchAll(TOKEN)) {
    const closes = token === '}' || token === ']';
    if (depth === 1 && !closes) parts.push({ start: index, end: index });
    if (token === '{' || token === '[') depth++;
    else if (closes && --depth === 0) break;
    const part = parts.at(-1);
    if (part) part.end = index + token.length;
  }
  if (json.startsWith('[')) return parts.map((part, index) => ({ name: String(index), ...part }));
  // An object's parts are names and values in turn.
  return parts.flatMap((part, index) => {
    const name = index % 2 === 1 && parts[index - 1];
    return name ? { name: JSON.parse(json.slice(name.start, name.end)) as string, ...part } : [];
  });
}

/** Applies the edits to one JSON value. A member that exists is replaced in place, and the rest are appended. */
function edited(given: string, edits: Edit[]): string {
  const whole = edits.find(([steps]) => steps.length === 0);
  if (whole) return written(whole[1]);
  const byName = new Map<string, Edit[]>();
  for (const [[name = '', ...rest], value] of edits) {
    byName.set(name, [...(byName.get(name) ?? []), [rest, value]]);
  }
  const isList = given.startsWith('[') && [...byName.keys()].every((name) => /^\d+$/.test(name));
  const json = isList || given.startsWith('{') ? given : '{}';

  const members = membersOf(json);
  let result = json.slice(0, 1);
  let copied = 1;
  for (const { name, start, end } of members) {
    const inner = byName.get(name);
    const value = json.slice(start, end);
    result += json.slice(copied, start) + (inner ? edited(value, inner) : value);
    copied = end;
  }
  for (const { name } of members) byName.delete(name);
  for (const [name, inner] of isList ? [] : byName) {
    result += `${result.length > 1 ? ',' : ''}${written(name)}:${edited('', inner)}`;
  }
  return result + json.slice(copied);
}

/**
 * @internal `body` must be a JSON object or array. Each key of `values` is a path such as
 * `items.0.id`, and objects are made on the way where there are none.
 */
export function editJson(body: Buffer, values: Record<string, unknown>): Buffer {
  const text = body.toString('latin1');
  const start = text.search(/[{[]/);
  const edits = Object.entries(values).map(([path, value]): Edit => [path.split('.'), value]);
  return Buffer.from(text.slice(0, start) + edited(text.slice(start), edits), 'latin1');
}

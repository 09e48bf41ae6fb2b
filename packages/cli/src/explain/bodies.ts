import { tryParseJson } from '@tmailr-webhook/core/internal';
import { indented, writable } from '../io/output.js';

/** What the sender may have signed, and what it means if so. */
export interface Guess<Value> {
  value: Value;
  code: string;
  message: string;
}

const RAW_BYTES = 'Verify the bytes as they arrived.';
const JSON_STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;

const outsideStrings = (json: string, pattern: string, change: (found: string) => string) =>
  json.replace(new RegExp(`${JSON_STRING}|${pattern}`, 'g'), (found) =>
    found.startsWith('"') ? found : change(found),
  );

const escaped = (json: string, characters: RegExp) =>
  json.replace(characters, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** The ways in which JavaScript, Python, PHP, Go and Rails write one value. */
function* serialisations(body: Buffer): Generator<string> {
  const payload = writable(tryParseJson(body));
  if (payload === undefined) return;
  // Removing the spaces keeps a number such as 1.0, which parsing would rewrite.
  const squeezed = outsideStrings(body.toString(), '\\s+', () => '');
  const compact = [squeezed, JSON.stringify(payload)];
  const layouts = new Set([
    ...compact,
    ...compact.map((json) => outsideStrings(json, '[,:]', (mark) => `${mark} `)),
    ...[2, 4, '\t'].map((indent) => indented(payload, indent) ?? squeezed),
  ]);
  for (const json of layouts) {
    const ascii = escaped(json, /[\u0080-\uffff]/g);
    const styles = [json, ascii, ascii.replace(/\\?\//g, '\\/'), escaped(json, /[<>&]/g)];
    for (const style of new Set(styles)) yield* [style, `${style}\n`];
  }
}

/** Bodies that could have turned into this one on the way, the smallest change first. */
export function* bodyGuesses(body: Buffer): Generator<Guess<Buffer>> {
  const bytes = body.toString('latin1');
  const guess = (text: string, code: string, message: string): Guess<Buffer> => ({
    value: Buffer.from(text, 'latin1'),
    code,
    message,
  });

  const added = `The body has gained a trailing newline or space, as from an editor or echo. ${RAW_BYTES}`;
  const lost = `The body has lost its trailing newline, as from trim() or a shell's $(...). ${RAW_BYTES}`;
  const trimmed = bytes.trimEnd();
  yield guess(bytes.replace(/\r?\n$/, ''), 'trailing_newline', added);
  yield guess(trimmed, 'trailing_newline', added);
  for (const ending of ['\n', '\r\n']) {
    yield guess(trimmed + ending, 'trailing_newline', trimmed === bytes ? lost : added);
  }

  const endings = `The body's line endings were changed between LF and CRLF. ${RAW_BYTES}`;
  for (const ending of ['\n', '\r\n']) {
    for (const text of [bytes, trimmed]) {
      yield guess(text.replace(/\r?\n/g, ending), 'line_endings', endings);
    }
  }

  const BOM = '\xEF\xBB\xBF';
  const mark = `A byte order mark was added to the body, or taken from it. ${RAW_BYTES}`;
  yield guess(bytes.startsWith(BOM) ? bytes.slice(3) : BOM + bytes, 'byte_order_mark', mark);

  const charset = `The body was decoded as text in another character set. ${RAW_BYTES}`;
  yield guess(body.toString(), 'body_charset', charset);
  yield { value: Buffer.from(bytes), code: 'body_charset', message: charset };
  const normalised = `The body's accents were rewritten by Unicode normalisation. ${RAW_BYTES}`;
  for (const form of ['NFC', 'NFD']) {
    const value = Buffer.from(body.toString().normalize(form));
    yield { value, code: 'body_charset', message: normalised };
  }

  const message =
    'The body was parsed and re-serialised: the signature matches the same JSON, written another way. ' +
    'Verify the raw bytes, before any JSON parser.';
  for (const json of serialisations(body)) {
    yield { value: Buffer.from(json), code: 'reserialised_body', message };
  }
}

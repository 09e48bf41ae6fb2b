import { tryParseJson } from '@tmailr-webhook/core/internal';
import { indented, writable } from '../io/output.js';
import type { GivenSecret } from '../io/secret.js';

export interface Cause {
  code: string;
  message: string;
}

/** What the provider may have signed, and what it means if so. */
interface Guess<Value> extends Cause {
  value: Value;
}

const RAW_BYTES = 'Verify the bytes as they arrived.';
const BOM = '\xEF\xBB\xBF';
const MARK = `A byte order mark was added to the body, or taken from it. ${RAW_BYTES}`;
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

/** Bodies that one change could have turned into this one, the smallest change first. */
function* edits(body: Buffer): Generator<Guess<Buffer>> {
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

  if (!bytes.startsWith(BOM)) yield guess(BOM + bytes, 'byte_order_mark', MARK);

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

/** The body before an editor or a shell saved it in an encoding of its own. */
function* unsaved(body: Buffer): Generator<Guess<Buffer>> {
  if (body.toString('latin1', 0, BOM.length) === BOM) {
    yield { value: body.subarray(BOM.length), code: 'byte_order_mark', message: MARK };
  }
  // A webhook's text has no zero byte, and UTF-16 has one for each ASCII character.
  if (!body.includes(0)) return;
  const message = `The body was saved as UTF-16, as PowerShell's > does. ${RAW_BYTES}`;
  for (const encoding of ['utf-16le', 'utf-16be']) {
    const value = Buffer.from(new TextDecoder(encoding).decode(body));
    yield { value, code: 'body_charset', message };
  }
}

/** What the provider may have signed. Saving a file often changes its encoding and its lines at once. */
export function* bodyGuesses(body: Buffer): Generator<{ value: Buffer; causes: Cause[] }> {
  for (const saved of unsaved(body)) {
    yield { value: saved.value, causes: [saved] };
    for (const edit of edits(saved.value)) yield { value: edit.value, causes: [saved, edit] };
  }
  for (const edit of edits(body)) yield { value: edit.value, causes: [edit] };
}

type SecretGuess = Guess<string | Buffer>;

/** Secrets that the provider may hold in place of this one. No message quotes any of them. */
export function secretGuesses({ secret, untrimmed }: GivenSecret): SecretGuess[] {
  const bare = secret.replace(/^whsec_/, '');
  const each = (values: (string | Buffer)[], code: string, message: string) =>
    values
      .filter((value) => value.length > 0 && value !== secret)
      .map((value) => ({ value, code, message }));

  return [
    ...each(
      [untrimmed, `${secret}\n`, `${secret}\r\n`, `${secret}\r`, `${secret} `, ` ${secret}`],
      'secret_whitespace',
      "The provider's copy of the secret has whitespace around it, such as a newline from echo or a file. Remove it there.",
    ),
    ...each(
      [secret.replace(/[\s\p{Cf}]|\\[rn]$/gu, '')],
      'secret_whitespace',
      'Your copy of the secret has whitespace or an invisible character in it. Copy it again.',
    ),
    ...each(
      [secret.replace(/^(?:export )?[A-Z_]+=(?=[^=])/, '').replace(/^(["'])(.*)\1$/, '$2')],
      'secret_wrapped',
      'Your copy of the secret includes quotation marks or NAME=. Keep the value alone.',
    ),
    ...each(
      [bare, `whsec_${bare}`],
      'secret_prefix',
      'One side has the secret with its whsec_ prefix, and the other without. The prefix is part of it.',
    ),
    ...each(
      [Buffer.from(bare, 'base64'), Buffer.from(bare, 'hex'), Buffer.from(secret)],
      'secret_encoding',
      'One side decodes the secret from base64 or hex, and the other uses its text as the key.',
    ),
  ];
}

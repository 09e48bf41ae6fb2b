import type { GivenSecret } from '../io/secret.js';
import type { Guess } from './bodies.js';

type SecretGuess = Guess<string | Buffer>;

/** Secrets that the sender may hold in place of this one. No message quotes any of them. */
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
      "The sender's copy of the secret has whitespace around it, such as a newline from echo or a file. Remove it there.",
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

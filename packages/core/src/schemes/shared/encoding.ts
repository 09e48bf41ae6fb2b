export type Encoding = 'hex' | 'base64' | 'base64url';

/**
 * The bytes of `text`, or `undefined` unless it is exactly how they are written.
 * `Buffer.from` alone would skip stray characters.
 */
export function decode(text: string, encoding: Encoding): Buffer | undefined {
  const bytes = Buffer.from(text, encoding);
  if (encoding === 'hex')
    return /^[\da-f]*$/i.test(text) && text.length % 2 === 0 ? bytes : undefined;
  return bytes.toString(encoding) === text ? bytes : undefined;
}

/** Drops the entries that are broken, since one good signature is enough. */
export function decodeAll(texts: readonly string[], encoding: Encoding): Buffer[] {
  return texts.map((text) => decode(text, encoding)).filter((bytes) => bytes !== undefined);
}

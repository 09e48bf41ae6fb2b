import { urlToHttpOptions } from 'node:url';

/** Hides the user and password of any URL in a text, however badly the URL is formed. */
export function withoutCredentials(text: string): string {
  return text.replace(/(:\/\/).*@/gs, '$1***@').replace(/(password=)[^&']*/gi, '$1***');
}

/** The ways in which an endpoint might write a secret into its answer. */
export function spellingsOf(secret: string): string[] {
  const bare = secret.replace(/^whsec_(?=.{8})/, '');
  const inJson = JSON.stringify(bare).slice(1, -1);
  return [secret, bare, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(bare)];
}

export function withoutSecrets(text: string, secrets: string[]): string {
  return secrets
    .filter(Boolean)
    .flatMap(spellingsOf)
    .reduce((rest, spelling) => rest.replaceAll(spelling, '***'), text);
}

/** What may be a credential in an address, as a request to it carries that. */
export function credentialsIn(url: string): string[] {
  const { auth } = urlToHttpOptions(new URL(url));
  return [new URL(url).search.slice(1), Buffer.from(auth ?? '').toString('base64')];
}

const BODY = `'{"id":"evt_'$t'","type":"message.received","data":{"from":"you@example.com","subject":"Hello from curl"}}'`;

/** The receiver trims its secret, so the shell must too. */
function secretFromEnvironment(): string {
  const secret = process.env.TMAILR_WEBHOOK_SECRET ?? '';
  return secret === secret.trim()
    ? '"$TMAILR_WEBHOOK_SECRET"'
    : `"$(printf %s "$TMAILR_WEBHOOK_SECRET" | awk 'NF' | sed 's/^[[:space:]]*//; s/[[:space:]]*$//')"`;
}

/** A shell line that signs and sends an event. It spells out only a secret that was made up. */
export function curlLine(url: string, madeUpSecret?: string): string {
  const key = madeUpSecret ? `'${madeUpSecret}'` : secretFromEnvironment();
  return [
    't=$(date +%s)',
    `body=${BODY}`,
    `sig=$(printf %s "$t.$body" | openssl dgst -sha256 -hmac ${key} | sed 's/.* //')`,
    `curl -sS --noproxy '*' -w '\\n' ${url} -H "x-tmailr-signature: t=$t,v1=$sig" -d "$body"`,
  ].join('; ');
}

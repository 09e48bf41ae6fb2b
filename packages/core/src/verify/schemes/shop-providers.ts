// The shop platforms. Each signs the body alone, and gives the topic in a header.
import type { Scheme, SchemeRequest } from './scheme.js';
import { sha256Hex } from './shared/digest.js';
import { headerHmac } from './shared/hmac-signing.js';
import { emptyOk, provider } from './shared/provider.js';
import { hasHeader, header } from './shared/reading.js';

const SHOPIFY_SIGNATURE = 'x-shopify-hmac-sha256';

/** Events deliveries name every header without the `x-`. */
function shopifyHeader({ headers }: SchemeRequest, name: string): string {
  return header(headers, `${hasHeader(headers, SHOPIFY_SIGNATURE) ? 'x-' : ''}shopify-${name}`);
}

export const shopify: Scheme<Buffer> = provider({
  name: 'shopify',
  storeTimeoutMs: 4000,
  signing: headerHmac({
    header: SHOPIFY_SIGNATURE,
    otherHeader: 'shopify-hmac-sha256',
    encoding: 'base64',
  }),
  id: { header: 'x-shopify-webhook-id' },
  type: { header: 'x-shopify-topic' },

  identify: (_payload, request) => ({
    id: shopifyHeader(request, 'webhook-id'),
    type: shopifyHeader(request, 'topic'),
  }),
});

const WOO_SIGNATURE = 'x-wc-webhook-signature';
const WOO_TOPIC = 'x-wc-webhook-topic';
const WOO_DELIVERY = 'x-wc-webhook-delivery-id';

export const woocommerce: Scheme<Buffer> = provider({
  name: 'woocommerce',
  storeTimeoutMs: 50_000,
  signing: headerHmac({ header: WOO_SIGNATURE, encoding: 'base64' }),
  type: { header: WOO_TOPIC },

  // Neither would do alone: two events in one second share their delivery id, and a product that is
  // restored and deleted again sends the same body.
  identify(_payload, { headers, body }) {
    const type = header(headers, WOO_TOPIC);
    const id = `${type}:${sha256Hex(body)}`;
    return { id, type, occurrence: headers[WOO_DELIVERY], formerId: id };
  },

  // Saving a webhook sends this, unsigned.
  preflight: ({ headers, body }) =>
    !hasHeader(headers, WOO_SIGNATURE) && /^webhook_id=\d+$/.test(body.toString())
      ? emptyOk()
      : undefined,
});

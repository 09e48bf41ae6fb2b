import Stripe from 'stripe';
import { sign, verify } from 'tmailr-webhook';
import { HEADER, SECRET } from './shared.mjs';

const SLICE_MS = 100;

const VERIFIERS = {
  product: (headers, body) => verify({ secret: SECRET, headers, body }),
  stripe: (headers, body) => Stripe.webhooks.constructEvent(body, headers[HEADER], SECRET),
};

export function both() {
  return {
    perSecond(name, event) {
      const { headers, body } = sign({ secret: SECRET, body: event });
      const startedAt = performance.now();
      let calls = 0;
      for (; performance.now() - startedAt < SLICE_MS; calls++) {
        if (VERIFIERS[name](headers, body).id !== event.id) throw new Error('Wrong event');
      }
      return (1000 * calls) / (performance.now() - startedAt);
    },
  };
}

import { tmailrWebhook } from 'tmailr-webhook/fetch';
import { deliver, type Events, options } from './deliver.js';

deliver(
  tmailrWebhook<Events>({
    ...options,
    route({ payload }) {
      // @ts-expect-error -- the payload's type reaches the route
      void payload.absent;
      console.log('handled', payload.text);
    },
  }),
);

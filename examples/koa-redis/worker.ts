// Runs what main.ts stored. It needs no secret and no port. Run as many copies as you like.
import { createWorker } from 'tmailr-webhook';
import { events } from '../events.js';
import { name, redis, store } from './store.js';

const worker = createWorker({
  name,
  store,
  events,
  handlers: {
    'message.received': ({ payload: { data } }) =>
      console.log('Filed %O from %O', data.subject, data.from),
    'message.bounced': ({ payload: { data } }) =>
      console.log('Stopped mailing %O: %O', data.to, data.reason),
  },
});
console.log('Waiting for events');

async function shutDown() {
  await worker.close();
  redis.disconnect();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);

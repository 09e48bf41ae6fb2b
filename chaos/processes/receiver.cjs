const { createReceiver } = require('tmailr-webhook');
const { settings, database, note, work, serve } = require('./app.cjs');

const store = database.store();
const effectOf = (event) =>
  database.effect
    ? store.transaction(event, (tx) => database.effect(tx, event.id))
    : note('effects', event.id);

const receiver = createReceiver({
  store,
  secret: settings.secret,
  leaseMs: settings.leaseMs,
  pollMs: 200,
  retry: { delaysMs: Array(19).fill(250) },
  orderBy: (event) => event.payload.key,
  handlers: { '*': (event) => work(() => effectOf(event)) },
});
receiver.on('retry', ({ event }) => note('reruns', event.id));

serve(receiver.listener, async () => {
  const { pending, running } = await receiver.log.counts();
  return pending + running;
});

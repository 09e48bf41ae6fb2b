// Sends each event that is posted to it, and answers 200 only once `send` has resolved.
const { json } = require('node:stream/consumers');
const { createSender } = require('tmailr-webhook/sender');
const { settings, database, note, serve } = require('./app.cjs');

const sender = createSender({
  store: database.store(),
  endpoints: () => ({ url: settings.receiverUrl, secret: settings.secret }),
  allowPrivateAddresses: true,
  timeoutMs: 2500,
  leaseMs: settings.leaseMs,
  pollMs: 200,
  retry: { delaysMs: Array(99).fill(250) },
});
sender.on('retry', ({ event, error }) => error.code === 'lease_lost' && note('reruns', event.id));

async function accept(req, res) {
  const { id, type, key } = await json(req);
  await sender.send(key, { id, type, data: null });
  res.end();
}

serve(
  (req, res) => accept(req, res).catch(() => res.writeHead(503).end()),
  async () => {
    // The receiver is asked second, so that an event cannot pass between the two counts unseen.
    const { pending, running } = await sender.log.counts();
    return pending + running || (await fetch(settings.receiverUrl)).text();
  },
);

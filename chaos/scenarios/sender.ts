import { until } from '../../test/support/wait.js';
import { violations } from '../audit.js';
import { DATABASES } from '../databases.js';
import { storm } from '../storm.js';

/** Whether the process's `send` resolved. */
const askToSend = (url: string, event: object) =>
  fetch(url, { method: 'POST', body: JSON.stringify(event), signal: AbortSignal.timeout(2500) })
    .then(({ ok }) => ok)
    .catch(() => false);

/** One sender posts to one receiver, and every round of faults kills each of them. */
export default {
  name: 'sender to receiver',
  databases: Object.keys(DATABASES),
  async run(rig, size) {
    const receiver = await rig.start('receiver.cjs');
    const sender = await rig.start('sender.cjs', { receiverUrl: receiver.url });
    const sent = await storm(rig, size, (event, over) =>
      until(() => over.throwIfAborted() ?? askToSend(sender.url, event), Infinity),
    );
    // A sender promises no order, so each event is audited as a key of its own.
    return sent.map((event) => ({ ...event, key: event.id }));
  },
  judge: violations,
};

// Exactly-once writes. A handler may run more than once, and adding to a count twice would be wrong,
// so the write and the event's "done" mark commit in one transaction. Run as many copies as you like.
import Fastify from 'fastify';
import pg from 'pg';
import { tmailrWebhook } from 'tmailr-webhook/fastify';
import { postgresStore } from 'tmailr-webhook/sql';
import { events } from '../events.js';

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL });
// Without a listener, an idle connection that drops would end the process.
pool.on('error', (error) => console.error('PostgreSQL:', error.message));

// The app's own table, which would come from your migrations. The store creates its own.
await pool.query(
  'create table if not exists mail_counts (sender text primary key, messages integer not null)',
);

const store = postgresStore(pool);

// The secret comes from TMAILR_WEBHOOK_SECRET.
const webhook = tmailrWebhook({
  path: '/webhooks',
  store,
  events,
  handlers: {
    async 'message.received'(event) {
      const { from } = event.payload.data;
      await store.transaction(event, (tx) =>
        tx.query(
          `insert into mail_counts values ($1, 1)
           on conflict (sender) do update set messages = mail_counts.messages + 1`,
          [from],
        ),
      );
      console.log('Counted a message from %O', from);
    },
  },
});

const app = Fastify();
await app.register(webhook);

const origin = await app.listen({ port: Number(process.env.PORT || 3000), host: '127.0.0.1' });
console.log(`Listening on ${origin}/webhooks`);

// Closing the app drains the handlers, which need the pool until then.
async function shutDown() {
  await app.close();
  if (!pool.ending) await pool.end();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);

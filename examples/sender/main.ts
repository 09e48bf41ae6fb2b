// Pays the invoices named on the command line, and tells a consumer about each.
//   WEBHOOK_URL=http://127.0.0.1:3000/webhooks TMAILR_WEBHOOK_SECRET=... npx tsx examples/sender/main.ts inv_1
import Database from 'libsql';
import { createSender } from 'tmailr-webhook/sender';
import { sqliteStore } from 'tmailr-webhook/sql';

const db = new Database(process.env.SQLITE_FILE || 'billing.db');
db.exec('create table if not exists payments (invoice text primary key)');

const sender = createSender({
  store: sqliteStore(db),
  // With many consumers, pass a function that finds each one in your database.
  endpoints: {
    acme: {
      url: process.env.WEBHOOK_URL || 'http://127.0.0.1:3000/webhooks',
      secret: process.env.TMAILR_WEBHOOK_SECRET ?? '',
    },
  },
  // Only so that the consumer can be on this machine. Leave it out in production.
  allowPrivateAddresses: true,
});
sender.on('done', ({ event }) => console.log('Delivered %s to %s', event.id, event.tenant));
sender.on('gone', ({ event }) => console.log('%s wants no more webhooks', event.tenant));

// The payment and its event commit together, or neither does.
const pay = db.transaction((invoice: string) => {
  void sender.send('acme', { type: 'invoice.paid', data: { invoice } }, { tx: db });
  db.prepare('insert into payments values (?)').run(invoice);
});

async function main() {
  for (const invoice of process.argv.slice(2)) {
    try {
      pay(invoice);
    } catch (error) {
      console.error('Could not pay %s: %s', invoice, (error as Error).message);
      process.exitCode = 1;
    }
  }
  // A retry that is not yet due waits in the file for the next run. A server would stay up for it.
  await sender.idle();
  console.log('Deliveries: %j', await sender.log.counts());
  await sender.close();
  db.close();
}
void main();

// The registry of endpoints, and all that the platform does with webhooks. Run as many copies as you like.
import pg from 'pg';
import { generateSecret } from 'tmailr-webhook';
import { checkEndpointUrl, createSender, RETRY_FOR_THREE_DAYS } from 'tmailr-webhook/sender';
import { postgresStore } from 'tmailr-webhook/sql';

export const EVENT_TYPES = ['invoice.created', 'invoice.paid'];

export interface Endpoint {
  id: string;
  url: string;
  types: string[];
  secret: string;
  failing_since: Date | null;
  paused: boolean;
}

// For trying it out on one machine. Never set it in production.
const allowPrivateAddresses = process.env.ALLOW_PRIVATE_ADDRESSES === '1';

// Without a listener, an idle connection that drops would end the process.
const connect = () =>
  new pg.Pool({ connectionString: process.env.DATABASE_URL }).on('error', console.error);
// The store has its own pool, so that the app's transactions cannot starve it.
export const [db, storePool] = [connect(), connect()];

// These would come from your migrations. The store creates its own tables.
await db.query(`
  create table if not exists customers (id text primary key, email text not null);
  create table if not exists invoices (id serial primary key, customer text not null, total integer not null);
  create table if not exists endpoints (
    id text primary key default 'ep_' || left(md5(gen_random_uuid()::text), 16),
    customer text not null references customers, url text not null, types text[] not null,
    secret text not null, old_secret text, rotated_at timestamptz,
    failing_since timestamptz, paused boolean not null default false)`);

export const sender = createSender({
  store: postgresStore(storePool),
  retry: RETRY_FOR_THREE_DAYS,
  allowPrivateAddresses,
  async endpoints(id) {
    // Mail goes out as a webhook too, so it is retried and survives a crash.
    if (id === 'mailer') return { url: process.env.MAIL_URL!, secret: process.env.MAIL_SECRET! };
    const { rows } = await db.query<{ url: string; secret: string[] }>(
      `select url, array[secret, case when rotated_at > now() - interval '1 day' then old_secret end] as secret
       from endpoints where id = $1`,
      [id],
    );
    return rows[0];
  },
});

export async function inTransaction(work: (tx: pg.PoolClient) => Promise<void>) {
  const tx = await db.connect();
  try {
    await tx.query('begin');
    await work(tx);
    await tx.query('commit');
  } catch (error) {
    await tx.query('rollback');
    throw error;
  } finally {
    tx.release();
  }
}

/** Sends an event to each of a customer's endpoints that wants it, if `tx` commits. */
export async function publish(tx: pg.PoolClient, customer: string, type: string, data: object) {
  const wanting = 'select id from endpoints where customer = $1 and $2 = any(types)';
  const ids = (await tx.query<Endpoint>(wanting, [customer, type])).rows.map(({ id }) => id);
  await sender.send(ids, { type, data }, { tx });
}

export const endpointsOf = async (customer: string) =>
  (await db.query<Endpoint>('select * from endpoints where customer = $1 order by url', [customer]))
    .rows;

export async function register(customer: string, url: string, types: string[]) {
  await checkEndpointUrl(url, { allowPrivateAddresses });
  const insert = 'insert into endpoints (customer, url, types, secret) values ($1, $2, $3, $4)';
  await db.query(insert, [customer, url, types, generateSecret()]);
}

/** For a day, requests carry a signature for the old secret as well. */
export const rotate = ({ id }: Endpoint) =>
  db.query(
    'update endpoints set old_secret = secret, secret = $2, rotated_at = now() where id = $1',
    [id, generateSecret()],
  );

export const sendTest = ({ id }: Endpoint) => sender.send(id, { type: 'test', data: {} });

/** Both what was given up on, and what is waiting for a retry. */
export async function resend({ id: tenant }: Endpoint, since: Date) {
  await sender.log.runNow({ tenant, since });
  await sender.log.replayDead({ tenant, since });
}

export async function resume(endpoint: Endpoint) {
  const { id: tenant, failing_since } = endpoint;
  // The first delivery to fail was queued a little before it did.
  if (failing_since) await resend(endpoint, new Date(+failing_since - 3_600_000));
  await db.query('update endpoints set paused = false, failing_since = null where id = $1', [
    tenant,
  ]);
  await sender.log.resume({ tenant, by: 'tenant' });
}

/** Pauses an endpoint that has taken nothing for three days. Its events wait in the store. */
async function noteFailure(tenant = '') {
  const { rows } = await db.query<{ hopeless: boolean }>(
    `update endpoints set failing_since = coalesce(failing_since, now()) where id = $1
     returning failing_since < now() - interval '3 days' as hopeless`,
    [tenant],
  );
  if (!rows[0]?.hopeless) return;
  await inTransaction(async (tx) => {
    // Only one process finds it not yet paused, so its owner gets one mail.
    const { rows: mails } = await tx.query<object>(
      `update endpoints e set paused = true from customers c
       where e.id = $1 and not paused and c.id = e.customer returning c.email, e.id as endpoint`,
      [tenant],
    );
    for (const data of mails)
      await sender.send('mailer', { type: 'endpoint.paused', data }, { tx });
  });
  // `by: 'tenant'` keeps it apart from an operator's pause, which the customer must not lift.
  await sender.log.pause({ tenant, by: 'tenant' });
}

sender.on('retry', ({ event }) => noteFailure(event.tenant));
sender.on('dead', ({ event }) => noteFailure(event.tenant));
sender.on('done', ({ event }) =>
  db.query(
    'update endpoints set failing_since = null where id = $1 and failing_since is not null and not paused',
    [event.tenant],
  ),
);

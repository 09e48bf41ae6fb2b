// A webhook platform: customers sign up, register endpoints, and look after them in a portal.
//   DATABASE_URL=... MAIL_URL=... MAIL_SECRET=... ALLOW_PRIVATE_ADDRESSES=1 npx tsx examples/platform/main.ts
import { hash, randomUUID } from 'node:crypto';
import type { AddressInfo } from 'node:net';
import express, { type Request } from 'express';
import { createDashboard } from 'tmailr-webhook/dashboard';
import { portalPage, problemPage, signUpPage } from './pages.js';
import * as webhooks from './webhooks.js';

const { db, sender } = webhooks;
const app = express().use(express.urlencoded());

// Your own sign-in goes here. A customer's id is the hash of their cookie.
const customerOf = (req: Request) =>
  hash('sha256', /\bsession=([\w-]+)/.exec(req.headers.cookie ?? '')?.[1] ?? '');

app.post('/sign-up', async (req, res) => {
  const session = randomUUID();
  await db.query('insert into customers values ($1, $2)', [
    hash('sha256', session),
    req.body.email,
  ]);
  res.cookie('session', session, { httpOnly: true, sameSite: 'strict' }).redirect('/webhooks');
});

app.use(async (req, res, next) => {
  const { rowCount } = await db.query('select from customers where id = $1', [customerOf(req)]);
  if (rowCount) next();
  else res.status(401).send(signUpPage);
});

app.get('/webhooks', async (req, res) => {
  res.send(portalPage(await webhooks.endpointsOf(customerOf(req))));
});

app.post('/endpoints', async (req, res) => {
  const types = webhooks.EVENT_TYPES.filter((type) => req.body[type]);
  try {
    await webhooks.register(customerOf(req), req.body.url, types);
    res.redirect('/webhooks');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== 'address_refused' && code !== 'invalid_endpoint') throw error;
    res.status(400).send(problemPage(message));
  }
});

app.post('/endpoints/:id/:action', async (req, res) => {
  const { id, action } = req.params;
  const endpoint = (await webhooks.endpointsOf(customerOf(req))).find((own) => own.id === id);
  const since = new Date(req.body?.since);
  if (!endpoint) return res.status(404).send(problemPage('You have no such endpoint.'));
  if (action === 'test') await webhooks.sendTest(endpoint);
  else if (action === 'rotate') await webhooks.rotate(endpoint);
  else if (action === 'resume') await webhooks.resume(endpoint);
  else if (action === 'resend' && !isNaN(+since)) await webhooks.resend(endpoint, since);
  else return res.status(400).send(problemPage('Choose an action, and for a resend a date.'));
  return res.redirect('/webhooks');
});

// The business itself. The invoice and its deliveries commit together, or none of them does.
app.post('/invoices', async (req, res) => {
  const [customer, total] = [customerOf(req), Number(req.body.total)];
  if (!Number.isInteger(total)) return res.status(400).send(problemPage('Give a whole number.'));
  await webhooks.inTransaction(async (tx) => {
    const insert = 'insert into invoices (customer, total) values ($1, $2) returning id, total';
    const { rows } = await tx.query(insert, [customer, total]);
    await webhooks.publish(tx, customer, 'invoice.created', rows[0]);
    if (req.body.paid) await webhooks.publish(tx, customer, 'invoice.paid', rows[0]);
  });
  return res.redirect('/webhooks');
});

const log = createDashboard<Request>({
  sources: { deliveries: sender },
  async authorize(req) {
    const endpoints = await webhooks.endpointsOf(customerOf(req));
    return { tenants: endpoints.map(({ id }) => id), can: ['replay'] };
  },
});
app.use('/log', log);

const server = app.listen(Number(process.env.PORT || 3000), '127.0.0.1', () => {
  console.log(
    `The portal is at http://127.0.0.1:${(server.address() as AddressInfo).port}/webhooks`,
  );
});

async function shutDown() {
  server.close();
  await sender.close();
  if (!db.ending) await Promise.all([db.end(), webhooks.storePool.end()]);
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);

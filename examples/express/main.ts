import type { AddressInfo } from 'node:net';
import { createApp } from './app.js';

const { app, close } = createApp();

const server = app.listen(Number(process.env.PORT || 3000), '127.0.0.1', (error) => {
  if (error) throw error;
  const { port } = server.address() as AddressInfo;
  console.log(`Listening on http://127.0.0.1:${port}/webhooks`);
});

async function shutDown() {
  server.close();
  await close();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);

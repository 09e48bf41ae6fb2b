// Prometheus metrics, pino logs, a readiness probe, and a notification when someone should look.
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { metrics } from '@opentelemetry/api';
import { PrometheusExporter } from '@opentelemetry/exporter-prometheus';
import { MeterProvider } from '@opentelemetry/sdk-metrics';
import express from 'express';
import { pino } from 'pino';
import { tmailrWebhook } from 'tmailr-webhook/express';
import { sqliteStore } from 'tmailr-webhook/sql';
import { events } from '../events.js';

// The library reports to whichever OpenTelemetry SDK is registered.
const exporter = new PrometheusExporter({ preventServerStart: true });
metrics.setGlobalMeterProvider(new MeterProvider({ readers: [exporter] }));

const logger = pino({ level: process.env.LOG_LEVEL || 'info' });
const store = sqliteStore(process.env.SQLITE_FILE || 'webhooks.db');

// The secret comes from TMAILR_WEBHOOK_SECRET.
const webhook = tmailrWebhook({
  store,
  events,
  logger,
  alert: { failures: 5, windowMs: 60_000 },
  handlers: {
    'message.received': ({ payload }) => logger.info({ from: payload.data.from }, 'filed'),
  },
});

/** Posts to your chat or pager. What a provider sent stays out of `text`, which chats render. */
async function notify(text: string, details: object) {
  if (!process.env.NOTIFY_URL) return logger.warn(details, `${text} (NOTIFY_URL is not set)`);
  const response = await fetch(process.env.NOTIFY_URL, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify({ text, ...details }),
    signal: AbortSignal.timeout(5_000),
  });
  await response.body?.cancel();
  if (!response.ok) throw new Error(`The notification was answered ${response.status}`);
}

// A listener that fails is logged, and changes nothing for the event.
webhook.receiver.on('dead', ({ event: { id, type } }) =>
  notify('A webhook is dead, and waits to be replayed', { id, type }),
);
webhook.receiver.on('alert', ({ kind, failures, windowMs, type, tenant }) =>
  notify(`Webhook alert: ${failures} ${kind} within ${windowMs / 1000} s`, { kind, type, tenant }),
);

async function listen(listener: RequestListener, port: string | number, path: string) {
  const server = createServer(listener).listen(Number(port), '127.0.0.1');
  await once(server, 'listening');
  logger.info(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}${path}`);
  return server;
}

const app = express().post('/webhooks', webhook);
app.get('/ready', async (_, res) => {
  const health = await webhook.receiver.health();
  res.status(health.ok ? 200 : 503).json(health);
});

// Metrics get a port of their own, so that publishing the webhook does not publish them.
const scrape = exporter.getMetricsRequestHandler.bind(exporter);
const servers = [
  await listen(scrape, process.env.METRICS_PORT || 9464, '/metrics'),
  await listen(app, process.env.PORT || 3000, '/webhooks'),
];

async function shutDown() {
  for (const server of servers) server.close();
  await webhook.receiver.close();
  store.close();
}
process.on('SIGINT', shutDown).on('SIGTERM', shutDown);

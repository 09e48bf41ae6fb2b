// Background mode: the event is stored in SQLite, the provider gets its 200, then the handler runs.
import express from 'express';
import type { CatchUpSource, Logger, RetryOptions } from 'tmailr-webhook';
import { tmailrWebhook } from 'tmailr-webhook/express';
import { sqliteStore } from 'tmailr-webhook/sql';
import { events } from '../events.js';

interface Options {
  logger?: Logger | false;
  retry?: RetryOptions;
  /** Lists what the provider sent, so that events which never arrived are fetched. */
  catchUp?: CatchUpSource;
  /** Stands for a call to another service, which may fail. */
  archive?: (from: string, attempt: number) => Promise<void>;
}

export function createApp({ logger, retry, catchUp, archive }: Options = {}) {
  const store = sqliteStore(process.env.SQLITE_FILE || 'webhooks.db');
  // The secret comes from TMAILR_WEBHOOK_SECRET.
  const webhook = tmailrWebhook({ store, events, logger, retry, catchUp });

  const app = express();
  app.post(
    '/webhooks',
    // Returning marks the event done, and throwing schedules a retry.
    webhook.background(async ({ type, payload }, { attempt }) => {
      // %O quotes and escapes, so a payload's text cannot drive the terminal.
      if (type === 'message.received') {
        await archive?.(payload.data.from, attempt);
        console.log('Filed %O from %O', payload.data.subject, payload.data.from);
      } else {
        console.log('Stopped mailing %O: %O', payload.data.to, payload.data.reason);
      }
    }),
  );
  // Body parsers for your other routes go below the webhook, which needs the raw bytes.
  app.use(express.json());

  async function close() {
    await webhook.receiver.close();
    await store.close();
  }
  return { app, receiver: webhook.receiver, close };
}

export { OnWebhook, type OnWebhookOptions } from './handlers.js';
export {
  receiverToken,
  WebhookModule,
  type WebhookModuleAsyncOptions,
  type WebhookModuleOptions,
} from './module.js';

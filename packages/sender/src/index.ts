export type { Endpoint, EndpointResolver } from './endpoints.js';
export type { OutgoingEvent } from './message.js';
export type { SenderOptions } from './options.js';
export { createSender, type Sender, type SenderOutcomes, type SendOptions } from './sender.js';

import { WebhookError } from '../errors.js';
import type { Reporter } from '../observe/reporter.js';
import type { ReceiverSettings } from '../options/receiver-settings.js';
import type { HandlerTable } from '../worker/handler-table.js';
import type { Runner } from '../worker/runner.js';
import type { ReusedIds } from './reused-ids.js';

/** What both modes work with. */
export interface ModeContext {
  settings: ReceiverSettings;
  reporter: Reporter;
  table: HandlerTable;
  /** Absent on a store of the user's own. */
  runner?: Runner;
  /** Absent there too, and where `eventId` says what an id is. */
  reusedIds?: ReusedIds;
}

export const inProgress = (): WebhookError =>
  new WebhookError('in_progress', 'Another delivery of this event is being handled. Try again.');

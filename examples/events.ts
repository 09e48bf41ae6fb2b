// Illustrative: TMailr documents its signature, not its payloads. Describe the events that your
// account really sends. Other types are answered 200 `ignored`.
import { z } from 'zod';

export const events = {
  'message.received': z.object({ data: z.object({ from: z.string(), subject: z.string() }) }),
  'message.bounced': z.object({ data: z.object({ to: z.string(), reason: z.string() }) }),
};

export const BUSY = 'busy@example.com';
export const LOCKED = 'locked@example.com';

/** A made-up service that fails once for one address, and always for another. */
export async function archive(from: string, attempt: number): Promise<void> {
  if (from === BUSY && attempt === 1) throw new Error('The archive is busy');
  if (from === LOCKED) throw new Error('The mailbox is locked');
}

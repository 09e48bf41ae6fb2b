import type {
  Content,
  Entry,
  EventState,
  Header,
  Label,
  QueueName,
  Row,
} from '../backend/index.js';
import type { HeapNode } from './heap.js';

/** The body is kept as a string of its bytes, which is compact and which nobody can alter. */
export interface Packed {
  meta: string;
  body: string;
}

export const pack = ({ meta, body }: Content): Packed => ({ meta, body: body.toString('latin1') });

export const unpack = ({ meta, body }: Packed): Content => ({
  meta,
  body: Buffer.from(body, 'latin1'),
});

/** One event, with its places in the indexes of its table. */
export interface MemoryRecord extends Header {
  seq: number;
  state: EventState;
  /** Who inserted it until it is first taken, then who runs it or made it done. */
  token?: string;
  attempts: number;
  history: string;
  content?: Packed;
  tags: Label[];
  queue: QueueName;
  order: Label;
  version?: number;
  failure?: { error: Label; firstAt: number; lastAt: number };
  finishedAt?: number;
  /** When it is due, when its lease ends, or when it expires. Absent if it waits for no time. */
  timer?: HeapNode<MemoryRecord>;
  /** Among the unfinished records with its order key or, once it is done, among those to evict. */
  turn?: HeapNode<MemoryRecord>;
}

export function recordOf(entry: Entry): MemoryRecord {
  const { key, type, tenant, receivedAt, summary, token, tags, queue, content } = entry;
  // Every field is named, so that all records have one shape and none grows later.
  return {
    key,
    type,
    tenant,
    receivedAt,
    summary,
    seq: 0,
    state: 'pending',
    token,
    attempts: 0,
    history: '',
    content: content && pack(content),
    tags,
    queue,
    order: content ? entry.order : '',
    version: undefined,
    failure: undefined,
    finishedAt: undefined,
    timer: undefined,
    turn: undefined,
  };
}

/** About what a record costs before its summary, history and content. */
const OVERHEAD_BYTES = 400;

export const sizeOf = (content?: Packed): number =>
  content ? Math.max(1, content.meta.length + content.body.length) : 0;

export const bytesOf = ({ summary, history, content }: MemoryRecord): number =>
  OVERHEAD_BYTES + summary.length + history.length + sizeOf(content);

export const isFinished = ({ state }: MemoryRecord): boolean =>
  state === 'done' || state === 'dead';

/** Whether its delay, lease or retention has run out. */
export const isOver = ({ timer }: MemoryRecord, now: number): boolean =>
  timer !== undefined && timer.at <= now;

export const isExpired = (record: MemoryRecord, now: number): boolean =>
  isFinished(record) && isOver(record, now);

export const dueAtOf = ({ state, timer }: MemoryRecord): number | undefined =>
  state === 'pending' ? timer?.at : undefined;

export function rowOf(record: MemoryRecord): Row {
  const { key, type, tenant, receivedAt, summary, seq, state, attempts, history } = record;
  const size = sizeOf(record.content);
  const times = { dueAt: dueAtOf(record), finishedAt: record.finishedAt };
  return { key, type, tenant, receivedAt, summary, seq, state, attempts, history, size, ...times };
}

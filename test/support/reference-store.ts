// The store contract as plainly as it can be written: one list, and no clock. A duration is either
// short, and over before the next operation, or never ends.

export const SHORT = 1;

export class ReferenceStore {
  /** In the order of insertion or replay. */
  records = [];
  /** Rises with each operation. */
  step = 0;
  /** The steps after which time has certainly passed. */
  pauses = [];

  get(key) {
    return this.records.find((record) => record.key === key);
  }

  isAbsent({ state, over, content }) {
    return over && (state === 'done' || (state === 'running' && !content));
  }

  isHead(record) {
    const inLine = ({ order, state }) => order === record.order && /pending|running/.test(state);
    return record.order === '' || this.records.find(inLine) === record;
  }

  due(lane?) {
    return this.records.filter(
      (it) => it.state === 'pending' && it.over && (lane ?? it.lane) === it.lane && this.isHead(it),
    );
  }

  lapsed() {
    return this.records.filter((it) => it.state === 'running' && it.over && it.content);
  }

  /**
   * Whether `a` must be taken before `b`. Steps with no pause between may share a millisecond, and
   * a record that waited in a line may count as due from its arrival or from reaching the head.
   */
  precedes(a, b) {
    if (this.pauses.some((pause) => a.dueBy <= pause && pause < b.dueFrom)) return true;
    return a.dueBy <= b.dueFrom && this.records.indexOf(a) < this.records.indexOf(b);
  }

  /** Ends a step. */
  tick(paused) {
    for (const record of this.due()) record.dueBy ??= this.step;
    if (paused) this.pauses.push(this.step);
    this.step++;
  }

  remove(record) {
    this.records = this.records.filter((other) => other !== record);
  }

  wait(record, delayMs) {
    const timing = { over: delayMs <= SHORT, dueFrom: this.step, dueBy: undefined };
    Object.assign(record, { state: 'pending', ...timing });
  }

  run(record, token, leaseMs) {
    if (record.state === 'pending') record.attempts++;
    Object.assign(record, { state: 'running', token, over: leaseMs === SHORT });
  }

  insert(entry) {
    const known = this.get(entry.key);
    if (known && !this.isAbsent(known)) {
      if (known.token === entry.token && known.state === 'running') return 'leased';
      if (known.token === entry.token && known.state === 'pending') return 'stored';
      return known.state === 'running' && !known.content ? 'in_progress' : 'duplicate';
    }
    this.remove(known);
    const record = { ...entry, order: entry.content ? entry.order : '', attempts: 0, history: '' };
    this.records.push(record);
    this.wait(record, 0);
    if (entry.leaseMs === 0 || !this.isHead(record)) return 'stored';
    this.run(record, entry.token, entry.leaseMs);
    return 'leased';
  }

  renew({ key, token, leaseMs }) {
    const record = this.get(key);
    if (record?.state !== 'running' || record.token !== token) return false;
    this.run(record, token, leaseMs);
    return true;
  }

  settle({ key, token, to, history, ...how }) {
    const record = this.get(key);
    if (record?.token !== token) return false;
    if (record.state !== 'running') return record.state === 'done' && to === 'done';
    if (to !== 'done' && (to === 'released') === Boolean(record.content)) return false;
    record.history = history ?? record.history;
    if (to === 'released') this.remove(record);
    if (to === 'dead') record.state = 'dead';
    if (to === 'done') {
      const content = how.keep ? (record.content ?? how.content) : undefined;
      Object.assign(record, { state: 'done', content, over: how.retentionMs === SHORT });
    }
    if (to === 'pending') {
      const attempts = record.attempts - Number(how.refund);
      Object.assign(record, { token: undefined, lane: how.lane, attempts });
      this.wait(record, how.delayMs);
    }
    return true;
  }

  replay(key, lane) {
    const record = this.get(key);
    if (!record?.content || !/done|dead/.test(record.state) || this.isAbsent(record)) return false;
    this.remove(record);
    this.records.push(Object.assign(record, { lane, attempts: 0, token: undefined }));
    this.wait(record, 0);
    return true;
  }

  discard(key) {
    const record = this.get(key);
    if (!record || record.state === 'running') return false;
    this.remove(record);
    return true;
  }

  prune() {
    const absent = this.records.filter((record) => this.isAbsent(record));
    for (const record of absent) this.remove(record);
    return absent.length;
  }
}

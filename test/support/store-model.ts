import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { ReferenceStore, SHORT } from './reference-store.js';

const HOUR = 3_600_000;
const oneOf = fc.constantFrom;
const lane = oneOf('', '', 'other');
const duration = oneOf(HOUR, HOUR, HOUR, SHORT);
const key = oneOf(...'abcdefgh');
/** Mostly the owner of some running record; otherwise anyone who ever held that key. */
const target = { key, pick: fc.nat(50), asOwner: oneOf(true, true, true, false) };
const history = oneOf(undefined, '[1]', '[2]');
const limit = oneOf(1, 2, 10);

const step = (weight, op, fields = {}) => ({
  weight,
  arbitrary: fc.record({ op: fc.constant(op), ...fields }),
});
const steps = fc.oneof(
  step(9, 'insert', {
    key,
    lane,
    order: oneOf('', 'x', 'x', 'y'),
    tenant: oneOf('', 'acme'),
    leaseMs: oneOf(0, 0, HOUR, HOUR, SHORT),
  }),
  step(2, 'claim', { key, leaseMs: duration }),
  step(1, 'resend', { pick: fc.nat(3) }),
  step(2, 'renew', { ...target, leaseMs: oneOf(HOUR, SHORT) }),
  step(4, 'done', { ...target, history, retentionMs: oneOf(HOUR, SHORT), keep: fc.boolean() }),
  step(3, 'pending', {
    ...target,
    history,
    lane,
    delayMs: oneOf(0, SHORT, HOUR),
    refund: fc.boolean(),
  }),
  step(2, 'dead', { ...target, history }),
  step(1, 'released', target),
  step(5, 'take', { lane, limit, leaseMs: duration }),
  step(2, 'reclaim', { limit, leaseMs: duration }),
  step(3, 'replay', { key, lane }),
  step(3, 'discard', { key }),
  step(1, 'prune'),
  step(1, 'look'),
);

const contentOf = (text) => ({ meta: JSON.stringify(text), body: Buffer.from(text) });
const shown = ({ key, summary, attempts, history }) => ({ key, summary, attempts, history });
const shownContent = (content) => content && `${content.meta} ${content.body}`;

/** Applies each step to a store and to the reference, and compares what they answer. */
function pairOf(store) {
  const scope = randomUUID();
  const model = new ReferenceStore();
  const entries = [];
  const leases = [];
  let tokens = 0;

  async function insert(entry) {
    leases.push(entry);
    expect(await store.enqueue(scope, entry)).toBe(model.insert(entry));
  }

  function fresh(fields) {
    const token = `t${++tokens}`;
    const tags = { type: 'test', tenant: '', lane: '', order: '' };
    entries.unshift({
      ...tags,
      token,
      summary: `"${token}"`,
      content: contentOf(token),
      ...fields,
    });
    return entries[0];
  }

  function leaseFor({ key, pick, asOwner }) {
    const running = model.records.filter(({ state }) => state === 'running');
    const from = asOwner ? running : leases.filter((lease) => lease.key === key);
    const lease = from[pick % from.length] ?? { key, token: 'nobody' };
    return { key: lease.key, token: lease.token };
  }

  /** An expired record may be seen or not until it is pruned, so none is asked about. */
  const isExpired = (key) => model.get(key)?.state === 'done' && model.get(key).over;

  const settle = (to) => async (step) => {
    const { pick, asOwner, ...how } = step;
    const settlement = { ...how, ...leaseFor(step), to };
    if (isExpired(settlement.key)) return;
    if (how.keep && !model.get(settlement.key)?.content) settlement.content = contentOf('kept');
    expect(await store.settle(scope, settlement)).toBe(model.settle(settlement));
  };

  async function lease(call, candidates, { limit, leaseMs }, precedes) {
    const token = `t${++tokens}`;
    const taken = await call({ token, limit, leaseMs });
    expect(taken).toHaveLength(Math.min(limit, candidates.length));
    for (const { content, ...fields } of taken) {
      const record = model.get(fields.key);
      expect(candidates).toContain(record);
      candidates = candidates.filter((other) => other !== record);
      expect(candidates.filter((other) => precedes(other, record))).toEqual([]);
      model.run(record, token, leaseMs);
      leases.push({ key: record.key, token });
      expect(fields).toEqual(shown(record));
      expect(shownContent(content)).toBe(shownContent(record.content));
    }
  }

  const operations = {
    insert: (fields) => insert(fresh(fields)),
    claim: (fields) => insert(fresh({ ...fields, content: undefined })),
    async resend({ pick }) {
      const entry = entries[pick];
      const record = entry && model.get(entry.key);
      // Whether a repeat extends a lease is left open, so only a lease that it cannot change is used.
      const open = record?.state === 'running' && record.token === entry.token;
      if (entry && !(open && record.over !== (entry.leaseMs === SHORT))) await insert(entry);
    },
    async renew(step) {
      const renewal = { ...leaseFor(step), leaseMs: step.leaseMs };
      expect(await store.extend(scope, renewal)).toBe(model.renew(renewal));
    },
    done: settle('done'),
    pending: settle('pending'),
    dead: settle('dead'),
    released: settle('released'),
    take(step) {
      const take = (request) => store.take(scope, step.lane, request);
      return lease(take, model.due(step.lane), step, (a, b) => model.precedes(a, b));
    },
    reclaim(step) {
      const reclaim = (request) => store.reclaim(scope, request);
      return lease(reclaim, model.lapsed(), step, () => false);
    },
    async replay({ key, lane }) {
      expect(await store.replay(scope, key, lane)).toBe(model.replay(key, lane));
    },
    async discard({ key }) {
      if (!isExpired(key)) expect(await store.discard(scope, key)).toBe(model.discard(key));
    },
    async prune() {
      expect(await store.prune(scope, 100)).toBe(model.prune());
    },
    async look() {
      await operations.prune();
      const { rows } = await store.list(scope, { limit: 100, oldestFirst: true });
      expect(rows.map((row) => ({ ...row, dueAt: row.dueAt !== undefined }))).toEqual(
        model.records.map((record) => ({
          ...shown(record),
          state: record.state,
          hasContent: Boolean(record.content),
          dueAt: record.state === 'pending' && model.isHead(record),
        })),
      );
      for (const tenant of [undefined, 'acme']) {
        const counts = { pending: 0, running: 0, done: 0, dead: 0 };
        for (const it of model.records) if ((tenant ?? it.tenant) === it.tenant) counts[it.state]++;
        expect(await store.count(scope, tenant)).toEqual(counts);
      }
      const lanes = new Set(model.due().map((record) => record.lane));
      expect([...(await store.dueLanes(scope))].sort()).toEqual([...lanes].sort());
    },
  };

  return async ({ op, ...fields }) => {
    await operations[op](fields);
    const short = [fields.leaseMs, fields.delayMs, fields.retentionMs].includes(SHORT);
    if (short || op === 'resend') await sleep(5);
    model.tick(short);
  };
}

/** Throws the shortest sequence of operations on which a store departs from the reference. */
export function checkAgainstModel(store, { runs = 40, ...parameters } = {}) {
  const sequences = fc.array(steps, { minLength: 1, maxLength: 80, size: 'max' });
  const agrees = fc.asyncProperty(sequences, async (sequence) => {
    const apply = pairOf(store);
    for (const step of [...sequence, { op: 'look' }]) await apply(step);
  });
  const limits = { interruptAfterTimeLimit: 100_000, markInterruptAsFailure: true };
  return fc.assert(agrees, {
    numRuns: runs,
    seed: 1,
    includeErrorInReport: true,
    ...limits,
    ...parameters,
  });
}

/** Registers one test. Each sequence has its own scope, so the store may be shared. */
export function storeModel(name: string, makeStore, options?: { runs?: number; seed?: number }) {
  it(`${name} agrees with the reference model on random operations`, async () => {
    await checkAgainstModel(await makeStore(), options);
  }, 120_000);
}

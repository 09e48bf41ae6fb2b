import { audit, violations } from './audit.js';
import { RATE_LIMIT, streamOf } from './events.js';

/** `b2` is turn, or version, 2 of key `b`. */
const events = (type, ids: string) =>
  ids.split(' ').map((id) => ({ id, type, key: id[0], turn: Number(id[1]) }));

/** Lines of `what id attempt detail`, between commas. */
const journalOf = (text: string) =>
  text.split(', ').map((line) => {
    const [what, id, attempt = 1, detail] = line.split(' ');
    return { what, id, attempt: Number(attempt), detail };
  });

const noted = (ids: string) => ids.split(' ').map((id) => ({ what: 'effect', id, attempt: 1 }));

const verdict = (sent, { journal = [], ...evidence }) =>
  violations(
    audit(sent, {
      journal: [...journalOf('cut other'), ...journal],
      committed: [],
      heap: [],
      drained: true,
      ...evidence,
    }),
  );

describe('the chaos audit', () => {
  const ordered = events('write', 'a0 a1 a2 b0 b1');

  it.each([
    ['b0 a0 a1 b1 a2', [], []],
    ['a0 a2 b0 b1', ['events lost'], ['events lost']],
    ['a0 a2 a1 b0 b1', ['keys out of order'], ['keys out of order']],
    ['a0 a1 a0 a2 b0 b1', ['effects repeated'], []],
  ])('judges the effects %s as %j in transactions, and %j outside', (ids, inside, outside) => {
    expect(verdict(ordered, { committed: ids.split(' ') })).toEqual(inside);
    expect(verdict(ordered, { journal: noted(ids) })).toEqual(outside);
  });

  it('refuses an effect of an event that was never acknowledged', () => {
    expect(() => verdict(ordered, { committed: ['z0'] })).toThrow('z0 had an effect');
  });

  it.each([
    [{}, []],
    [{ damaged: 1 }, ['payloads damaged']],
    [{ dropped: 1 }, ['payloads dropped']],
    [{ dropped: 1, maxKeptBytes: 2000 }, ['payloads dropped']],
    [{ dropped: 1, maxKeptBytes: 1001 }, []],
    [{ maxKeptBytes: 999 }, ['too much kept']],
  ])('judges the payloads %j as %j', (changes, expected) => {
    const payloads = { intact: 5, dropped: 0, damaged: 0, keptBytes: 1000, ...changes };
    expect(verdict([], { payloads })).toEqual(expected);
  });

  it.each([
    ['effect a0', []],
    ['again a0 2, effect a0 2', ['attempts wasted']],
  ])('judges "%s" in a calm run as %j', (text, expected) => {
    const evidence = { journal: journalOf(text), committed: [], heap: [], drained: true };
    expect(violations(audit(events('write', 'a0'), evidence), { calm: true })).toEqual(expected);
  });

  it('fails a run that did not drain, or whose faults met nothing', () => {
    const evidence = { journal: [], committed: [], heap: [], drained: false };
    expect(violations(audit([], evidence))).toEqual([
      'never drained',
      'no fault met a running event',
    ]);
  });

  it.each([
    ['effect a3, effect a3x', []],
    ['effect a1, effect a2, effect a3x, effect a3', []],
    ['effect a3', ['events lost']],
    ['effect a1, effect a2', ['events lost', 'stale values']],
    ['effect a2, effect a1, effect a3, effect a3x', []],
    ['effect a2, effect a3, effect a3x, effect a2 2', ['stale values']],
    ['cut a2 1, effect a3, effect a3x, effect a2 1', []],
    ['cut a2 1, effect a3, effect a3x, effect a2 2', ['stale values']],
  ])('judges the versions written by "%s" as %j', (text, expected) => {
    const sent = events('latest', 'a2 a3 a1 a3x');
    expect(verdict(sent, { journal: journalOf(text) })).toEqual(expected);
  });

  it.each([
    ['a1 a3 a3x', []],
    ['a2 a1 a3 a3x', ['keys out of order']],
    ['a3 a3x a2', ['keys out of order', 'stale values']],
  ])('judges the versions committed as %s as %j', (ids, expected) => {
    const sent = events('latest', 'a2 a3 a1 a3x');
    expect(verdict(sent, { committed: ids.split(' ') })).toEqual(expected);
  });

  it.each([
    ['step a0 1 x, stepped a0 1 x, step a0 1 y, step a0 2 y, stepped a0 2 y', []],
    ['step a0 2 x, stepped a0 2 x, step a0 1 x', []],
    ['step a0 1 x, stepped a0 1 x, step a0 2 x, stepped a0 2 x', ['finished steps rerun']],
    ['step a0 1 x, stepped a0 1 x, step a0 1 x', ['finished steps rerun']],
    ['step a0 1 x', ['no step finished']],
  ])('judges the steps "%s" as %j', (text, expected) => {
    const evidence = { journal: journalOf(text), committed: ['a0'] };
    expect(verdict(events('steps', 'a0'), evidence)).toEqual(expected);
  });

  const { limit, windowMs } = RATE_LIMIT;
  it.each([
    [{ 0: limit, [windowMs]: limit + 1 }, []],
    [{ 0: limit + 2 }, ['rate limit exceeded']],
    [{ [windowMs - 1]: limit, [windowMs + 1]: 2 }, ['rate limit exceeded']],
    [{ 0: 2, [windowMs]: 2 }, ['rate limit never reached']],
  ])('judges these starts at each time, %j, as %j', (counts, expected) => {
    const starts = Object.entries(counts).flatMap(([at, count]) =>
      Array(count).fill(`start a0 1 ${at}`),
    );
    const evidence = { journal: journalOf(starts.reverse().join(', ')), committed: ['a0'] };
    expect(verdict(events('limited', 'a0'), evidence)).toEqual(expected);
  });

  it.each([
    [[12, 13, 13], []],
    [[12, 13, 15], ['heap grew']],
  ])('judges a heap of %j MiB as %j', (sizes, expected) => {
    expect(verdict([], { heap: sizes.map((size) => size * 2 ** 20) })).toEqual(expected);
  });
});

it('sends each version of a key twice, under ids of their own', () => {
  const next = streamOf('s', 'latest');
  const sent = Array.from({ length: 32 }, () => next(false));
  const versions = sent.filter(({ key }) => key === sent[0].key).map(({ turn }) => turn);
  expect(versions.sort().join('')).toBe('0011223344556677');
  expect(new Set(sent.map(({ id }) => id)).size).toBe(32);
});

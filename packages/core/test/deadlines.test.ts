import { Deadlines } from '../src/deadlines';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

it('expires each deadline once, at its own time, in whatever order they were set', () => {
  const deadlines = new Deadlines();
  const start = performance.now();
  const expired = [];
  const set = (ms) =>
    deadlines.set(start + ms, () => expired.push([ms, performance.now() - start]));
  [300, 100, 200].forEach(set);
  deadlines.clear(set(150));
  jest.advanceTimersByTime(1000);
  expect(expired).toEqual([100, 200, 300].map((ms) => [ms, ms]));
});

import fc from 'fast-check';
import { post } from './http';

const starts = fc.constantFrom(
  '/w',
  '/W',
  '/w/',
  '//w',
  '//a@b/w',
  '/./w',
  '/%77',
  'http://h/w',
  '/\\w',
);
const pieces = fc.constantFrom('/', '\\', '#', '?', ';', '.', '..', 'a', '%2F', '%', '@', ':');

/** Sends unsigned requests for many spellings of `/w` and `/w/a`. Some get 401, and none a 2xx. */
export async function expectNoneUnguarded(origin) {
  const paths = fc.sample(fc.tuple(starts, fc.array(pieces, { maxLength: 3 })), {
    seed: 1,
    numRuns: 300,
  });
  const statuses = new Map();
  for (const [start, rest] of paths) {
    const path = start + rest.join('');
    statuses.set(path, (await post(origin, { path })).status);
  }
  expect([...statuses].filter(([, status]) => status < 300)).toEqual([]);
  expect([...statuses.values()]).toContain(401);
}

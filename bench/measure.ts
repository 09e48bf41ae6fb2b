import { withApp } from './app';
import { load, requestsOf } from './load';
import { percentile } from './numbers';

/** Warms an app up with a quarter as many events, then measures `count` of them. */
export async function measureOn({ port, ask }, database, count: number) {
  const already = (await ask('usage')).count;
  const warmUp = count / 4;
  await load(port, requestsOf(warmUp));
  await ask('handled', already + warmUp);

  const requests = requestsOf(count);
  const before = (await ask('usage')).cpuMs + database.cpuMs();
  const { startedAt, answeredAt, latencies } = await load(port, requests);
  const handledAt = await ask('handled', already + warmUp + count);
  const usage = await ask('usage');
  if (usage.count !== already + warmUp + count) throw new Error('Some events were handled twice');
  return {
    perSecond: (1000 * count) / (Math.max(answeredAt, handledAt) - startedAt),
    p99: percentile(latencies, 0.99),
    cpu: (1000 * (usage.cpuMs + database.cpuMs() - before)) / count,
  };
}

/** The same in a fresh process, on an empty store unless the options give another. */
export function measure(app: string, database, count: number, options = {}) {
  return withApp(app, { store: database.fresh(), ...options }, (started) =>
    measureOn(started, database, count),
  );
}

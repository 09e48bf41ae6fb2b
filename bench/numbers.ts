export const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 5);

/** Milliseconds on the monotonic clock, which all processes share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

export function percentile(values: number[], fraction: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];
}

export const median = (values: number[]) => percentile(values, 0.5);

/** Runs the contenders in turn, one at a time, and gives the median of each of their figures. */
export async function interleaved(contenders: (() => Promise<object>)[], rounds = ROUNDS) {
  const runs = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    const order = [...contenders.keys()];
    for (const index of round % 2 ? order.reverse() : order)
      runs[index].push(await contenders[index]());
  }
  return runs.map((results) =>
    Object.fromEntries(
      Object.keys(results[0]).map((name) => [name, median(results.map((run) => run[name]))]),
    ),
  );
}

export const whole = (value: number) => Math.round(value).toLocaleString('en-US');
export const short = (value: number) => (value < 100 ? value.toFixed(1) : whole(value));
export const times = (ratio: number) => `${ratio.toFixed(2)}x`;
export const mebibytes = (bytes: number) => `${short(bytes / 2 ** 20)} MiB`;

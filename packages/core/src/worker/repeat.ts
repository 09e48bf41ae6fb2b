/**
 * Runs `step` now, and again after each wait that it returns, until the returned function is
 * called. Steps never overlap, must not reject, and do not keep the process alive.
 */
export function repeat(step: () => Promise<number>): () => void {
  let stopped = false;
  let timer = setTimeout(() => void run(), 0).unref();
  async function run(): Promise<void> {
    const waitMs = await step();
    if (!stopped) timer = setTimeout(() => void run(), waitMs).unref();
  }
  return () => {
    stopped = true;
    clearTimeout(timer);
  };
}

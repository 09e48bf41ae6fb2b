const WIDTH = 30;
const REDRAW_MS = 100;

export interface Progress {
  advance(): void;
  clear(): void;
}

/** A bar on a terminal, and nothing in a pipe or a log. */
export function progress(total: number, out: NodeJS.WriteStream = process.stderr): Progress {
  if (!out.isTTY || total === 1) return { advance() {}, clear() {} };
  let done = 0;
  const draw = () => {
    const bar = '#'.repeat(Math.floor((WIDTH * done) / total)).padEnd(WIDTH, '-');
    out.write(`\r[${bar}] ${done}/${total}`);
  };
  const timer = setInterval(draw, REDRAW_MS).unref();
  draw();
  return {
    advance: () => void done++,
    clear() {
      clearInterval(timer);
      out.write('\r\x1b[K');
    },
  };
}

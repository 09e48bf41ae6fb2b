const closers = [];

afterEach(async () => {
  for (const close of closers.splice(0).reverse()) await close();
});

/** Closes a server, receiver or worker (or a promise of one) after the test, and returns it. */
export function closing(thing) {
  closers.push(async () => (await thing).close({ timeoutMs: 0 }));
  return thing;
}

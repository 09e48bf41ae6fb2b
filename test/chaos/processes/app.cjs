// What every process under test shares: its settings, its database, its work and its server.
const fs = require('node:fs');
const http = require('node:http');
const { setTimeout: sleep } = require('node:timers/promises');
const connect = require('./connect.cjs');

const settings = JSON.parse(process.argv[2]);
const { released } = settings;
const database = connect(settings.database, settings.address);
const journal = fs.openSync(settings.journal, 'a');

/** A part of the library, from this build or a release's. */
const load = (part) =>
  require(released?.[part] ?? (part === 'core' ? 'tmailr-webhook' : `tmailr-webhook/${part}`));

const openStore = () => database.store(load, !released);

/** Appends an `Entry` to the journal that all the processes share. It survives SIGKILL. */
const note = (...fields) => void fs.writeSync(journal, `${fields.join(' ')}\n`);

/** A listener for `retry`. */
function noteCut({ event, attempt, error }) {
  if (error.code === 'lease_lost') note('cut', event.id, attempt);
}

/** Takes time on both sides of the effect, so that a fault can land before it or after. */
async function work(effect) {
  await sleep(Math.random() * 30);
  await effect();
  await sleep(Math.random() * 10);
}

function heapInUse() {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

/** A GET is answered with the number of unfinished events or, at /heap, of bytes in use. */
function serve(listener, unfinished) {
  const report = async ({ url }, res) =>
    res.end(`${url === '/heap' ? heapInUse() : await unfinished().catch(() => 'unknown')}`);
  http
    .createServer((req, res) => (req.method === 'GET' ? report : listener)(req, res))
    .listen(settings.port, '127.0.0.1');
}

module.exports = { settings, database, load, openStore, note, noteCut, work, serve };

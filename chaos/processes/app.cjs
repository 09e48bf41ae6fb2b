// What every process under test shares: its settings, its database, its work and its server.
const fs = require('node:fs');
const http = require('node:http');
const path = require('node:path');
const { setTimeout: sleep } = require('node:timers/promises');
const connect = require('./connect.cjs');

const settings = JSON.parse(process.argv[2]);
const database = connect[settings.database](settings.address);

/** Appends a line to a file that all the processes share. It survives SIGKILL. */
const note = (file, line) => fs.appendFileSync(path.join(settings.folder, file), `${line}\n`);

/** Takes time on both sides of the effect, so that a fault can land before it or after. */
async function work(effect) {
  await sleep(Math.random() * 30);
  await effect();
  await sleep(Math.random() * 10);
}

/** A GET is answered with the number of unfinished events. */
function serve(listener, unfinished) {
  const report = async (res) => res.end(`${await unfinished().catch(() => 'unknown')}`);
  http
    .createServer((req, res) => (req.method === 'GET' ? report(res) : listener(req, res)))
    .listen(settings.port, '127.0.0.1');
}

module.exports = { settings, database, note, work, serve };

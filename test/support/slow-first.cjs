// Starts the slow test files first, so that no worker is left alone with one at the end.
// Jest does the same by itself, but only once it has timed them, which a fresh clone has not.
const { default: Sequencer } = require('@jest/test-sequencer');

/** Slowest first. Other files follow in jest's own order. */
const SLOW = [
  /contract\.test/,
  /\/(crash|outage|flow-control|upgrade|replicas|transaction|processes)\.test/,
  /\/(sql|redis|cli)\/test\/|\/test\/(examples|formats|types)\//,
  /browser|dashboard-processes|hostile|log-on-stores|memory-store|properties|freeze|over-http|scripts/,
];

function rankOf({ path }) {
  const rank = SLOW.findIndex((pattern) => pattern.test(path));
  return rank === -1 ? SLOW.length : rank;
}

module.exports = class extends Sequencer {
  sort(tests) {
    return super.sort(tests).sort((a, b) => rankOf(a) - rankOf(b));
  }
};

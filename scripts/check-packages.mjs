// Checks what would be published, from outside. An argument keeps only the checks that contain it.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkConsumer } from './packages/consumer.mjs';
import { run } from './packages/run.mjs';
import { checkTarball } from './packages/tarball.mjs';
import { manifestIn, packageNames, root } from './workspace.mjs';

/** What a user of each adapter installs. */
const FRAMEWORKS = {
  express: ['express', '@types/express'],
  fastify: ['fastify'],
  koa: ['koa', '@types/koa'],
  fetch: [],
};

const { name, version, exports } = manifestIn(root);
const entries = Object.keys(exports)
  .filter((key) => exports[key].types)
  .map((key) => path.posix.join(name, key));
/** Every entry point must work with one framework and no driver, but for those named after another. */
const entriesFor = (adapter) =>
  entries.filter((it) => it.endsWith(`/${adapter}`) || !/\/(express|fastify|koa|redis)$/.test(it));

const work = fs.mkdtempSync(path.join(os.tmpdir(), 'tmailr-packages-'));
process.on('exit', () => fs.rmSync(work, { recursive: true, force: true }));
const umbrella = path.join(work, `${name}-${version}.tgz`);
const scoped = packageNames.map((it) => path.join(work, `${name}-${it}-${version}.tgz`));

const consume = (plan) => checkConsumer(fs.mkdtempSync(path.join(work, 'consumer-')), plan);
const consumeOne = (source, adapter) =>
  consume({
    sources: [source],
    beside: FRAMEWORKS[adapter],
    apps: [adapter],
    entries: entriesFor(adapter),
  });

const checks = {};
for (const tarball of [umbrella, ...scoped]) {
  checks[`publint and attw: ${path.basename(tarball)}`] = () => checkTarball(tarball);
}
for (const adapter of Object.keys(FRAMEWORKS)) {
  checks[`install the tarball for ${adapter}`] = () => consumeOne(umbrella, adapter);
}
checks['install the scoped packages'] = () =>
  consume({
    sources: scoped,
    // @types/koa does not compile beside the content-disposition that Express brings.
    beside: [...FRAMEWORKS.express, 'fastify', 'koa', 'ioredis'],
    apps: ['express', 'fastify', 'fetch'],
    entries,
    scoped: true,
  });
checks['install the last commit from git'] = () =>
  consumeOne(`git+${pathToFileURL(root)}`, 'express');

const chosen = Object.keys(checks).filter((title) => title.includes(process.argv[2] ?? ''));
if (chosen.length === 0) throw new Error(`No check is called "${process.argv[2]}"`);

run(root, 'node', 'scripts/pack.mjs', work);
for (const title of chosen) {
  try {
    checks[title]();
    console.log(`ok      ${title}`);
  } catch (error) {
    console.error(`FAILED  ${title}\n${error.message}`);
    process.exitCode = 1;
  }
}

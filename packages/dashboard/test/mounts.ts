// Each serves a dashboard at /admin/hooks, as docs/dashboard.md says to.
import formbody from '@fastify/formbody';
import { bodyParser } from '@koa/bodyparser';
import Router from '@koa/router';
import express5 from 'express';
import express4 from 'express4';
import Fastify from 'fastify';
import http from 'node:http';
import Koa3 from 'koa';
import Koa2 from 'koa2';
import { serve } from '../../../test/support/http';
import { closing } from './support';

const PATH = '/admin/hooks';

const onExpress = (express) => (dashboard) =>
  express()
    .use(express.json(), express.text({ type: '*/*' }))
    .use(PATH, dashboard);

const onKoa = (Koa) => (dashboard) => {
  const router = new Router().all(PATH, (ctx) => {
    ctx.respond = false;
    return dashboard(ctx.req, ctx.res);
  });
  const parser = bodyParser({ enableTypes: ['json', 'form', 'text'] });
  return new Koa().use(parser).use(router.routes()).callback();
};

const onFastify = (plugins) => async (dashboard) => {
  const app = Fastify();
  for (const plugin of plugins) app.register(plugin);
  const routes = async (scope) => {
    scope.all('/', (request, reply) => dashboard(request.raw, reply.hijack().raw));
  };
  await app.register(routes, { prefix: PATH }).ready();
  return app.routing;
};

/** Strips the prefix and replaces Host, as a reverse proxy may. */
async function behindProxy(dashboard) {
  const { origin } = closing(await serve(dashboard));
  return (req, res) => {
    const { host, ...headers } = req.headers;
    const options = { method: req.method, headers: { ...headers, 'x-forwarded-host': host } };
    const relay = (answer) => answer.pipe(res.writeHead(answer.statusCode, answer.headers));
    const forwarded = http.request(origin + req.url.replace(PATH, ''), options, relay);
    req.pipe(forwarded.on('error', () => res.destroy()));
  };
}

export const MOUNTS = Object.entries({
  'node:http': (dashboard) => dashboard,
  'express 5': onExpress(express5),
  'express 4': onExpress(express4),
  fastify: onFastify([]),
  'fastify with a form parser': onFastify([formbody]),
  'koa 3': onKoa(Koa3),
  'koa 2': onKoa(Koa2),
  'a proxy': behindProxy,
});

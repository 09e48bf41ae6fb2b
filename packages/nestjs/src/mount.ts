import type { RequestListener } from 'node:http';
import type { Express, Fastify, HttpAdapterHost } from './nest.js';

/** Serves a path ahead of Nest's body parsers, so that the listener reads the bytes that were signed. */
export function mount(host: HttpAdapterHost, path: string, listener: RequestListener): void {
  host.init$.subscribe(() => {
    const server = host.httpAdapter?.getInstance();
    if (!server) return;
    // Express runs its middleware in order, and Nest adds the parsers only in `app.init()`.
    if (host.httpAdapter?.getType() !== 'fastify') return (server as Express).all(path, listener);
    (server as Fastify).all(
      path,
      {
        onRequest: ({ raw, params }, reply) =>
          listener(Object.assign(raw, { params }), reply.hijack().raw),
      },
      () => undefined,
    );
  });
}

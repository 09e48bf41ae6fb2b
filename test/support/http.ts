import http from 'node:http';
import { sign } from '@tmailr-webhook/core';

export const SECRET = 'test-secret-4f9a1c';

/** A signed delivery of a JSON value, or of exact bytes. */
export function signed(body, options = {}) {
  return sign({ secret: SECRET, body, ...options });
}

/** Starts a request whose body the caller writes. `answer` is its response. */
export function open(url, { method = 'POST', headers = {}, ...options } = {}) {
  const request = http.request(url, { method, headers, agent: false, ...options });
  const answer = new Promise((resolve, reject) => {
    request.on('error', reject).on('response', async (response) => {
      const text = Buffer.concat(await response.toArray().catch(() => [])).toString();
      const json =
        /json/.test(response.headers['content-type'] ?? '') && text ? JSON.parse(text) : undefined;
      const { statusCode: status, headers } = response;
      resolve({
        status,
        headers,
        text,
        json,
        said: `${status} ${json?.error ?? json?.status ?? text}`,
      });
    });
  });
  return { request, answer };
}

/** Sends exactly these headers and bytes. `said` is like `200 accepted` or `401 signature_mismatch`. */
export function post(url, { body = '', headers = {}, ...options } = {}) {
  const length = { 'content-length': Buffer.byteLength(body) };
  const { request, answer } = open(url, {
    headers: { ...length, connection: 'keep-alive', ...headers },
    ...options,
  });
  request.end(body);
  return answer.finally(() => request.destroy());
}

/** Serves a request listener on a free loopback port. */
export async function serve(listener) {
  const server = http.createServer(listener);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

/** A pino-shaped logger that keeps its lines. */
export function recordingLogger() {
  const lines = [];
  const at = (level) => (fields, message) => lines.push({ level, message, ...fields });
  const logger = { debug: at('debug'), info: at('info'), warn: at('warn'), error: at('error') };
  return { ...logger, lines, text: () => JSON.stringify(lines) };
}

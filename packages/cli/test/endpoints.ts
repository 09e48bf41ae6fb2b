import { createHmac, timingSafeEqual } from 'node:crypto';
import { SECRET } from '../../../test/support/http.js';

/** A tmailr endpoint that uses none of this library. It is correct but for the one `mistake`. */
export function endpointWith(mistake?) {
  const seen = new Set();

  function answer(header, raw, res) {
    if (header === undefined && mistake === 'lets unsigned through') return [200];
    if (header === undefined && mistake !== 'crashes on unsigned') return [401];
    const { t, v1 } = Object.fromEntries(header.split(',').map((entry) => entry.split('=')));
    let body = raw;
    if (mistake === 're-serialises') body = JSON.stringify(JSON.parse(raw));
    if (mistake === 'trims') body = raw.trim();
    const expected = createHmac('sha256', SECRET).update(`${t}.${body}`).digest('hex');

    const sameLength = v1.length === expected.length;
    let matches = sameLength && v1 === expected;
    if (mistake === 'compares any length')
      matches = timingSafeEqual(Buffer.from(v1), Buffer.from(expected));
    if (mistake === 'takes a prefix') matches = expected.startsWith(v1);
    if (mistake === 'checks only the length') matches = sameLength;
    if (!matches && mistake === 'echoes the secret') return [401, `not signed with ${SECRET}`];
    if (!matches && mistake === 'echoes the signature') return [401, `expected ${expected}`];
    if (!matches && mistake === 'echoes in a header') res.setHeader('x-debug', SECRET);
    if (!matches) return [401];

    const age = Date.now() / 1000 - Number(t);
    if (age > 300 && mistake !== 'takes stale') return [mistake === 'throws on stale' ? 500 : 401];
    if (age < -300 && mistake !== 'takes future') return [401];
    const { id } = JSON.parse(raw);
    if (seen.has(id) && mistake === 'refuses duplicates') return [409];
    seen.add(id);
    return [200];
  }

  return async (req, res) => {
    const raw = Buffer.concat(await req.toArray()).toString();
    let reply = [500];
    try {
      reply = answer(req.headers['x-tmailr-signature'], raw, res);
    } catch {
      // A framework answers 500.
    }
    res.writeHead(reply[0]).end(reply[1]);
  };
}

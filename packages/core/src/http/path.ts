import { unescape } from 'node:querystring';
import { demand } from '../options/checks.js';

/** @internal Gives the parameters of a URL that has the path, or `undefined`. */
export type PathMatcher = (url: string) => Record<string, string> | undefined;

const PATH = /^(?=\/)(?:\/(?::\w+|[^/:*?#(){}[\]\\\s]*))+$/;
const ORIGIN = /^[a-z][a-z\d+.-]*:\/\/[^/\\?#]*/i;

function segmentsOf(url: string): string[] {
  const [path = ''] = url.replace(ORIGIN, '').split(/[?#]/, 1);
  return path.split(/[/\\]/).filter(Boolean);
}

/**
 * @internal Matches every spelling that a router might: any case, extra slashes, percent-escapes,
 * a query, an absolute URL. Guarding a spelling that no route serves is harmless; missing one is not.
 */
export function pathMatcher(path: unknown): PathMatcher {
  demand(
    typeof path === 'string' && PATH.test(path),
    'path',
    "a plain path such as '/webhooks' or '/webhooks/:tenant'. For other patterns, mount the middleware on the route",
  );
  const fold = (segment: string): string => unescape(segment).toUpperCase();
  const expected = segmentsOf(path).map((part) =>
    part.startsWith(':') ? { param: part.slice(1) } : fold(part),
  );

  return (url) => {
    const actual = segmentsOf(url);
    if (actual.length !== expected.length) return undefined;
    const params: Record<string, string> = {};
    for (const [index, part] of expected.entries()) {
      const segment = actual[index] ?? '';
      if (typeof part !== 'string') params[part.param] = unescape(segment);
      else if (fold(segment) !== part) return undefined;
    }
    return params;
  };
}

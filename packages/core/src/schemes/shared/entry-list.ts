import type { Scheme } from '../scheme.js';
import { checkHmac } from './check-hmac.js';
import { hmacOf, textKey } from './digest.js';
import { malformed } from './failures.js';
import { header, labelled } from './headers.js';
import { readSeconds, writeSeconds } from './timestamp.js';

interface EntryListFormat {
  header: string;
  separator: string;
  timeLabel: string;
  signatureLabel: string;
  /** What stands between the timestamp and the body in the signed bytes. */
  joiner: string;
  secretPrefix?: string;
}

/** The signing half of a scheme whose one header reads like `t=1700000000,v1=abc,v1=def`. */
export function entryList({
  header: name,
  separator,
  timeLabel,
  signatureLabel,
  joiner,
  secretPrefix,
}: EntryListFormat): Omit<Scheme<Buffer>, 'name' | 'identify'> {
  const timeSource = `The ${timeLabel} entry of ${name}`;
  return {
    signatureHeaders: [name],
    key: textKey,

    verify({ headers, body }, keys) {
      const entries = header(headers, name).split(separator);
      const [t, secondT] = labelled(entries, timeLabel);
      const offered = labelled(entries, signatureLabel);
      if (t === undefined || secondT !== undefined || offered.length === 0) {
        throw malformed(
          `${name} needs exactly one ${timeLabel} and at least one ${signatureLabel}.`,
        );
      }
      const time = readSeconds(t, timeSource);
      checkHmac(keys, [t + joiner, body], offered, { encoding: 'hex', secretPrefix });
      return time;
    },

    sign({ body, secrets, now }) {
      const t = writeSeconds(now);
      const signatures = secrets.map(
        (secret) => signatureLabel + hmacOf(secret, [t + joiner, body]).toString('hex'),
      );
      return { headers: { [name]: [timeLabel + t, ...signatures].join(separator) }, body };
    },
  };
}

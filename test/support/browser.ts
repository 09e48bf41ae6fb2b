// A real browser for tests and scripts. CHROMIUM chooses the program.
import { chromium } from 'playwright-core';
import { describeWith, findBinary } from './servers/process.js';

const BINARIES = process.env.CHROMIUM
  ? [process.env.CHROMIUM]
  : ['chromium', 'chromium-browser', 'google-chrome'];

export const describeBrowser = (name: string, body: () => void) =>
  describeWith([BINARIES], 'apt-get install chromium, or set CHROMIUM to its path')(name, body);

/**
 * Headless, and able to reach only loopback. A name that ends in `.test` leads there too, and
 * gives a plain HTTP origin that the browser does not trust as it trusts `localhost`.
 */
export function launchBrowser() {
  return chromium.launch({
    executablePath: findBinary(...BINARIES) ?? BINARIES[0],
    args: [
      '--disable-background-networking',
      '--no-proxy-server',
      '--host-resolver-rules=MAP *.test 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

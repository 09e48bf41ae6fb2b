import { createHmac } from 'node:crypto';
import { verify } from '@tmailr-webhook/core';
import { closing } from '../../../test/support/cleanup.js';
import { describeCurl, shell } from '../../../test/support/examples.js';
import { SECRET, serve, signed } from '../../../test/support/http.js';
import { JWT, RSA } from '../../core/test/schemes/keyless.js';
import { asRequest } from '../src/capture/write.js';
import { expectError, file, json, ROOT, run } from './support.js';

const BODY = '{"id":"evt_1","type":"it\'s $HOME é\\u001b[2J"}\n';

test('sign computes the documented HMAC, with a secret from a Windows file', async () => {
  const secretFile = file('secret', '\ufefffrom-a-file\r\n');
  const args = ['sign', '--secret-file', secretFile, '--now', '1700000000'];
  const v1 = createHmac('sha256', 'from-a-file').update(`1700000000.${BODY}`).digest('hex');
  expect(await json(args, { input: BODY })).toEqual({
    headers: { 'content-type': 'application/json', 'x-tmailr-signature': `t=1700000000,v1=${v1}` },
    body: BODY,
  });
});

test("verify reads what sign prints, takes the previous secret, and escapes the sender's text", async () => {
  const { stdout: input } = await run(['sign', file('event.json', BODY)]);
  const env = { TMAILR_WEBHOOK_SECRET: 'next', TMAILR_WEBHOOK_SECRET_PREVIOUS: SECRET };
  const { code, stdout } = await run(['verify'], { input, env });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^valid\n +id +evt_1\n +type +it's \$HOME é\\u001b\[2J\n/);
});

test('verify --explain names the cause and exits with 1, and --now sets the clock', async () => {
  const { headers } = signed(BODY.trim(), { now: 1_700_000_000_000 });
  const header = `X-TMailr-Signature: ${headers['x-tmailr-signature']}`;
  const args = ['verify', '--explain', '-H', header, '--now', '2023-11-14T22:14:00Z'];
  const { code, stdout } = await run([...args, file('body.json', BODY)]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^invalid: signature_mismatch.*\n {2}cause: .*trailing newline.*\n$/);
  expect(await json(args, { input: BODY.trim() })).toMatchObject({ valid: true, id: 'evt_1' });
});

test('verify --explain --json lists the causes', async () => {
  const input = asRequest(signed(BODY, { scheme: 'slack', now: 1_700_000_000_000 }));
  const command = await run(['verify', '--explain', '--json'], { input });
  expect(command.lines()).toMatchObject([
    {
      valid: false,
      error: 'missing_signature',
      causes: [{ code: 'other_scheme' }, { code: 'clock' }],
    },
  ]);
});

test('verify reads the curl command that sign prints, and takes the address from it', async () => {
  const args = ['--scheme', 'square', '--format', 'curl', '--url', 'https://app.example/hooks?a=1'];
  const { stdout: input } = await run(['sign', ...args], { input: BODY });
  expect(await json(['verify', '--scheme', 'square'], { input })).toMatchObject({ valid: true });
});

test('a scheme that has options comes from a file, and verifies with no secret', async () => {
  const options = { ...JWT, jwksUrl: undefined, keys: [RSA.jwk] };
  const core = JSON.stringify(`${ROOT}/dist/core/index.js`);
  const scheme = [
    '--scheme',
    file('scheme.cjs', `module.exports = require(${core}).jwtScheme(${JSON.stringify(options)});`),
  ];
  const { stdout: input } = await run(
    ['sign', ...scheme, '--secret-file', file('key.pem', RSA.pem)],
    { input: BODY },
  );
  const env = { TMAILR_WEBHOOK_SECRET: '' };
  expect(await json(['verify', ...scheme], { input, env })).toMatchObject({ id: 'evt_1' });
  expectError(await run(['sign', ...scheme], { input: BODY }), /only its private key can sign/);
  expectError(await run(['verify', '--scheme', 'sns']), /snsScheme/);
});

describeCurl('with curl', () => {
  test('both of the formats made for it deliver the exact bytes', async () => {
    const { origin } = await closing(
      serve(async (req, res) => {
        const body = Buffer.concat(await req.toArray());
        res.end(verify({ secret: SECRET, headers: req.headers, body }).rawBody);
      }),
    );
    const event = file('event.json', BODY);
    const command = await run(['sign', event, '--format', 'curl', '--url', origin]);
    expect(await shell(command.stdout)).toBe(BODY);
    const headers = file('headers', (await run(['sign', event, '--format', 'headers'])).stdout);
    expect(await shell(`curl -H @${headers} --data-binary @${event} ${origin}`)).toBe(BODY);
  });
});

test('secret prints one that Standard Webhooks can use, or a pair where one is needed', async () => {
  expect((await run(['secret'])).stdout).toMatch(/^whsec_[A-Za-z\d+/]{43}=\n$/);

  const scheme = 'sendgrid';
  const { stdout: privateKey, stderr } = await run(['secret', '--scheme', scheme]);
  const publicKey = stderr.trim().split('\n').at(-1);
  const message = signed([], { scheme, secret: privateKey });
  expect(verify({ ...message, scheme, secret: publicKey }).payload).toEqual([]);
  const env = { TMAILR_WEBHOOK_SECRET: publicKey };
  expectError(await run(['sign', '--scheme', scheme], { env }), /only its private key can sign/);
});

test.each([
  [['verify'], { TMAILR_WEBHOOK_SECRET: ' ' }, /Set TMAILR_WEBHOOK_SECRET/],
  [['sign', '--secret=hunter2'], {}, /^(?!.*hunter2).*never an argument/],
  [['migrate', '--stor=mysql://app:hunter2@db/app'], {}, /^(?!.*hunter2).*unknown option/],
  [['verify'], {}, /No headers were found/],
  [['send'], {}, /missing required argument 'url'/],
  [['sign', '--scheme', 'mailgun', '--format', 'headers'], {}, /changes the body/],
])('%j fails in one line', async (args, env, pattern) => {
  expectError(await run(args, { env, input: '{}' }), pattern);
});

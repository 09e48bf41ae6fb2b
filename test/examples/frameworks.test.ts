import { describeCurl, message, shell, startExample } from '../support/examples.js';
import { post, signed } from '../support/http.js';

const SIGN_AND_SEND = `
  t=$(date +%s)
  v1=$(printf %s "$t.$BODY" | openssl dgst -sha256 -hmac "$SECRET" | sed 's/.* //')
  curl -sS --noproxy '*' -w ' %{http_code}' -H "x-tmailr-signature: t=$t,v1=$v1" -d "$BODY" "$URL"`;

describe.each(['express', 'fastify', 'koa', 'hono'])('the %s example', (name) => {
  let example;
  beforeAll(async () => (example = await startExample(name)));
  afterAll(() => example?.stop());
  const said = async (...request) => (await post(example.url, signed(...request))).said;

  describeCurl('from a shell', () => {
    it('accepts a request signed by openssl and sent by curl, once', async () => {
      const BODY = JSON.stringify(message('evt_curl', 'Grüße'), null, 2);
      const curl = () => shell(SIGN_AND_SEND, { BODY, SECRET: example.secret, URL: example.url });

      expect(await curl()).toBe('{"status":"accepted"} 200');
      await example.printed(/Filed 'Grüße' from 'ada@example.com'/);
      expect(await curl()).toBe('{"status":"duplicate"} 200');
    });
  });

  it('handles a bounce', async () => {
    const data = { to: 'bob@example.com', reason: 'mailbox full' };
    expect(await said({ id: 'evt_bounce', type: 'message.bounced', data })).toBe('200 accepted');
    await example.printed(/Stopped mailing 'bob@example.com': 'mailbox full'/);
  });

  it('ignores a type that it does not know', async () => {
    expect(await said({ id: 'evt_other', type: 'something.else' })).toBe('200 ignored');
  });

  it('refuses a forgery', async () => {
    expect(await said(message('evt_forged'), { secret: 'guess' })).toBe('401 signature_mismatch');
  });

  it("keeps a sender's control characters out of the terminal", async () => {
    await said(message('evt_escape', 'red \x1b[31m \x9b31m'));
    await example.printed(/Filed 'red \\x1B\[31m \\x9B31m'/);
  });

  it('closes by itself on SIGTERM', async () => {
    expect(await example.stop()).toBe(0);
  });
});

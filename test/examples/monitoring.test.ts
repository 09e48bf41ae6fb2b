import { json } from 'node:stream/consumers';
import { killExamples, message, startExample } from '../support/examples.js';
import { post, serve, signed } from '../support/http.js';
import { until } from '../support/wait.js';

describe('the monitoring example', () => {
  const notifications = [];
  let pager;
  let example;

  beforeAll(async () => {
    pager = await serve(async (req, res) => {
      notifications.push(await json(req));
      res.end();
    });
    const env = { NOTIFY_URL: pager.origin, METRICS_PORT: '0', LOG_LEVEL: undefined };
    example = await startExample('monitoring', { env });

    await post(example.url, signed(message('evt_good')));
    await post(example.url, signed({ id: 'evt_misshapen', type: 'message.received' }));
    for (let n = 0; n < 5; n++) await post(example.url, signed(message('x'), { secret: 'guess' }));
    await until(() => notifications.length >= 2);
    await example.printed(/webhook done/);
  });
  afterAll(() => killExamples().then(() => pager?.close()));

  it('notifies of a dead event, and of a run of rejections', () => {
    expect(notifications).toHaveLength(2);
    expect(notifications).toContainEqual(expect.objectContaining({ id: 'evt_misshapen' }));
    expect(notifications).toContainEqual(expect.objectContaining({ kind: 'rejections' }));
  });

  it('serves Prometheus metrics, on their own port', async () => {
    const [url] = await example.printed(/http:\S+\/metrics/);
    const { text } = await post(url, { method: 'GET' });
    expect(text).toMatch(/^webhook_outcomes_total\{.*outcome="done".*\} 1$/m);
    expect(text).toMatch(/^webhook_outcomes_total\{.*code="signature_mismatch".*\} 5$/m);
    expect(text).toMatch(/^webhook_backlog\{.*state="dead".*\} 1$/m);
    expect(text).toMatch(/^webhook_store_up\{.*\} 1$/m);
    expect(text).toMatch(/^webhook_answer_duration_count\{.*status="401".*\} 5$/m);
    expect((await post(`${example.origin}/metrics`, { method: 'GET' })).status).toBe(404);
  });

  it('answers a readiness probe', async () => {
    const answer = await post(`${example.origin}/ready`, { method: 'GET' });
    expect(answer).toMatchObject({ status: 200, json: { ok: true, store: 'up' } });
  });

  it('logs lines of JSON without the secret, and closes by itself', async () => {
    expect(await example.stop()).toBe(0);
    const lines = example
      .output()
      .match(/^\{.*/gm)
      .map((line) => JSON.parse(line));
    expect(lines).toContainEqual(expect.objectContaining({ msg: 'webhook done', id: 'evt_good' }));
    expect(example.output()).not.toContain(example.secret);
  });
});

import pg from 'pg';
import { killExamples, message, startExample } from '../support/examples.js';
import { post, signed } from '../support/http.js';
import { describePostgres, startPostgres } from '../support/servers/postgres.js';
import { until } from '../support/wait.js';

describePostgres()('the fastify-postgres example', () => {
  let postgres;
  let pool;
  beforeAll(async () => {
    postgres = await startPostgres();
    pool = new pg.Pool({ connectionString: postgres.url });
  }, 90_000);
  afterAll(async () => {
    await killExamples();
    await pool?.end();
    await postgres?.stop();
  });

  it('counts each message once, when two processes both get every one', async () => {
    const start = () => startExample('fastify-postgres', { env: { DATABASE_URL: postgres.url } });
    const apps = [await start(), await start()];
    const counts = async () => (await pool.query('select * from mail_counts')).rows;

    for (let n = 0; n < 20; n++) {
      const answers = await Promise.all(apps.map(({ url }) => post(url, signed(message(`e${n}`)))));
      expect(answers.map(({ said }) => said).sort()).toEqual(['200 accepted', '200 duplicate']);
    }
    await until(async () => (await counts())[0]?.messages >= 20);

    expect(await Promise.all(apps.map((app) => app.stop()))).toEqual([0, 0]);
    expect(await counts()).toEqual([{ sender: 'ada@example.com', messages: 20 }]);
  });
});

import { start } from './support';

it("counts only a tenant's own dead events when it asks to replay them all", async () => {
  const app = await start();
  await app.deliver({ id: 'a' }, 'acme');
  await app.deliver({ id: 'b' }, 'globex');
  expect((await app.get('?change=replay-dead')).words).toContain('Dead now 2');
  expect((await app.as('acme').get('?change=replay-dead')).words).toContain('Dead now 1');
});

it("does not tell a tenant how long another's event has waited", async () => {
  const app = await start({ handlers: undefined, concurrency: 0 });
  await app.deliver({ id: 'a' }, 'globex');
  expect((await app.as('globex').get()).words).toContain('Oldest has waited');
  expect((await app.as('acme').get()).words).toContain('Nothing is waiting');
});

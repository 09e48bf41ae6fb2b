import { type Command, Option } from 'commander';
import { audit, type Limits, type Result, unseenBy } from '../audit/audit.js';
import { examples } from '../io/options.js';
import { markFailed, print, printJson, printTable } from '../io/output.js';
import { milliseconds } from '../io/values.js';
import { addEndpointOptions, endpointAt, type EndpointFlags } from '../wire/endpoint.js';
import { type EventFlags, eventSource } from '../wire/events.js';

function printResults(results: Result[], unseen: string[]): void {
  printTable(results.map(({ result, title, detail }) => [result.toUpperCase(), title, detail]));
  const count = (wanted: string) => results.filter(({ result }) => result === wanted).length;
  print();
  for (const { title, fix } of results) if (fix) print(`Fix "${title}": ${fix}`);
  print(`${count('pass')} passed, ${count('fail')} failed, ${count('skip')} skipped.`);
  print();
  print('What cannot be seen from outside:');
  for (const line of unseen) print(`  - ${line}`);
}

async function check(url: string, flags: EndpointFlags & EventFlags & Limits): Promise<void> {
  const endpoint = await endpointAt(url, flags);
  const results = await audit(endpoint, await eventSource(flags), flags);
  const unseen = unseenBy(endpoint.signer);
  const ok = results.every(({ result }) => result !== 'fail');
  if (flags.json) printJson({ ok, checks: results, unseen });
  else printResults(results, unseen);
  if (!ok) markFailed();
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('audit your endpoint with up to eleven requests; its handler will see test events')
    .option('--file <file>', 'an event that the endpoint takes; each request gets a new id')
    .option('--type <type>', 'make up events of this type')
    .addOption(
      new Option('--within <time>', 'the slowest answer that passes')
        .argParser(milliseconds)
        .default(3000, '3s'),
    )
    .addHelpText(
      'after',
      examples(
        'check http://localhost:3000/webhooks',
        'check http://localhost:8000/stripe --scheme stripe --file invoice-paid.json',
      ),
    )
    .action(check);
  addEndpointOptions(command);
}

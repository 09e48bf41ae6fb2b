import type { Command } from 'commander';
import { examples, jsonOption } from '../io/options.js';
import { note, print, printJson } from '../io/output.js';
import { addStoreOptions, openStore, schemaOf, type StoreFlags } from '../stores/open.js';

async function migrate(flags: StoreFlags & { print?: boolean; json?: boolean }): Promise<void> {
  if (flags.print) {
    const schema = await schemaOf(flags);
    return flags.json ? printJson({ schema }) : void process.stdout.write(schema);
  }
  const opened = await openStore(flags, 'migrate');
  const warnings = await opened.store.warnings().finally(() => opened.close());
  if (flags.json) return printJson({ store: opened.label, warnings });
  print(`${opened.label} is set up.`);
  for (const warning of warnings) note(`warning: ${warning}`);
}

export function addMigrate(program: Command): void {
  addStoreOptions(program.command('migrate'))
    .description('set a store up, upgrade it or restore what is missing; safe to repeat')
    .option('--print', 'print the SQL for a new or a format 1 database, and connect to nothing')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'migrate --store postgres://app@localhost/app',
        'migrate --store mysql://localhost/app --table webhooks --print > webhooks.sql',
      ),
    )
    .action(migrate);
}

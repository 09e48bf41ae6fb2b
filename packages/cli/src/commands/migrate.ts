import { type Command, Option } from 'commander';
import { examples, jsonOption } from '../io/options.js';
import { note, print, printJson } from '../io/output.js';
import { addStoreOptions, openStore, schemaOf, type StoreFlags } from '../stores/open.js';

interface MigrateFlags extends StoreFlags {
  print?: boolean;
  check?: boolean;
  json?: boolean;
}

async function migrate(flags: MigrateFlags): Promise<void> {
  if (flags.print) {
    const schema = await schemaOf(flags);
    return flags.json ? printJson({ schema }) : void process.stdout.write(schema);
  }
  const opened = await openStore(flags, flags.check ? 'check' : 'migrate');
  const warnings = await opened.store.warnings().finally(() => opened.close());
  if (flags.json) return printJson({ store: opened.label, warnings });
  print(`${opened.label} is ${flags.check ? 'ready for events' : 'up to date'}.`);
  for (const warning of warnings) note(`warning: ${warning}`);
}

export function addMigrate(program: Command): void {
  addStoreOptions(program.command('migrate'))
    .description('set a store up, upgrade it or restore what is missing; safe to repeat')
    .option(
      '--print',
      'print the SQL that sets a database up or upgrades it, and connect to nothing',
    )
    .addOption(
      new Option(
        '--check',
        'change nothing, and fail if the store would refuse new events or needs an upgrade',
      ).conflicts('print'),
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'migrate --store postgres://app@localhost/app',
        'migrate --store redis://localhost --check',
        'migrate --store mysql://localhost/app --table webhooks --print > webhooks.sql',
      ),
    )
    .action(migrate);
}

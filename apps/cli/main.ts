#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { VERSION } from '#base/package';
import type { CheckOptions } from './check.js';
import { requireSupportedNode } from './node-version.js';

requireSupportedNode();
// On a large machine, V8 otherwise lets garbage grow to three times what is in use.
setFlagsFromString('--heap-growing-percent=25');
// Only after the check: on the wrong Node, merely loading these can fail, with an error that names no cause.
const { Command } = await import('commander');
const { readSettings } = await import('./settings.js');
const { addVerbs } = await import('./verbs/commands.js');

const settings = () => readSettings(process.env);

// Each command loads only its own code, so that `check` and `--help` start quickly.
const program = new Command('pricewatch')
  .description("Watches competitors' prices, tells of drops, and suggests your next prices.")
  .version(VERSION)
  .showHelpAfterError('Run "pricewatch --help" for the commands.')
  .addHelpText('after', '\nSettings are environment variables; docs/settings.md lists them.');

program
  .command('serve')
  .description('run the API, a scheduler and a worker, with their own databases unless URLs are set')
  .action(async () => (await import('./run.js')).serve(settings()));

for (const [role, description] of [
  ['api', 'run the HTTP API alone'],
  ['scheduler', 'run a scheduler alone'],
  ['worker', 'run a worker alone'],
] as const) {
  program
    .command(role)
    .description(description)
    .action(async () => (await import('./run.js')).runRole(role, settings()));
}

program
  .command('backup')
  .description('write all data to one file, also while the service runs; takes the settings of serve')
  .argument('<file>', 'where to write it, or - for standard output')
  .action(async (file: string) => (await import('./backup.js')).backup(file, settings()));

program
  .command('restore')
  .description('fill an empty installation from a backup, while the service is stopped')
  .argument('<file>', 'the backup, or - for standard input')
  .option('--forget-secrets', 'restore without the key; the secrets have to be entered again')
  .action(async (file: string, options: { forgetSecrets?: boolean }) =>
    (await import('./backup.js')).restore(file, options, settings()),
  );

program
  .command('forget-secrets')
  .description('go on after the secret key is lost: keeps all data but the secrets')
  .option('--yes', 'do it; without this, it only lists what would have to be entered again')
  .action(async (options: { yes?: boolean }) =>
    (await import('./backup.js')).forgetSecrets(options, settings()),
  );

program
  .command('demo')
  .description('watch a few made-up shops, from a drop to an approved price; needs no internet')
  .option('--once', 'stop once it has shown a drop and an approved price')
  .action(async (options: { once?: boolean }) => (await import('./demo/demo.js')).demo(process.env, options));

program
  .command('check')
  .description("print a page's offer; needs no server")
  .argument('<url|file...>', 'product pages, as addresses or saved files')
  .option('--json', 'print one line of JSON for each page')
  .option('--explain', 'list each candidate price and the rule that decided it')
  .option('--url <url>', 'the address of a saved file, which can name its variant and currency')
  .action(async (sources: string[], options: CheckOptions) => {
    process.exitCode = await (await import('./check.js')).check(sources, options, settings());
  });

program
  .command('mcp')
  .description('offer a running service to an assistant, by MCP on standard input and output')
  .action(async () => (await import('./mcp.js')).mcp(settings()));

addVerbs(program, settings);

try {
  await program.parseAsync();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
// What a drain gave up on, such as a socket to a database that is away, must not keep the process alive.
process.stdout.write('', () => process.exit());

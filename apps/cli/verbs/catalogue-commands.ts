import { Argument, type Command, Option } from 'commander';
import type { Client } from '#client';
import type { Settings } from '../settings.js';
import { count, repeated, type Verb, withCreation, withGroups, withLimit } from './options.js';

const EXPORTS = 'watches positions history suggestions prices index moves matrix cuts violations'.split(' ');

const withReading = (command: Command) =>
  command
    .option(
      '--map <header=field>',
      'say what a column holds, or with no field ignore it; may be repeated',
      repeated,
    )
    .addOption(new Option('--decimal <mark>', 'settles amounts such as 1.234').choices(['point', 'comma']))
    .addOption(new Option('--date-order <order>', 'settles dates such as 01/02/2026').choices(['dmy', 'mdy']))
    .option('--encoding <name>', 'for text that is not Unicode or Windows-1252, such as windows-1250')
    .option('--sheet <name>', "the workbook's sheet (default: the one that fits best)")
    .option('--header <name:value>', 'send this header to the URL; may be repeated', repeated);

const withOutput = (command: Command) =>
  command
    .option('-o, --output <file>', 'where to write (default: standard output)')
    .addOption(
      new Option('--format <format>', "by default the file's ending, else csv")
        .choices(['csv', 'xlsx'])
        .conflicts('json'),
    );

const withSchedule = (command: Command, usual: string) =>
  withLimit(command)
    .option('--every <duration>', `how often a new one runs (default: ${usual})`)
    .option('--cron <expression>', 'instead of --every, such as "0 6 * * *"')
    .option('--timezone <name>', 'for --cron (default: UTC)')
    .option('--no-wait', 'do not wait for the run to end');

/** Adds the commands that take files in, and give them out. */
export function addCatalogueVerbs(verb: Verb, api: () => Promise<Client>, settings: () => Settings): void {
  withReading(withCreation(verb('import', 'add or update products, watches or past prices from a file')))
    .argument(
      '<file|url>',
      "CSV, XLSX, a shop's export, a Merchant feed or a list of URLs; - is standard input",
    )
    .option('--dry-run', 'show what would change, and change nothing')
    .action(async (source, options) => {
      process.exitCode = await (await import('./import.js')).importFile(
        await api(),
        source,
        options,
        settings(),
      );
    });

  withGroups(
    withOutput(verb('export', 'write a list or a report as a spreadsheet, or approved prices for our shop')),
  )
    .addArgument(new Argument('[what]').choices(EXPORTS).default('watches'))
    .addOption(
      new Option('--layout <shop>', 'whose file the prices are for')
        .choices(['shopify', 'woocommerce', 'google'])
        .conflicts(['format', 'json']),
    )
    .option('--from <day>', 'the first day, such as 2026-12-01')
    .option('--to <day>', 'the last day')
    .addOption(
      new Option('--by <grouping>', 'of the index').choices(['all', 'brand', 'category', 'competitor']),
    )
    .option('--status <status>', 'of the suggestions (default: open)')
    .action(async (what, options) => (await import('./export.js')).exportFile(await api(), what, options));

  withReading(withSchedule(verb('feeds', 'keep the products in step with a file at a URL'), '1h'))
    .addArgument(
      new Argument('[action]').choices(['list', 'add', 'run', 'approve', 'runs', 'remove']).default('list'),
    )
    .argument('[url|id]', 'a feed, or a part of its URL (default: the only one)')
    .action(async (action, subject, options) => {
      process.exitCode = await (await import('./feeds.js')).feeds(await api(), action, subject, options);
    });

  withOutput(
    withSchedule(verb('ranges', "read a competitor's whole range, and match it against the products"), '1d'),
  )
    .addArgument(
      new Argument('[action]').choices(['list', 'add', 'run', 'show', 'export', 'remove']).default('list'),
    )
    .argument('[shop|id]', 'a shop, or its feed or sitemap (default: the only one)')
    .option('--auto-accept', 'watch the matches by GTIN without asking')
    .addOption(
      new Option('--view <items>', 'which to show or export').choices([
        'all',
        'new',
        'gone',
        'only-theirs',
        'only-ours',
      ]),
    )
    .option('--days <count>', 'how far back new and gone reach (default: 30)', count)
    .action(async (action, subject, options) => {
      process.exitCode = await (await import('./ranges.js')).ranges(await api(), action, subject, options);
    });
}

import { Argument, type Command, Option } from 'commander';
import type { Settings } from '../settings.js';
import { addCatalogueVerbs } from './catalogue-commands.js';
import { amount, count, repeated, withCreation, withLimit } from './options.js';
import { addPricingVerbs } from './pricing-commands.js';
import { addTeamVerbs } from './team-commands.js';

/** Adds the commands that talk to a running service. */
export function addVerbs(program: Command, settings: () => Settings): void {
  async function api() {
    // A reader such as `head` may leave before the end.
    process.stdout.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') throw error;
      process.exit();
    });
    return (await import('./connection.js')).connect(settings());
  }
  const verb = (name: string, description: string) =>
    program
      .command(name)
      .description(description)
      .option('-l, --list <name|id>', 'the watchlist (default: the only one)')
      .option('--json', 'print lines of JSON');

  withCreation(verb('add', 'watch pages'))
    .argument('<url...>', 'product pages')
    .option('--sku <sku>', 'the product that the pages compete with')
    .option('--label <text>', 'a name for the watch')
    .option('--below <amount>', 'alert when the price is under this, such as 19.99 or "19.99 EUR"')
    .option('--quantity <count>', 'their pack in our units, such as 6 for a six-pack', (text) =>
      Number(amount(text)),
    )
    .option('--excluded', "leave them out of their product's position")
    .option('--no-excluded', 'let them count again')
    .action(async (urls, options) => (await import('./add.js')).add(await api(), urls, options));

  withLimit(verb('list', 'show watches, products with their positions, watchlists, or shops'))
    .addArgument(
      new Argument('[what]', 'watches by default').choices(['watches', 'products', 'watchlists', 'shops']),
    )
    .option('--search <words>', 'only those with all of these words')
    .option('--status <status>', 'only watches with this status, such as ok, gone or failing')
    .option('--undercut', 'only products that a competitor sells for less, widest gap first')
    .option('--archived', 'the archived products, which are otherwise left out')
    .action(async (what, options) => (await import('./list.js')).list(await api(), what, options));

  withLimit(verb('compare', "show a product's competitors, and the steps to their comparable prices"))
    .argument('<sku>', 'the product')
    .action(async (sku, options) => (await import('./compare.js')).compare(await api(), sku, options));

  verb('terms', 'show or change the terms on which prices are compared')
    .argument(
      '[name=value...]',
      'such as vatPercent=19, rates.GBP=1.15 or shop.example.shipping=6.95; no value removes it',
    )
    .action(async (settings, options) => (await import('./terms.js')).terms(await api(), settings, options));

  addCatalogueVerbs(verb, api, settings);
  addPricingVerbs(verb, api);

  withLimit(verb('history', 'show the changes of price and stock, newest first'))
    .argument('<id|url|sku>', 'a watch, or a product with all its competitors')
    .action(async (subject, options) =>
      (await import('./history.js')).history(await api(), subject, options),
    );

  withLimit(verb('audit', 'show who changed what, newest first; without --list, on all watchlists'))
    .argument('[id|url|sku]', 'only of this watch or product')
    .option('--actor <name|id>', 'only by this person, token, feed or rule')
    .option('--action <name>', 'only this action, such as editProduct')
    .option('--since <day|time>', 'such as 2026-12-01, in UTC')
    .option('--until <day|time>', 'the last day or moment')
    .option('-o, --output <file>', 'export every change to a .csv or .xlsx file')
    .action(async (subject, options) => (await import('./audit.js')).audit(await api(), subject, options));

  verb('teach', 'correct a misread price by example')
    .argument('<id|url>', 'a watch')
    .argument('[price]', 'the right price on its page now')
    .option('--wrong <amount>', 'an amount on the page that is not the price')
    .addOption(
      new Option('--availability <state>', 'the right stock').choices([
        'InStock',
        'OutOfStock',
        'PreOrder',
        'BackOrder',
      ]),
    )
    .option('--title <text>', 'the right title')
    .addOption(new Option('--undo', "take back the watch's last correction").conflicts(['shop', 'preview']))
    .option('--shop', 'apply it to the whole shop')
    .option(
      '--preview',
      "show what --shop would make of some of the shop's other watches, and change nothing",
    )
    .action(async (subject, price, options) =>
      (await import('./teach.js')).teach(await api(), subject, price, options),
    );

  withLimit(verb('review', 'show the prices that may be misread, and need a look')).action(async (options) =>
    (await import('./review.js')).review(await api(), options),
  );

  verb('confirm', 'settle a price that needs a look')
    .argument('<id|url>', 'a watch')
    .argument('[price]', 'the right one of its amounts (default: the one that was read)')
    .option('--shop', 'settle all like it at the shop')
    .action(async (subject, price, options) =>
      (await import('./review.js')).confirm(await api(), subject, price, options),
    );

  withCreation(verb('find', "search shops, match products to competitors' pages, or read a category"))
    .argument('[keywords|url...]', "what to search for, or a category's address")
    .option(
      '--shop <address>',
      "where to search (default: the watchlist's competitors); may be repeated",
      repeated,
    )
    .option('--products', "propose matches for all of the watchlist's products")
    .option('--sku <sku>', 'propose matches for this product; may be repeated', repeated)
    .option('--brand <name>', 'only this brand')
    .option('--category <name>', 'only this category')
    .addOption(
      new Option('--condition <state>', 'only in this condition').choices(['new', 'used', 'refurbished']),
    )
    .option('--min <amount>', 'the lowest price', amount)
    .option('--max <amount>', 'the highest price', amount)
    .option('--attribute <name=value>', 'such as make=Ford or year=2018..2020; may be repeated', repeated)
    .option('--budget <count>', 'the most requests to each shop', count)
    .option('--add', 'watch all that is found')
    .option('--dry-run', 'only estimate the requests')
    .action(async (words, options) => {
      process.exitCode = await (await import('./find.js')).find(await api(), words, options);
    });

  withLimit(
    verb('proposals', 'show, accept, reject or reopen the matches that "find" or a range has proposed'),
  )
    .addArgument(new Argument('[action]').choices(['list', 'accept', 'reject', 'reopen']).default('list'))
    .argument('[id...]')
    .option('--min-score <score>', 'all with at least this score, from 0 to 1')
    .option('--all', 'all open ones, or to reopen, all rejected ones')
    .option('--rejected', 'list the rejected ones')
    .action(async (action, ids, options) =>
      (await import('./proposals.js')).proposals(await api(), action, ids, options),
    );

  addTeamVerbs(program, api);
}

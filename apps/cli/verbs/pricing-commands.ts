import { Argument, Option } from 'commander';
import type { Client } from '#client';
import { count, type Verb, withGroups, withLimit } from './options.js';

/** Adds the commands that lead from a position to an approved price. */
export function addPricingVerbs(verb: Verb, api: () => Promise<Client>): void {
  withLimit(verb('rules', 'show the pricing rules, or try and replace them'))
    .argument('[file]', 'JSON, as "rules --json" prints it; - is standard input')
    .option('--dry-run', 'show what they suggest today and would have done, and save nothing')
    .option('--days <count>', 'how far back that replay begins (default: 90)', count)
    .action(async (file, options) => (await import('./rules.js')).rules(await api(), file, options));

  withGroups(withLimit(verb('suggestions', 'show, approve or reject suggested prices, or take that back')))
    .addArgument(
      new Argument('[action]').choices(['list', 'approve', 'reject', 'withdraw', 'reopen']).default('list'),
    )
    .argument('[id...]')
    .addOption(
      new Option('--status <status>', 'open by default').choices([
        'open',
        'held',
        'rejected',
        'pending',
        'overdue',
      ]),
    )
    .option('--rule <name>', 'only those of this rule')
    .addOption(new Option('--direction <way>', 'only cuts, or only rises').choices(['cut', 'rise']))
    .option('--all', 'decide all that the filters choose')
    .option('--price <amount>', 'approve this instead of the suggested price')
    .option('--yes', 'also if that is past a limit, or far from ours')
    .action(async (action, ids, options) => {
      process.exitCode = await (await import('./suggestions.js')).suggestions(
        await api(),
        action,
        ids,
        options,
      );
    });
}

import { Argument, type Command, Option } from 'commander';
import type { Client } from '#client';
import { repeated, withLimit } from './options.js';

const ROLES = ['read', 'editor', 'admin'];

/** Adds the commands that say who has access. */
export function addTeamVerbs(program: Command, api: () => Promise<Client>): void {
  const verb = (name: string, description: string) =>
    withLimit(program.command(name).description(description))
      .option('-l, --list <name|id>', 'limit to this watchlist; may be repeated', repeated)
      .option('--json', 'print lines of JSON');

  verb('people', 'show, admit, change or remove those who sign in through a provider')
    .addArgument(new Argument('[action]').choices(['list', 'admit', 'edit', 'remove']).default('list'))
    .argument('[email|id]')
    .addOption(
      new Option('--role <role>', '"claim" leaves it to the provider (default: read)').choices([
        ...ROLES,
        'claim',
      ]),
    )
    .addOption(new Option('--all-lists', 'lift the limit to watchlists').conflicts('list'))
    .option('--removed', 'list those who have been removed')
    .action(async (action, who, options) =>
      (await import('./team.js')).people(await api(), action, who, options),
    );

  verb('tokens', 'show, make or revoke tokens')
    .addArgument(new Argument('[action]').choices(['list', 'add', 'revoke']).default('list'))
    .argument('[name|id]')
    .addOption(new Option('--role <role>', 'of a new one').choices(ROLES).default('read'))
    .option('--expires <duration>', 'how long a new one lasts, such as 90d (default: as long as yours)')
    .action(async (action, name, options) =>
      (await import('./team.js')).tokens(await api(), action, name, options),
    );
}

import { type Command, InvalidArgumentError } from 'commander';

export function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above zero.');
  return Number(text);
}

export function amount(text: string): string {
  if (!/^(?=.*[1-9])\d+(\.\d+)?$/.test(text))
    throw new InvalidArgumentError('It must be an amount such as 19.99.');
  return text;
}

export const repeated = (value: string, values: string[] = []) => [...values, value];

export const withLimit = (command: Command) =>
  command.option('--limit <count>', 'the most to print (default: 100 in a table, all as JSON)', count);

export const withGroups = (command: Command) =>
  command
    .option('--search <words>', 'only the products with all of these words')
    .option('--brand <name>', 'only this brand')
    .option('--category <name>', 'only this category')
    .option('--competitor <shop>', 'only this competitor');

export const withCreation = (command: Command) =>
  command
    .option('--create', 'create the watchlist if none has that name; the first needs no asking')
    .option('--every <duration>', 'how often a new watchlist is checked (default: 1h)')
    .option('--currency <code>', "a new watchlist's currency, such as EUR", (code) => code.toUpperCase());

/** Adds a command that takes a watchlist and can print JSON. */
export type Verb = (name: string, description: string) => Command;

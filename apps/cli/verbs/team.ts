import { allOf } from '#base/paging';
import { DURATION_FORMAT, parseDurationMs } from '#base/schedule';
import type { Client, ItemOf } from '#client';
import { plain } from '../terminal.js';
import { type OutputOptions, printItems, printJson, shortTime, type Table } from './output.js';
import { chooseList } from './watchlist.js';

type Person = ItemOf<'listPeople'>;
type Token = ItemOf<'listTokens'>;
type TeamOptions = OutputOptions & { list?: string[] };

const limitOf = (api: Client, names: string[] | undefined) =>
  names && Promise.all(names.map(async (list) => (await chooseList(api, { list })).id));

async function reachColumn(api: Client): Promise<Table<Person | Token>> {
  const names = new Map((await allOf(api.listWatchlists)).map(({ id, name }) => [id, name]));
  return {
    WATCHLISTS: ({ watchlistIds }) =>
      watchlistIds?.map((id) => names.get(id) ?? '(deleted)').join(', ') ?? 'all',
  };
}

function onlyOne<Item extends { id: string }>(matches: Item[], noun: string, wanted: string): Item {
  const [first, second] = matches;
  if (!first) throw new Error(`There is no ${noun} "${plain(wanted)}".`);
  if (second) throw new Error(`Say which ${noun} by its id: ${matches.map(({ id }) => id).join(', ')}.`);
  return first;
}

export async function people(
  api: Client,
  action: string,
  who: string | undefined,
  options: TeamOptions & { role?: Token['role'] | 'claim'; allLists?: boolean; removed?: boolean },
): Promise<void> {
  const listed = (removed = false) => allOf((paging) => api.listPeople({ ...paging, removed }));
  async function print(items: Person[]) {
    const columns: Table<Person> = {
      ID: ({ id }) => id,
      NAME: ({ name }) => name,
      EMAIL: ({ email }) => email,
      ROLE: ({ role, currentRole, removedAt }) =>
        removedAt ? 'removed' : `${currentRole ?? 'none'}${role ? '' : ', by claim'}`,
      ...(await reachColumn(api)),
      'LAST SIGN-IN (UTC)': ({ signedInAt }) => shortTime(signedInAt),
    };
    await printItems(items, columns, options, 'There is nobody.');
  }
  if (action === 'list') return print(await listed(options.removed));
  if (!who) throw new Error("Give the person's address or id.");

  const role = options.role === 'claim' ? null : options.role;
  const watchlistIds = options.allLists ? null : await limitOf(api, options.list);
  if (action === 'admit') {
    const rights = { role: role === undefined ? 'read' : role, watchlistIds } as const;
    const isRemoved = (await listed(true)).some(({ id }) => id === who);
    return print([
      await (isRemoved ? api.readmitPerson(who, rights) : api.admitPerson({ email: who, ...rights })),
    ]);
  }
  const matches = (await listed()).filter(({ id, email }) => id === who || email === who.toLowerCase());
  const { id, name } = onlyOne(matches, 'person', who);
  if (action === 'remove') {
    await api.removePerson(id);
    return console.error(`${plain(name)} is removed, with their sessions and tokens.`);
  }
  if (role === undefined && watchlistIds === undefined)
    throw new Error('Give --role, --list or --all-lists.');
  return print([await api.editPerson(id, { role, watchlistIds })]);
}

export async function tokens(
  api: Client,
  action: string,
  name: string | undefined,
  options: TeamOptions & { role: Token['role']; expires?: string },
): Promise<void> {
  if (action === 'list') {
    const columns: Table<Token> = {
      ID: ({ id }) => id,
      NAME: (token) => token.name,
      OWNER: ({ owner }) => owner && `${owner.name} (${owner.currentRole ?? 'no access'})`,
      ROLE: ({ role }) => role,
      ...(await reachColumn(api)),
      'LAST USE (UTC)': ({ lastUsedAt }) => shortTime(lastUsedAt),
      'EXPIRES (UTC)': ({ expiresAt }) => shortTime(expiresAt),
    };
    return printItems(await allOf(api.listTokens), columns, options, 'There is no token yet.');
  }
  if (!name) throw new Error("Give the token's name.");
  if (action === 'revoke') {
    const matches = (await allOf(api.listTokens)).filter((token) => token.id === name || token.name === name);
    await api.revokeToken(onlyOne(matches, 'token', name).id);
    return console.error('The token is revoked.');
  }
  const lastsMs = options.expires === undefined ? undefined : parseDurationMs(options.expires);
  if (lastsMs === null || Number.isNaN(new Date(Date.now() + (lastsMs ?? 0)).getTime()))
    throw new Error(`--expires must be ${DURATION_FORMAT}, that ends on a real date.`);
  const made = await api.createToken({
    name,
    role: options.role,
    watchlistIds: await limitOf(api, options.list),
    expiresAt: lastsMs === undefined ? null : new Date(Date.now() + lastsMs).toISOString(),
  });
  if (options.json) return printJson(made);
  console.log(made.token);
  console.error('It is shown only this once.');
}

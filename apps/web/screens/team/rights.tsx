import type { Token, Watchlist } from '../../api/types.js';
import { ROLES } from '../../format/words.js';
import type { Entries } from '../../ui/form/entries.js';
import { Checkbox, SelectField } from '../../ui/form/fields.js';
import type { Options } from '../../ui/options.js';

export type Lists = { lists: Watchlist[] };
type Rights = { role: Token['role'] | null; watchlistIds: string[] | null };

/** Each watchlist has a checkbox of its own name, so that two people's choices can be joined. */
const listField = (id: string) => `list ${id}`;

export const rightsValuesOf = ({ role, watchlistIds }: Rights) => ({
  role: role ?? '',
  watchlistIds: watchlistIds ? 'some' : 'all',
  ...Object.fromEntries(watchlistIds?.map((id) => [listField(id), true]) ?? []),
});

export function rightsIn({ text, has }: Entries, lists: Watchlist[]): Rights {
  const role = text('role') as Rights['role'];
  const isLimited = role !== 'admin' && text('watchlistIds') === 'some';
  return {
    role,
    watchlistIds: isLimited ? lists.map(({ id }) => id).filter((id) => has(listField(id))) : null,
  };
}

export function reachOf({ watchlistIds }: Pick<Rights, 'watchlistIds'>, lists: Watchlist[]): string {
  if (!watchlistIds) return 'All';
  const names = lists.filter(({ id }) => watchlistIds.includes(id)).map(({ name }) => name);
  return names.join(', ') || 'None: they have been deleted';
}

export function RightsFields({ entries, lists, isPerson }: Lists & { entries: Entries; isPerson?: boolean }) {
  const { role, watchlistIds } = rightsIn(entries, lists);
  const roles: Options = Object.entries(ROLES).map(([one, { name }]) => [one, name]);
  if (isPerson) roles.push(['', 'As the provider says']);
  return (
    <>
      <SelectField
        label="Role"
        name="role"
        options={roles}
        hint={
          role ? ROLES[role].meaning : 'Their claim decides at each sign-in. Without one they get nothing.'
        }
      />
      {role !== 'admin' && (
        <SelectField
          label="Watchlists"
          name="watchlistIds"
          options={[
            ['all', 'All, also future ones'],
            ['some', 'Only some'],
          ]}
        />
      )}
      {watchlistIds && (
        <fieldset className="checkboxes" aria-label="Only these">
          {lists.map(({ id, name }) => (
            <Checkbox key={id} label={name} name={listField(id)} />
          ))}
        </fieldset>
      )}
    </>
  );
}

import { z } from 'zod';
import { conflict, found, Refusal, takenField } from '#base/refusal';
import { byId, flag, given, listOf, paging } from '#base/shapes';
import { action } from './action.js';
import { behind } from './behind.js';
import { addressKey, foldedAddress, newPerson, type Person, personShape, shownPerson } from './person.js';
import { checkLimit, limit, role } from './rights.js';
import type { AccessStore } from './store.js';

const setRole = role.nullable().describe("Null leaves it to the provider's claim.");
const grant = { role: setRole, watchlistIds: limit.default(null) };
const address = z
  .string()
  .trim()
  .max(254)
  .regex(/^[^\s<>@,;]+@[^\s<>@,;]+$/, 'must be one address, such as ada@example.com')
  .transform(foldedAddress);

type Parts = { store: Pick<AccessStore, 'people' | 'tokens' | 'watchlists' | 'now'> };

export function createPeopleActions({ store }: Parts) {
  const { people, watchlists } = store;
  const load = async (id: string) => found(await people.get(id), 'person');

  /** One version-checked write. */
  async function change(id: string, changesOf: (person: Person) => Promise<Partial<Person>>) {
    for (;;) {
      const before = await load(id);
      const after = { ...before, ...(await changesOf(before)), revision: before.revision + 1 };
      if (await people.replace(after)) return shownPerson(after);
    }
  }

  const readmit = (id: string, rights: Pick<Person, 'role' | 'watchlistIds'>, isRepeat: boolean) =>
    change(id, async (person) => {
      if (!person.removedAt && isRepeat) return {};
      if (!person.removedAt) throw conflict(`${person.name} is admitted already.`);
      await checkLimit(watchlists, rights, person.watchlistIds);
      return { ...rights, removedAt: null, admittedAt: store.now() };
    });

  return {
    admitPerson: action(
      { role: 'admin', input: z.strictObject({ email: address, ...grant }), output: personShape },
      async (_, { email, ...rights }, once) => {
        const [id, key] = [once.nextId(), addressKey(email)];
        const taken = () =>
          takenField('email', 'belongs to someone who is listed already. Edit them instead');
        const namesakes = await people.withEmail(email);
        const made = namesakes.find((one) => one.id === id);
        if (made) return shownPerson(made);
        if (namesakes.some((one) => !one.removedAt)) throw taken();
        // A removed account is not let back by its address, which may have passed to someone else.
        const unused = namesakes.find((one) => one.key === key);
        if (unused) return readmit(unused.id, rights, once.isRepeat);

        await checkLimit(watchlists, rights);
        const person = { ...newPerson({ id, key, email, name: email }, store.now()), ...rights };
        if (!(await people.insert(person))) throw taken();
        return shownPerson(person);
      },
    ),

    listPeople: action(
      {
        role: 'admin',
        input: paging.extend({ removed: flag.describe('Lists those who have been removed instead.') }),
        output: listOf(personShape),
      },
      async (_, { removed = false, ...page }) => {
        const listed = await people.list(removed, page);
        return { ...listed, items: listed.items.map(shownPerson) };
      },
    ),

    getPerson: action({ role: 'admin', of: byId, output: personShape }, async (_, { id }) =>
      shownPerson(await load(id)),
    ),

    editPerson: action(
      {
        role: 'admin',
        of: byId,
        input: z.strictObject({ role: setRole.optional(), watchlistIds: limit.optional() }),
        output: personShape,
        isConditional: true,
      },
      async (actor, { id, ...asked }, _, unchanged) => {
        // Even a lesser role would be a gain: it outlasts the claim.
        if ((await behind(store, actor)).owner?.id === id)
          throw new Refusal('forbidden', 'Nobody can change their own rights. Ask another admin.');
        return change(id, async (person) => {
          unchanged(person.revision);
          if (person.removedAt) throw conflict(`${person.name} has been removed. Admit them again first.`);
          const { role, claimedRole, watchlistIds } = { ...person, ...given(asked) };
          await checkLimit(watchlists, { role: role ?? claimedRole, watchlistIds }, person.watchlistIds);
          return { role, watchlistIds };
        });
      },
    ),

    removePerson: action(
      { role: 'admin', of: byId, isConditional: true },
      async (_, { id }, __, unchanged) => {
        const { term } = await change(id, async (person) => {
          unchanged(person.revision);
          return person.removedAt ? {} : { removedAt: store.now(), claimedRole: null, term: person.term + 1 };
        });
        // They are void already, so this only tidies up.
        await store.tokens.removeBefore({ id, term });
      },
    ),

    readmitPerson: action(
      { role: 'admin', of: byId, input: z.strictObject(grant), output: personShape },
      (_, { id, ...rights }, once) => readmit(id, rights, once.isRepeat),
    ),
  };
}

import { Refusal } from '#base/refusal';
import { newId } from '#features/events';
import type { Visitor } from './claims.js';
import { addressKey, newPerson, type Person, rightsOf } from './person.js';
import type { AccessStore } from './store.js';

type Admission =
  | { refused: 'removed' | 'unknown' }
  /** `spent` is an admission by address that passes to the record which the account already has. */
  | { before: Person | null; after: Person; spent: Person | null };

/** What a sign-in makes of the record of its `account`, and of those that have its verified address. */
export function judgeVisitor(
  visitor: Visitor,
  account: Person | null,
  namesakes: Person[],
  now: Date,
): Admission {
  const { key, name, email, claimedRole } = visitor;
  const removals = (account ? [account] : namesakes).flatMap(({ removedAt }) => removedAt ?? []);
  const invited = namesakes.find(
    (one) =>
      one.key === addressKey(email ?? '') && !one.removedAt && removals.every((at) => one.admittedAt >= at),
  );
  if (!invited && removals.length > 0) return { refused: 'removed' };
  const before = account ?? invited ?? null;
  if (!before && !claimedRole) return { refused: 'unknown' };

  const after = {
    ...(before ?? newPerson({ id: newId(), key, name, email }, now)),
    key,
    name,
    email,
    claimedRole,
  };
  if (account && invited) {
    const { role, watchlistIds, admittedAt } = invited;
    Object.assign(after, { role, watchlistIds, admittedAt, removedAt: null, revision: account.revision + 1 });
  }
  if (rightsOf(after)) after.signedInAt = now;
  return { before, after, spent: (account && invited) ?? null };
}

function refusalOf({ name, email, unverifiedEmail }: Visitor, isRemoved: boolean): Refusal {
  const who = email && email !== name ? `${name} (${email})` : name;
  const advice = isRemoved
    ? 'An admin has removed this account, and can admit it again.'
    : unverifiedEmail
      ? `Ask an admin. The provider does not say that ${unverifiedEmail} is verified, so nobody is admitted by that address.`
      : 'Ask an admin to admit you.';
  return new Refusal('forbidden', `${who} has no access to pricewatch. ${advice}`);
}

/** Stores what the provider says of someone, also that their claim is gone, and throws unless they may come in. */
export async function admitVisitor(
  { people, audit, now }: Pick<AccessStore, 'people' | 'audit' | 'now'>,
  visitor: Visitor,
): Promise<Person> {
  for (;;) {
    // In this order, a first sign-in in another tab cannot slip between the two and be missed by both.
    const namesakes = visitor.email ? await people.withEmail(visitor.email) : [];
    const admission = judgeVisitor(visitor, await people.withKey(visitor.key), namesakes, now());
    if ('refused' in admission) throw refusalOf(visitor, admission.refused === 'removed');

    const { before, after, spent } = admission;
    const author = { kind: 'person', id: after.id, name: after.name } as const;
    const isStored = await audit.during({ author, action: 'signIn' }, async () => {
      // First, so that a crash leaves no admission that could serve twice.
      if (spent && !(await people.drop(spent))) return false;
      return before ? people.replace(after) : people.insert(after);
    });
    if (!isStored) continue;
    if (!rightsOf(after)) throw refusalOf(visitor, false);
    return after;
  }
}

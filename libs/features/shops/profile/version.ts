import { isDeepStrictEqual } from 'node:util';
import { EMPTY_PROFILE, type Profile, type ProfileVersion } from './profile.js';

export const NO_PROFILE: ProfileVersion = {
  version: 0,
  profile: EMPTY_PROFILE,
  cause: 'edit',
  changedAt: null,
};

/** The next version. Null if the profile is as it was. */
export function revised<Held extends ProfileVersion>(
  shop: Held,
  profile: Profile,
  cause: ProfileVersion['cause'],
  now: Date,
): Held | null {
  const isSame = (a: unknown, b: unknown) =>
    isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
  if (isSame(profile, shop.profile)) return null;
  return { ...shop, version: shop.version + 1, profile, cause, changedAt: now };
}

import { isDeepStrictEqual } from 'node:util';
import { EMPTY_PROFILE, type Profile, type ProfileVersion } from './profile.js';
import { guideOf } from './recipe.js';

/** The part of a shop that a check needs. */
export interface ShopProfile extends ProfileVersion {
  /** The last version in which a user changed how pages are read. */
  editedVersion: number;
}

export const NO_PROFILE: ShopProfile = {
  version: 0,
  editedVersion: 0,
  profile: EMPTY_PROFILE,
  cause: 'edit',
  changedAt: null,
};

/** The next version. Null if the profile is as it was. */
export function revised<Held extends ShopProfile>(
  shop: Held,
  profile: Profile,
  cause: ProfileVersion['cause'],
  now: Date,
): Held | null {
  const isSame = (a: unknown, b: unknown) =>
    isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));
  if (isSame(profile, shop.profile)) return null;
  const version = shop.version + 1;
  const readsAsBefore = cause === 'repair' || isSame(guideOf(profile, null), guideOf(shop.profile, null));
  return {
    ...shop,
    version,
    profile,
    cause,
    changedAt: now,
    editedVersion: readsAsBefore ? shop.editedVersion : version,
  };
}

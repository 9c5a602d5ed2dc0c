import { isDeepStrictEqual } from 'node:util';
import type { z } from 'zod';
import { isPublic } from '#features/watches';
import { profileRequest, type versionShape } from './shapes.js';

export type ProfileVersion = z.output<typeof versionShape>;
/** All that a user, or a repair, has said about one shop. */
export type Profile = ProfileVersion['profile'];

export const NO_PROFILE: ProfileVersion = {
  version: 0,
  profile: profileRequest.parse({}),
  cause: 'edit',
  changedAt: null,
};

const isSame = (a: unknown, b: unknown) =>
  isDeepStrictEqual(JSON.parse(JSON.stringify(a)), JSON.parse(JSON.stringify(b)));

/** Where a profile says that a page's values stand. */
export const rulesOf = ({ selectors, taught, avoid }: Profile) => ({ selectors, taught, avoid });
export const hasSameRules = (a: Profile, b: Profile) => isSame(rulesOf(a), rulesOf(b));

/** The next version. Null if the profile is as it was. */
export function revised<Held extends ProfileVersion>(
  shop: Held,
  profile: Profile,
  cause: ProfileVersion['cause'],
  now: Date,
): Held | null {
  if (isSame(profile, shop.profile)) return null;
  return { ...shop, version: shop.version + 1, profile, cause, changedAt: now };
}

/** A profile that may be passed on. */
export function exported(profile: Profile): Profile {
  return { ...profile, headers: profile.headers.filter(isPublic), cookies: [], proxy: null, renderer: null };
}

/** Another installation's profile, with this one's secrets. Secrets in the file are not taken. */
export function imported(file: Profile, { headers, cookies, proxy, renderer }: Profile): Profile {
  const own = headers.filter((header) => !isPublic(header));
  return { ...file, headers: [...file.headers.filter(isPublic), ...own], cookies, proxy, renderer };
}

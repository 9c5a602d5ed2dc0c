import type { Market, Named, Profile } from '../../shops/profile/profile.js';

export const MASK = '***';
// Any other header may hold a key.
const PUBLIC_HEADER = /^(?:accept|accept-language)$/i;

type Secrets = Omit<Market, 'shops'> & { renderer?: string | null };

const maskedUrl = (url: string | null) => url && `${new URL(url).origin}/${MASK}`;
export const isPublic = ({ name }: Named) => PUBLIC_HEADER.test(name);

/** As the API shows it. */
export function masked<T extends Secrets>(held: T): T {
  const hide = ({ name }: Named) => ({ name, value: MASK });
  return {
    ...held,
    headers: held.headers.map((header) => (isPublic(header) ? header : hide(header))),
    cookies: held.cookies.map(hide),
    proxy: maskedUrl(held.proxy),
    ...(held.renderer && { renderer: maskedUrl(held.renderer) }),
  };
}

export class MaskedValue extends Error {
  constructor(readonly field: string) {
    super('is masked, and there is no stored value to keep: give it in full');
  }
}

/** An edited document, in which what is still masked keeps its stored value. */
export function unmasked<T extends Secrets>(edited: T, stored: Secrets | null): T {
  const values = (field: 'headers' | 'cookies') =>
    edited[field].map((one, index) => {
      const kept = one.value === MASK ? stored?.[field].find(({ name }) => name === one.name) : one;
      if (!kept) throw new MaskedValue(`${field}[${index}].value`);
      return kept;
    });
  function address(field: 'proxy' | 'renderer') {
    const [given = null, kept = null] = [edited[field], stored?.[field]];
    if (!given?.includes(MASK)) return given;
    if (given !== maskedUrl(kept)) throw new MaskedValue(field);
    return kept;
  }
  return {
    ...edited,
    headers: values('headers'),
    cookies: values('cookies'),
    proxy: address('proxy'),
    ...(edited.renderer && { renderer: address('renderer') }),
  };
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

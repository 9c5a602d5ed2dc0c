import type { BaseLocationHook } from 'wouter';
import { navigate, usePathname } from 'wouter/use-browser-location';

/** The path under which the service is reached, such as `/prices`. The page's scripts come from there. */
const BASE = new URL(import.meta.url).pathname.replace(/\/assets\/[^/]*$/, '');

/** The address for a path of the service. A `Link` and `navigate` do this themselves. */
export const underBase = (path: string) => BASE + path;

/** Reached past its proxy, the service answers under the path too, and the cookie is sent only there. */
export function moveUnderBase(): void {
  const { pathname, search, hash } = location;
  if (!`${pathname}/`.startsWith(`${BASE}/`))
    history.replaceState(null, '', underBase(pathname + search + hash));
}

const go: typeof navigate = (to, options) => navigate(underBase(String(to)), options);

/** The router's own `base` would leave out links that start with `~`. */
export const useLocationUnderBase: BaseLocationHook = () => [usePathname().slice(BASE.length) || '/', go];

import { type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { useMay } from '../api/session.js';
import type { Watchlist } from '../api/types.js';
import { Choice } from '../ui/filters.js';
import type { Options } from '../ui/options.js';
import { Account } from './account.js';
import { Brand } from './brand.js';

const SECTIONS = [
  ['', 'Overview'],
  ['products', 'Products'],
  ['pricing', 'Pricing'],
  ['reports', 'Reports'],
  ['watches', 'Watches'],
  ['review', 'Needs a look'],
  ['find', 'Find'],
  ['shops', 'Shops'],
  ['import', 'Import & export'],
  ['webhooks', 'Webhooks'],
  ['comparison', 'Comparison'],
  ['settings', 'Settings'],
];

export function Frame(props: { lists: Watchlist[]; current?: Watchlist; children: ReactNode }) {
  const { lists, current, children } = props;
  const [path, navigate] = useLocation();
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);
  // What a page load would do: start at the top, and have a screen reader begin there.
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [path]);

  const may = useMay();
  const chosen = current?.id ?? (path === '/lists/new' && may('createWatchlist') ? 'new' : '');
  const options: Options = lists.map(({ id, name }) => [id, name]);
  if (chosen === '') options.unshift(['', 'Choose a watchlist…']);
  if (may('createWatchlist')) options.push(['new', 'New watchlist…']);
  return (
    <>
      <a href="#main" className="skip">
        Skip to the content
      </a>
      <header className="top">
        <div className="top-row">
          <Link href="~/" aria-label="pricewatch">
            <Brand />
          </Link>
          {lists.length > 0 && (
            <Choice
              label="Watchlist"
              value={chosen}
              options={options}
              onChange={(id) => navigate(`~/lists/${id}`)}
            />
          )}
          <Account />
        </div>
        {current && (
          <nav className="tabs" aria-label="Sections">
            {SECTIONS.map(([section, name]) => (
              <Link
                key={section}
                href={`/${section}`}
                aria-current={path.split('/')[1] === section && 'page'}
              >
                {name}
              </Link>
            ))}
          </nav>
        )}
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        {current?.paused && (
          <p className="note warn">
            This watchlist is paused, so its pages are not checked.{' '}
            {may('editWatchlist') && <Link href="/settings">Resume it in Settings</Link>}
          </p>
        )}
        {children}
      </main>
    </>
  );
}

import type { ComponentType } from 'react';
import { Link } from 'wouter';
import { type Input, withQuery } from '#client';
import { api } from '../../api/api.js';
import { useList } from '../../shell/current-list.js';
import { Downloads } from '../../ui/downloads.js';
import { SearchBox, useFilters } from '../../ui/filters.js';
import { Screen } from '../../ui/layout.js';
import { GroupChips, useGroups } from '../products/groups.js';
import { Cuts } from './cuts.js';
import { IndexReport } from './index-report.js';
import { Matrix } from './matrix.js';
import { Moves } from './moves.js';
import { PeriodFields, usePeriod } from './period.js';
import { Violations } from './violations.js';

export type Filter = Pick<
  Input<'exportSheet'>,
  'from' | 'to' | 'q' | 'brand' | 'category' | 'competitor' | 'by'
>;

interface Report {
  what: string;
  name: string;
  about: string;
  takes: (keyof Filter)[];
  Body: ComponentType<{ filter: Filter }>;
}

const REPORTS: [Report, ...Report[]] = [
  {
    what: 'index',
    name: 'Price index',
    about: "Our prices in percent of the competitors', and how often none of them is cheaper.",
    takes: ['from', 'to', 'by', 'brand', 'category', 'competitor'],
    Body: IndexReport,
  },
  {
    what: 'moves',
    name: 'Who moves first',
    about:
      "A move follows another seller's if it comes within three days, on the same product and in the same direction.",
    takes: ['from', 'to', 'competitor'],
    Body: Moves,
  },
  {
    what: 'matrix',
    name: 'Matrix',
    about: "Our prices beside each competitor's, on our terms.",
    takes: ['to', 'q', 'brand', 'category', 'competitor'],
    Body: Matrix,
  },
  {
    what: 'cuts',
    name: 'Our cuts',
    about:
      'Each with our lowest price of the 30 days before, which EU shops must show when they announce a reduction.',
    takes: ['from', 'to', 'q', 'brand', 'category'],
    Body: Cuts,
  },
  {
    what: 'violations',
    name: 'Under the minimum',
    about:
      'Who has advertised under the minimum advertised price, from when to when, and the page that shows it.',
    takes: ['from', 'to', 'q', 'brand', 'category', 'competitor'],
    Body: Violations,
  },
];

export function Reports() {
  const list = useList();
  const { get, set } = useFilters();
  const period = usePeriod();
  const { what, about, takes, Body } = REPORTS.find((one) => one.what === get('report')) ?? REPORTS[0];
  const asked = { ...period, ...useGroups(), q: get('q'), by: get('by') };
  const filterFor = (report: Pick<Report, 'takes'>): Filter =>
    Object.fromEntries(report.takes.map((name) => [name, asked[name]]));
  const filter = filterFor({ takes });
  return (
    <Screen title="Reports" about={about}>
      <nav className="segments" aria-label="Reports">
        {REPORTS.map((one) => (
          <Link
            key={one.what}
            href={withQuery('/reports', { report: one.what, ...period, ...filterFor(one) })}
            aria-current={one.what === what && 'page'}
          >
            {one.name}
          </Link>
        ))}
      </nav>
      <div className="card">
        <search className="toolbar" key={what}>
          {takes.includes('q') && (
            <SearchBox
              label="Search by name, SKU, brand or GTIN"
              value={get('q') ?? ''}
              onChange={(q) => set('q', q)}
            />
          )}
          <PeriodFields isOneDay={!takes.includes('from')} />
          <GroupChips />
          <div className="actions">
            <Downloads
              does="exportSheet"
              what="this report"
              name={`${list.name} ${what}`}
              request={(format) => api.exportSheet(list.id, what, { ...filter, format })}
            />
          </div>
        </search>
        <Body filter={filter} />
      </div>
    </Screen>
  );
}

import { Link } from 'wouter';
import { api } from '../../api/api.js';
import { usePages } from '../../api/pages.js';
import { useGet, useRefreshOn } from '../../api/queries.js';
import type { Pricing, Suggestion } from '../../api/types.js';
import { countOf } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Downloads } from '../../ui/downloads.js';
import { Chip, Choice, SearchBox, Segments, useChoice, useFilters } from '../../ui/filters.js';
import { Screen } from '../../ui/layout.js';
import type { Options } from '../../ui/options.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Pager } from '../../ui/table.js';
import { GroupChips, useGroups } from '../products/groups.js';
import { isApproved } from './decisions.js';
import { SendPrices } from './send.js';
import { SuggestionTable } from './suggestion-table.js';
import { Overdue } from './waiting.js';

const STATUSES: Record<Suggestion['status'], [name: string, none: string]> = {
  open: ['To decide', 'No price needs to change'],
  held: ['Held', 'No rule is held'],
  pending: ['Approved', 'No approved price is on its way'],
  overdue: ['Overdue', 'No approved price is overdue'],
  rejected: ['Rejected', 'Nothing is rejected'],
};

const DIRECTIONS: ['' | 'cut' | 'rise', string][] = [
  ['', 'Cuts and rises'],
  ['cut', 'Cuts'],
  ['rise', 'Rises'],
];

function Decidable({ pricing }: { pricing: Pricing }) {
  const list = useList();
  const { get, set } = useFilters();
  const { rules, suggestions: counts, reviewing } = pricing;
  useRefreshOn(JSON.stringify(counts));
  const status = useChoice(
    'status',
    Object.entries(STATUSES).map(([one, [name]]): [Suggestion['status'], string] => [
      one as Suggestion['status'],
      `${name} (${counts[one as Suggestion['status']].toLocaleString()})`,
    ]),
  );
  const direction = useChoice('direction', DIRECTIONS);
  const narrowed = {
    q: get('q'),
    rule: get('rule'),
    direction: direction.value || undefined,
    ...useGroups(),
  };
  const filter = { ...narrowed, status: status.value };
  const { query, paging } = usePages('listSuggestions', [list.id, filter]);
  const ruleOptions: Options = [['', 'Any rule'], ...rules.map(({ name }): Options[number] => [name, name])];
  const isKnownRule = ruleOptions.some(([name]) => name === (narrowed.rule ?? ''));

  const none = Object.values(narrowed).some((value) => value !== undefined) ? (
    <Empty title="No suggestion matches">
      <Link href={`/pricing?status=${status.value}`}>Clear the search and filters</Link>
    </Empty>
  ) : (
    <Empty title={reviewing > 0 ? 'The suggestions are being worked out' : STATUSES[status.value][1]} />
  );
  return (
    <>
      {status.value !== 'overdue' && <Overdue counts={counts} />}
      <div className="card">
        <div className="heading">
          <Segments label="Status" {...status} />
          <div className="actions">
            {reviewing > 0 && (
              <span className="muted">{`Working out ${countOf(reviewing, 'product')}…`}</span>
            )}
            <Downloads
              does="exportSheet"
              what="these suggestions"
              name={`${list.name} suggestions`}
              request={(format) => api.exportSheet(list.id, 'suggestions', { ...filter, format })}
            />
          </div>
        </div>
        <search className="toolbar">
          <SearchBox
            label="Search by name, SKU, brand or GTIN"
            value={get('q') ?? ''}
            onChange={(q) => set('q', q)}
          />
          <GroupChips />
          {isKnownRule ? (
            <Choice
              label="Rule"
              value={narrowed.rule ?? ''}
              options={ruleOptions}
              onChange={(rule) => set('rule', rule)}
            />
          ) : (
            <Chip text={`rule: ${narrowed.rule}`} onRemove={() => set('rule', null)} />
          )}
          <Choice label="Direction" {...direction} />
        </search>
        <Loaded query={query}>
          {({ items, total = items.length }) =>
            items.length === 0 ? (
              none
            ) : (
              <SuggestionTable
                key={JSON.stringify([filter, paging.number])}
                rows={items}
                total={total}
                filter={filter}
              />
            )
          }
        </Loaded>
        <Pager paging={paging} of={['suggestion']} />
      </div>
      {(isApproved(filter) || counts.pending + counts.overdue > 0) && <SendPrices pricing={pricing} />}
    </>
  );
}

export function Suggestions() {
  const query = useGet('getPricing', [useList().id], ({ reviewing }) => reviewing > 0);
  return (
    <Screen
      title="Pricing"
      about="What the rules suggest. No price changes before it is approved and our shop shows it."
      actions={
        <Link href="/pricing/rules" className="button">
          Rules
        </Link>
      }
    >
      <Loaded query={query}>
        {(pricing) =>
          pricing.rules.length > 0 || Object.values(pricing.suggestions).some(Boolean) ? (
            <Decidable pricing={pricing} />
          ) : (
            <div className="card">
              <Empty title="No rules yet">
                <p>
                  A rule says whom to follow, and which margin to keep. You can try it before you save it.
                </p>
                <Link href="/pricing/rules" className="button primary">
                  Set up rules
                </Link>
              </Empty>
            </div>
          )
        }
      </Loaded>
    </Screen>
  );
}

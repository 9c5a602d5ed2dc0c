import { Link } from 'wouter';
import { withQuery } from '#client';
import { useGet } from '../../api/queries.js';
import type { Summary } from '../../api/types.js';
import { countOf, formatPercent } from '../../format/numbers.js';
import { useList } from '../../shell/current-list.js';
import { Figure, Screen } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { None } from '../../ui/values.js';
import { StoppedFeeds } from '../feeds/feeds.js';
import { WaitingPrices } from '../pricing/waiting.js';
import { GroupChips, useGroups } from '../products/groups.js';
import { WaysToAdd } from '../watches/ways-to-add.js';
import { Attention } from './attention.js';
import { RecentDrops } from './recent-drops.js';
import { Undercuts } from './undercuts.js';
import { WorstUndercuts } from './worst-undercuts.js';

function indexInWords(index: number | null): string {
  if (index === null) return 'Needs a price of ours and a competitor';
  if (index === 100) return 'Level with the market';
  return `${formatPercent(Math.abs(index - 100))} ${index > 100 ? 'above' : 'below'} the market's mean`;
}

function Figures({ summary }: { summary: Summary }) {
  const { priceIndex, undercut, compared, snoozed, mapViolated, failingWatches, watches } = summary;
  const groups = useGroups();
  return (
    <dl className="figures">
      <Figure
        label="Undercut"
        tone={undercut > snoozed ? 'bad' : 'plain'}
        note={`of ${countOf(compared, 'product')} compared${snoozed > 0 ? `; ${snoozed} snoozed` : ''}`}
      >
        <Link href={withQuery('/products', { ...groups, show: 'undercut' })}>
          {undercut.toLocaleString()}
        </Link>
      </Figure>
      <Figure label="Price index" note={indexInWords(priceIndex)}>
        {priceIndex?.toLocaleString(undefined, { minimumFractionDigits: 1 }) ?? <None />}
      </Figure>
      <Figure
        label="Under the minimum"
        tone={mapViolated > 0 ? 'warn' : 'plain'}
        note={`${mapViolated === 1 ? 'product' : 'products'} that a rival advertises too low`}
      >
        <Link href={withQuery('/products', { ...groups, show: 'minimum' })}>
          {mapViolated.toLocaleString()}
        </Link>
      </Figure>
      <Figure
        label="Need attention"
        tone={failingWatches > 0 ? 'warn' : 'plain'}
        note={`of ${countOf(watches, 'watch', 'watches')}`}
      >
        <Link href="/watches?status=failing">{failingWatches.toLocaleString()}</Link>
      </Figure>
    </dl>
  );
}

export function Overview() {
  const list = useList();
  const groups = useGroups();
  const isNarrowed = Object.keys(groups).length > 0;
  const query = useGet('getOverview', [list.id, groups]);
  const schedule = list.every ? `every ${list.every}` : `at “${list.cron}” (${list.timezone ?? 'UTC'})`;
  return (
    <Screen
      title="Overview"
      about={`${list.name}, checked ${schedule}`}
      actions={isNarrowed && <GroupChips />}
    >
      <StoppedFeeds />
      <WaitingPrices />
      <Loaded query={query}>
        {(summary) =>
          summary.products + summary.watches === 0 && !isNarrowed && !query.isPlaceholderData ? (
            <div className="card">
              <Empty title="Nothing is watched yet">
                <p>
                  Bring your shop's export or feed, or a spreadsheet with your prices and your competitors'
                  URLs. This page then shows where you are undercut.
                </p>
                <WaysToAdd />
              </Empty>
            </div>
          ) : (
            <>
              {summary.watches === 0 && !isNarrowed && !query.isPlaceholderData && (
                <p className="note plain">
                  No competitor is watched yet. <Link href="/find">Find competitors' pages</Link>
                </p>
              )}
              {summary.doubtfulWatches > 0 && (
                <p className="note warn">
                  {countOf(summary.doubtfulWatches, 'price')} may be misread. A price in doubt is not
                  compared. <Link href="/review">Have a look</Link>
                </p>
              )}
              {summary.withoutTerms > 0 && (
                <p className="note warn">
                  For {countOf(summary.withoutTerms, 'product')}, a competitor is left out until you set a VAT
                  rate, its shipping or a pack.{' '}
                  <Link href={withQuery('/products', { ...groups, show: 'unlike' })}>See which</Link>
                </p>
              )}
              {summary.withoutRate > 0 && (
                <p className="note warn">
                  For {countOf(summary.withoutRate, 'product')}, a competitor is left out for want of an
                  exchange rate. <Link href="/comparison">See the rates</Link>
                </p>
              )}
              <Figures summary={summary} />
              <div className="columns">
                <div className="stack">
                  <Undercuts summary={summary} />
                  <WorstUndercuts summary={summary} />
                </div>
                <div className="stack">
                  {isNarrowed && <p className="note plain">These two are of the whole watchlist.</p>}
                  <RecentDrops />
                  <Attention />
                </div>
              </div>
            </>
          )
        }
      </Loaded>
    </Screen>
  );
}

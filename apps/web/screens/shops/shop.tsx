import { Link } from 'wouter';
import { useGet } from '../../api/queries.js';
import type { ShopHealth, Tier } from '../../api/types.js';
import { formatPercent } from '../../format/numbers.js';
import { TIERS } from '../../format/words.js';
import { Card, Figure, Screen } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { Ago, Badge } from '../../ui/values.js';
import { Noticing } from './noticing.js';
import { Profile } from './profile.js';

function Figures({
  shop: { broken, watches, statuses, located, lost, dailyBudget, spentToday },
}: {
  shop: ShopHealth;
}) {
  const failing = watches - (statuses.ok ?? 0) - (statuses.pending ?? 0);
  return (
    <dl className="figures">
      <Figure
        label="Health"
        tone={broken ? 'bad' : failing > 0 ? 'warn' : 'good'}
        note={`${failing.toLocaleString()} failing`}
      >
        {broken ? 'Broken' : failing > 0 ? 'Failures' : 'Sound'}
      </Figure>
      <Figure label="Watches" note="in all watchlists">
        {watches.toLocaleString()}
      </Figure>
      <Figure label="Read by locators" note={lost > 0 && `They miss on ${lost.toLocaleString()} more`}>
        {located.toLocaleString()}
      </Figure>
      <Figure label="Daily budget" note={dailyBudget && `${spentToday.toLocaleString()} spent today`}>
        {dailyBudget?.toLocaleString() ?? 'None'}
      </Figure>
    </dl>
  );
}

function TierMix({ tiers }: Pick<ShopHealth, 'tiers'>) {
  const total = Object.values(tiers).reduce((sum, count) => sum + count, 0);
  if (total === 0) return <Empty title="No price has been read yet" />;
  return (
    <ul className="rows">
      {Object.entries(tiers).map(([tier, count]) => (
        <li key={tier}>
          <div>
            {TIERS[tier as Tier].name}
            <p className="detail">{TIERS[tier as Tier].meaning}</p>
          </div>
          <span className="amount">{formatPercent((100 * count) / total)}</span>
        </li>
      ))}
    </ul>
  );
}

function Repairs({ repairs }: Pick<ShopHealth, 'repairs'>) {
  if (repairs.length === 0) return <Empty title="None has been needed" />;
  return (
    <ul className="rows">
      {repairs.map(({ at, outcome, reason, version }) => (
        <li key={at}>
          <div>
            {reason}
            <p className="detail">
              <Ago time={at} /> · version {version}
            </p>
          </div>
          {outcome === 'repaired' ? <Badge tone="good">Repaired</Badge> : <Badge tone="bad">Broken</Badge>}
        </li>
      ))}
    </ul>
  );
}

export function ShopScreen({ shop: name }: { shop: string }) {
  const watches = `/watches?shop=${encodeURIComponent(name)}`;
  return (
    <Loaded query={useGet('getShop', [name])}>
      {(shop) => (
        <Screen title={shop.shop} about={<Link href={watches}>Its watches in this watchlist</Link>}>
          {shop.broken && (
            <p className="note bad">
              Its pages have changed, and the price could not be found again for sure.{' '}
              <Link href={`${watches}&status=failing`}>Open a failing watch</Link>, point at its price, and
              apply that to the whole shop.
            </p>
          )}
          <Figures shop={shop} />
          {shop.load && <Noticing load={shop.load} />}
          <div className="halves">
            <Card title="Tier mix" about="How each watch's last price was read">
              <TierMix tiers={shop.tiers} />
            </Card>
            <Card title="Repairs">
              <Repairs repairs={shop.repairs} />
            </Card>
          </div>
          <Profile shop={shop.shop} />
        </Screen>
      )}
    </Loaded>
  );
}

import { useEffect } from 'react';
import { Link, Route, Switch } from 'wouter';
import type { Watchlist } from '../api/types.js';
import { Comparison } from '../screens/comparison/comparison.js';
import { FeedScreen } from '../screens/feeds/feed.js';
import { DiscoveryScreen } from '../screens/find/discovery.js';
import { Find } from '../screens/find/find.js';
import { Overview } from '../screens/overview/overview.js';
import { Rules } from '../screens/pricing/rules.js';
import { Suggestions } from '../screens/pricing/suggestions.js';
import { ProductScreen } from '../screens/product/product.js';
import { Products } from '../screens/products/products.js';
import { RangeScreen } from '../screens/ranges/range.js';
import { Reports } from '../screens/reports/reports.js';
import { Review } from '../screens/review/review.js';
import { Sheets } from '../screens/sheets/sheets.js';
import { ShopScreen } from '../screens/shops/shop.js';
import { Shops } from '../screens/shops/shops.js';
import { TeachScreen } from '../screens/teach/teach.js';
import { WatchScreen } from '../screens/watch/watch.js';
import { AddWatch } from '../screens/watches/add-watch.js';
import { Watches } from '../screens/watches/watches.js';
import { Settings } from '../screens/watchlist/settings.js';
import { WebhookScreen } from '../screens/webhooks/webhook.js';
import { Webhooks } from '../screens/webhooks/webhooks.js';
import { Screen } from '../ui/layout.js';
import { CurrentList } from './current-list.js';
import { Frame } from './frame.js';
import { Permitted } from './permitted.js';

export const LAST_LIST = 'pricewatch.lastList';

const Missing = ({ what }: { what: string }) => (
  <Screen title={`There is no such ${what}`} about={<Link href="~/">Go to the overview</Link>} />
);

export function ListScreens({ id, lists }: { id: string; lists: Watchlist[] }) {
  const list = lists.find((one) => one.id === id);
  useEffect(() => localStorage.setItem(LAST_LIST, id), [id]);
  if (!list)
    return (
      <Frame lists={lists}>
        <Missing what="watchlist" />
      </Frame>
    );

  return (
    <CurrentList value={list}>
      <Frame lists={lists} current={list}>
        <Switch>
          <Route path="/" component={Overview} />
          <Route path="/products" component={Products} />
          <Route path="/products/:id">{({ id }) => <ProductScreen key={id} id={id} />}</Route>
          <Route path="/pricing" component={Suggestions} />
          <Route path="/pricing/rules" component={Rules} />
          <Route path="/reports" component={Reports} />
          <Route path="/watches" component={Watches} />
          <Route path="/watches/new">
            <Permitted to="addWatch">
              <AddWatch />
            </Permitted>
          </Route>
          <Route path="/watches/:id">{({ id }) => <WatchScreen key={id} id={id} />}</Route>
          <Route path="/watches/:id/teach">
            {({ id }) => (
              <Permitted to="teachWatch">
                <TeachScreen key={id} id={id} />
              </Permitted>
            )}
          </Route>
          <Route path="/comparison" component={Comparison} />
          <Route path="/review" component={Review} />
          <Route path="/find" component={Find} />
          <Route path="/find/ranges/:id">{({ id }) => <RangeScreen key={id} id={id} />}</Route>
          <Route path="/find/:id">{({ id }) => <DiscoveryScreen key={id} id={id} />}</Route>
          <Route path="/shops" component={Shops} />
          <Route path="/shops/:shop">
            {({ shop }) => <ShopScreen key={shop} shop={decodeURIComponent(shop)} />}
          </Route>
          <Route path="/import" component={Sheets} />
          <Route path="/import/feeds/:id">{({ id }) => <FeedScreen key={id} id={id} />}</Route>
          <Route path="/webhooks" component={Webhooks} />
          <Route path="/webhooks/:id">{({ id }) => <WebhookScreen key={id} id={id} />}</Route>
          <Route path="/settings" component={Settings} />
          <Missing what="page" />
        </Switch>
      </Frame>
    </CurrentList>
  );
}

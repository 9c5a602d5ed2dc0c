import { Link, useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Watch } from '../../api/types.js';
import { conditionsOf, inheritedBy } from '../../format/alert.js';
import { countOf } from '../../format/numbers.js';
import { STATUSES, stockName, watchName } from '../../format/words.js';
import { useList } from '../../shell/current-list.js';
import { Action, Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card, Figure, Screen } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { Ago, LastSeen, Money, ShopLink } from '../../ui/values.js';
import { RecentEntries } from '../audit/entries.js';
import { Question } from '../review/question.js';
import { shopPath } from '../shops/shops.js';
import { Checks } from './checks.js';
import { OfferDetails } from './offer-details.js';
import { WatchForm } from './watch-form.js';
import { WatchHistory } from './watch-history.js';
import { Why } from './why.js';

function Figures({
  watch: { latest, review, status, checkedAt, dueAt, alert, inheritAlert },
}: {
  watch: Watch;
}) {
  const list = useList();
  const alerts =
    alert && inheritAlert ? [alert, inheritedBy(alert, list.alert)] : [alert ?? list.alert ?? {}];
  const [first = 'Any drop', ...others] = alerts.flatMap((one) =>
    conditionsOf(one, list.currency ?? latest?.currency),
  );
  const isUnjudged = alerts.some(
    ({ below, dropAmount, currency = list.currency }) =>
      (below || dropAmount) && currency && latest?.currency && latest.currency !== currency,
  );
  const aboutAlert = [
    ...others,
    !alert
      ? 'Set by the watchlist'
      : inheritAlert && list.alert
        ? 'Set for this watch and by the watchlist'
        : 'Set for this watch',
    ...(isUnjudged
      ? [`An amount in another currency is not held against a price in ${latest?.currency}`]
      : []),
  ];
  return (
    <dl className="figures">
      <Figure
        label={review ? 'Price in doubt' : status === 'ok' ? 'Price' : 'Last known price'}
        note={
          latest && (status === 'ok' ? stockName(latest.availability) : <LastSeen time={latest.observedAt} />)
        }
      >
        <Money amount={latest?.price} currency={latest?.currency} />
      </Figure>
      <Figure
        label="Status"
        tone={STATUSES[status].tone}
        note={
          checkedAt && (
            <>
              Checked <Ago time={checkedAt} />
            </>
          )
        }
      >
        {STATUSES[status].name}
      </Figure>
      <Figure label="Alert" note={aboutAlert.join(' · ')}>
        {first}
      </Figure>
      <Figure label="Next check">{dueAt ? <Ago time={dueAt} /> : 'Paused'}</Figure>
    </dl>
  );
}

function Actions({ watch }: { watch: Watch }) {
  const [, navigate] = useLocation();
  return (
    <>
      <Action
        does="checkWatch"
        run={() => api.checkWatch(watch.id)}
        done="The page is checked as soon as its shop allows."
      >
        Check now
      </Action>
      <Action
        does="editWatch"
        run={() => api.editWatch(watch.id, { paused: !watch.paused })}
        done={({ paused }) => (paused ? 'The watch is paused.' : 'The watch is resumed.')}
      >
        {watch.paused ? 'Resume' : 'Pause'}
      </Action>
      <DialogButton does="editWatch" label="Edit" title="Edit the watch">
        {(close) => <WatchForm watch={watch} onClose={close} />}
      </DialogButton>
      <Delete
        does="deleteWatch"
        what="this watch"
        run={() => api.deleteWatch(watch.id)}
        done="The watch is deleted."
        onDone={() => navigate('/watches')}
      >
        Its price history is deleted with it, for good.
      </Delete>
    </>
  );
}

const isDue = ({ status, dueAt }: Watch) =>
  dueAt !== null && (status === 'pending' || Date.parse(dueAt) <= Date.now());

export function WatchScreen({ id }: { id: string }) {
  return (
    <Loaded query={useGet('getWatch', [id], isDue)}>
      {(watch) => {
        const { url, shop, productId, own, status, reason, failures, unconfirmed, review, latest } = watch;
        const variant = latest?.variant;
        const about = (
          <>
            <ShopLink url={url}>{shop}</ShopLink> · <Link href={shopPath(shop)}>Shop profile</Link>
            {productId && (
              <>
                {own ? ' · Sets the price of ' : ' · Competes with '}
                <Link href={`/products/${productId}`}>our product</Link>
                {watch.excluded && ', but is excluded'}
              </>
            )}
          </>
        );
        return (
          <Screen title={watchName(watch)} about={about} actions={<Actions watch={watch} />}>
            {failures > 0 && (
              <p className="note warn">
                <strong>{STATUSES[status].meaning}</strong> {reason} No price in the last{' '}
                {failures === 1 ? 'check' : countOf(failures, 'check')}.
              </p>
            )}
            {unconfirmed && !review && (
              <p className="note plain" role="status">
                The page showed <Money amount={unconfirmed.price} currency={unconfirmed.currency} />{' '}
                <Ago time={unconfirmed.observedAt} />. That counts once the next check shows it too.
              </p>
            )}
            {variant && (
              <p className="note plain">
                It follows our product's variant on this page{variant.name && `, ${variant.name}`}.
                {variant.shownPrice !== latest.price && (
                  <>
                    {' '}
                    The page itself shows another, at{' '}
                    <Money amount={variant.shownPrice} currency={latest.currency} />.
                  </>
                )}
              </p>
            )}
            <Figures watch={watch} />
            {review && (
              <Card title="Needs a look">
                <Question watch={watch} review={review} />
              </Card>
            )}
            <Why watch={watch} />
            <OfferDetails watch={watch} />
            <WatchHistory watch={watch} />
            <Checks watchId={id} />
            <RecentEntries watchId={id} />
          </Screen>
        );
      }}
    </Loaded>
  );
}

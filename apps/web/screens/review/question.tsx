import { Link } from 'wouter';
import { api } from '../../api/api.js';
import { useChosenProduct } from '../../api/chosen-product.js';
import { useMay } from '../../api/session.js';
import type { Watch } from '../../api/types.js';
import { formatMoney } from '../../format/numbers.js';
import { Action } from '../../ui/action.js';
import { Ago, Margin, Money } from '../../ui/values.js';

type Review = NonNullable<Watch['review']>;

function outcomeOf({ review, latest, unconfirmed }: Watch): string {
  if (review) return 'Saved, but the reading is still in doubt.';
  const read = unconfirmed ?? latest;
  if (!read) return 'Saved.';
  return `${formatMoney(read.price, read.currency)} ${unconfirmed ? 'counts once the next check shows it too' : 'is the price'}.`;
}

function Amount(props: { watch: Watch; amount: Review['amounts'][number]; isRead: boolean }) {
  const { watch, isRead } = props;
  const { amount: price, currency, source, text } = props.amount;
  const does = isRead ? 'confirmWatch' : 'teachWatch';
  const settle = (scope: 'watch' | 'shop') => () =>
    api.unlessChanged(watch)[does](watch.id, { price, scope });
  const shown = formatMoney(price, currency);
  return (
    <li className="figure">
      <p className="muted">{isRead ? 'Read as the price' : 'Also on the page'}</p>
      <p className="figure-value">{shown}</p>
      <p className="detail">{source === 'visible' ? <q>{text}</q> : `In its data (${source})`}</p>
      <div className="actions">
        <Action
          does={does}
          className="small"
          label={`This is right: ${shown}`}
          run={settle('watch')}
          done={outcomeOf}
        >
          This is right
        </Action>
        <Action
          does={does}
          className="small"
          label={`For all like it at this shop: ${shown}`}
          run={settle('shop')}
          done={outcomeOf}
        >
          For all like it at this shop
        </Action>
      </div>
    </li>
  );
}

/** The price is not in question here, but whose it is. */
function WhichProduct({ watch, review }: { watch: Watch; review: Review }) {
  const { id, latest, productId, own } = watch;
  const product = useChosenProduct(productId ?? '');
  const seen = api.unlessChanged(watch);
  return (
    <>
      <p>{review.reasons.join(' ')}</p>
      <ul className="amounts">
        <li className="figure">
          <p className="muted">On the page</p>
          <p className="figure-value">
            <Money amount={latest?.price} currency={latest?.currency} />
          </p>
          <p className="detail">{latest?.title}</p>
        </li>
        {product && (
          <li className="figure">
            <p className="muted">Ours</p>
            <p className="figure-value">
              <Money amount={product.price} currency={product.position.currency} />
            </p>
            <Margin percent={product.marginPercent} />
            <p className="detail">
              <Link href={`/products/${product.id}`}>{product.name ?? product.sku}</Link>
            </p>
          </li>
        )}
      </ul>
      <div className="actions">
        <Action
          does="editWatch"
          run={() => seen.editWatch(id, own ? { productId: null } : { excluded: true })}
          done={own ? 'It no longer sets our price.' : 'It is excluded from the comparison.'}
        >
          It is another product
        </Action>
        <Action
          does="confirmWatch"
          run={() => seen.confirmWatch(id, { price: latest?.price })}
          done={outcomeOf}
        >
          It is ours, at this price
        </Action>
      </div>
    </>
  );
}

/** Why a reading is in doubt, and its amounts to choose from. */
export function Question({ watch, review }: { watch: Watch; review: Review }) {
  const { reasons, previous, amounts } = review;
  const mayTeach = useMay()('teachWatch');
  if (watch.latest?.doubts.includes('other-product')) return <WhichProduct watch={watch} review={review} />;
  return (
    <>
      <p>
        {reasons.join(' ')}{' '}
        {previous && (
          <>
            The last sure price was <Money amount={previous.price} currency={previous.currency} />,{' '}
            <Ago time={previous.observedAt} />.
          </>
        )}
      </p>
      <ul className="amounts">
        {amounts.map((amount, index) => (
          <Amount key={amount.amount} watch={watch} amount={amount} isRead={index === 0} />
        ))}
      </ul>
      {mayTeach && (
        <p>
          <Link href={`/watches/${watch.id}/teach`}>Point at another price on the page</Link>
        </p>
      )}
    </>
  );
}

import { Link, useLocation } from 'wouter';
import { api } from '../../api/api.js';
import { useGet } from '../../api/queries.js';
import type { Product } from '../../api/types.js';
import { countOf, formatGap, formatMoney, formatPercent } from '../../format/numbers.js';
import { stockName } from '../../format/words.js';
import { Action, ButtonLink, Delete } from '../../ui/action.js';
import { DialogButton } from '../../ui/dialog.js';
import { Figure, Screen } from '../../ui/layout.js';
import { Loaded } from '../../ui/states.js';
import { Ago, LastSeen, Money, None, ShopLink } from '../../ui/values.js';
import { RecentEntries } from '../audit/entries.js';
import { rankInWords } from '../products/columns.js';
import { EditProduct } from '../products/product-form.js';
import { Snooze } from '../products/snooze.js';
import { Advice } from './advice.js';
import { Competitors } from './competitors.js';
import { History } from './history.js';

function Figures({
  product: { price, marginPercent, cost, costCurrency, map, mapCurrency, ownPage, position },
}: {
  product: Product;
}) {
  const { currency, comparablePrice, cheapest, gap, gapPercent, undercut, asOf } = position;
  const floors = [
    comparablePrice && comparablePrice !== price && `Delivered ${formatMoney(comparablePrice, currency)}`,
    cost && `Cost ${formatMoney(cost, costCurrency)}`,
    marginPercent !== null && `Margin ${formatPercent(marginPercent)}`,
    map && `Minimum ${formatMoney(map, mapCurrency)}`,
  ];
  const aboutOurs = (
    <>
      <p>{floors.filter(Boolean).join(' · ')}</p>
      {position.mapLeftOut && <p className="bad">{position.mapLeftOut}</p>}
      {ownPage?.lastSeenAt && <LastSeen time={ownPage.lastSeenAt} />}
      {ownPage && (
        <p>
          <Link href={`/watches/${ownPage.id}`}>
            {ownPage.lapse ? 'Our own page gives no price.' : 'Read from our own page'}
          </Link>{' '}
          {ownPage.lapse}
        </p>
      )}
    </>
  );
  const aboutGap =
    gapPercent === null
      ? 'Nothing to compare'
      : `${formatGap(gapPercent, true)}: ${undercut ? 'we are undercut' : 'nobody is cheaper'}`;
  return (
    <dl className="figures">
      <Figure label={ownPage?.lastSeenAt ? 'Our last known price' : 'Our price'} note={aboutOurs}>
        <Money amount={price} currency={currency} />
      </Figure>
      <Figure label="Cheapest rival" note={[cheapest?.seller, cheapest?.shop].filter(Boolean).join(' at ')}>
        <Money amount={cheapest?.comparablePrice} currency={currency} />
      </Figure>
      <Figure label="Gap" tone={undercut ? 'bad' : gap ? 'good' : 'plain'} note={aboutGap}>
        {undercut && '+'}
        <Money amount={gap} currency={currency} />
      </Figure>
      <Figure
        label="Our rank"
        note={
          asOf && (
            <>
              As of <Ago time={asOf} />
            </>
          )
        }
      >
        {rankInWords(position) ?? <None />}
      </Figure>
    </dl>
  );
}

function Actions({ product }: { product: Product }) {
  const [, navigate] = useLocation();
  const { id, sku, snoozed, archived, position } = product;
  return (
    <>
      {(position.undercut || snoozed) && !archived && (
        <Snooze which={{ productId: id }} name={sku} isSnoozed={snoozed} />
      )}
      <ButtonLink does="startDiscovery" href={`/find?productId=${id}`}>
        Find competitors
      </ButtonLink>
      <DialogButton does="editProduct" label="Edit" title="Edit the product">
        {(close) => <EditProduct product={product} onClose={close} />}
      </DialogButton>
      <Action
        does="editProduct"
        run={() => api.editProduct(id, { archived: !archived })}
        done={archived ? 'The product is back in the lists.' : 'The product is archived.'}
      >
        {archived ? 'Restore' : 'Archive'}
      </Action>
      <Delete
        does="deleteProduct"
        what="this product"
        run={() => api.deleteProduct(id)}
        done="The product is deleted."
        onDone={() => navigate('/products')}
      >
        The history of our own price is deleted with it. Its watches stay, without a product.
      </Delete>
    </>
  );
}

export function ProductScreen({ id }: { id: string }) {
  return (
    <Loaded query={useGet('getProduct', [id])}>
      {(product) => {
        const { name, sku, brand, category, model, gtin, size, unit, variant, stock, availability } = product;
        const pack = size && (unit && unit !== 'piece' ? `${size} ${unit}` : countOf(size, 'piece'));
        const facts = [
          sku,
          variant,
          brand,
          category,
          model,
          pack,
          gtin && `GTIN ${gtin}`,
          stock && stock > 0 ? `${stock.toLocaleString()} in stock` : availability && stockName(availability),
        ]
          .filter(Boolean)
          .join(' · ');
        return (
          <Screen
            title={name ?? sku}
            about={
              <>
                {facts}
                {product.storefrontUrl && (
                  <>
                    {' '}
                    · <ShopLink url={product.storefrontUrl}>Our page</ShopLink>
                  </>
                )}
                {product.image && (
                  <>
                    {' '}
                    · <ShopLink url={product.image}>Image</ShopLink>
                  </>
                )}
              </>
            }
            actions={<Actions product={product} />}
          >
            {product.archived && (
              <p className="note warn">
                This product is archived, so lists, reports and undercut alerts leave it out.
              </p>
            )}
            <Figures product={product} />
            <Advice product={product} />
            <History product={product} />
            <Competitors product={product} />
            <RecentEntries productId={id} />
          </Screen>
        );
      }}
    </Loaded>
  );
}

/** Product pages of one made-up shop, in themes whose markup has nothing in common. No theme has structured data. */
export interface Item {
  id: number;
  title: string;
  price: string;
  /** Set while it is on sale. */
  was?: string;
}

const KINDS = ['Teapot', 'Whisk', 'Colander', 'Skillet', 'Grater', 'Ladle', 'Mortar'];

export const itemOf = (id: number): Item => ({
  id,
  title: `${KINDS[id % KINDS.length]} No. ${id + 1}`,
  price: (21 + id * 3.37).toFixed(2),
});

const others = ({ id }: Item, tile: (other: Item) => string) =>
  [201, 202, 203].map((step) => tile(itemOf(id + step))).join('');
const page = ({ title }: Item, body: string) =>
  `<!doctype html><html lang="en"><head><title>${title} | Pans &amp; Co</title></head><body>${body}</body></html>`;

export const THEMES = {
  classic: (item: Item) =>
    page(
      item,
      `<header class="site-header"><p>Free delivery over $50.00</p><a href="/cart">Cart $0.00</a></header>
      <main class="product"><h1 class="product-title">${item.title}</h1>
      <div class="buy-box">${item.was ? `<s class="price">$${item.was}</s> <b class="special">$${item.price}</b>` : `<span class="price">$${item.price}</span>`}</div>
      <p class="stock">In stock</p><button>Add to cart</button></main>
      <section class="related"><h2>You may also like</h2>${others(item, (other) => `<div class="tile"><a href="/p/${other.id}">${other.title}</a><span class="price">$${other.price}</span></div>`)}</section>`,
    ),

  /** Classes renamed, and wrappers added. */
  redesigned: (item: Item) =>
    page(
      item,
      `<div class="css-9f3k2a"><div class="topbar"><p>Free delivery over $50.00</p></div>
      <div class="pdp"><div class="pdp__head"><div><h1 class="css-1x7bq2">${item.title}</h1></div></div>
      ${item.id % 4 === 0 ? '<div class="pdp__badge">Bestseller</div>' : ''}
      <div class="pdp__panel"><div class="css-77ab01"><div class="Tag_value__3kd9X">${item.was ? `<del>$${item.was}</del> ` : ''}<em>$${item.price}</em></div></div>
      <div class="pdp__ship">Shipping: $4.95</div><div><button>Add to cart</button></div></div></div>
      <div class="more"><h2>You may also like</h2>${others(item, (other) => `<div><a href="/p/${other.id}">${other.title}</a><div class="Tag_value__3kd9X"><em>$${other.price}</em></div></div>`)}</div></div>`,
    ),
};

/** A page whose price the extractor takes for something else: it reads `decoy`. */
export const misleadingPage = (price: string, decoy: string, title = 'Espresso machine', more = '') =>
  `<!doctype html><html lang="en"><head><title>${title}</title></head><body><main><h1>${title}</h1>
  <p class="price">$${decoy}</p><button>Add to cart</button>${more}<p>${'It is made of steel, and lasts. '.repeat(12)}</p>
  <div class="trade"><p>With a trade account you pay <b class="amount-due">$${price}</b> at the till.</p></div></main></body></html>`;

/** A page that is read rightly, with two other amounts that a person can click by mistake. */
export const chargedPage = (price: string, title = 'Kettle', stock = 'In stock') =>
  `<!doctype html><html lang="en-US"><head><title>${title}</title></head><body><main><h1>${title}</h1>
  <p class="price">$${price}</p><p class="note">${stock}</p><button>Add to cart</button><p>${'It is made of steel, and lasts. '.repeat(12)}</p>
  <div class="delivery"><p>Delivery: <b class="charge">$4.95</b></p></div><div><h2>Care</h2><p>Gift wrapping costs <i class="wrap">$12.00</i></p></div>
  <p class="maker">Made in Solingen</p></main></body></html>`;

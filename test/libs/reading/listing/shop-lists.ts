// Made-up lists in the manner of well-known shop software. Each shows GOODS, unless it gives its own rows.

export const GOODS = [
  'Harbour stoneware mug',
  'Linen tea towel',
  'Walnut serving board',
  'Copper milk pan',
].map((name, at) => ({
  name,
  slug: name.toLowerCase().replaceAll(' ', '-'),
  id: 101 + at,
  whole: 21 + at,
  price: `${21 + at}.95`,
}));
const each = (write, goods = GOODS) => goods.map(write).join('');
const times = (count, write) => Array.from({ length: count }, (_, at) => write(at)).join('');
const euros = ({ whole }) => `${whole},95&nbsp;€`;
const rows = (write, goods = GOODS) => goods.map(write);
const UNPRICED = rows(({ name }) => `${name} null`);
const card = ({ name, slug, price }, more = '') =>
  `<div class="card"><a href="/p/${slug}"><img src="/${slug}.jpg" alt=""></a><h3><a href="/p/${slug}">${name}</a></h3>${price ? `<span class="price">$${price}</span>` : ''}${typeof more === 'string' ? more : ''}</div>`;
const grid = (goods = GOODS) => `<div class="results">${each(card, goods)}</div>`;
const OTHERS = Array.from({ length: 8 }, (_, at) => ({
  name: `Gift box ${at}`,
  slug: `gift-${at}`,
  price: '9.00',
}));
const state = (data) =>
  `<div id="__next"></div><script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: { pageProps: data } })}</script>`;
const JAPANESE = ['有田焼 マグカップ', '今治タオル 白', '南部鉄器 急須', '曲げわっぱ 弁当箱'];
const CHINESE = ['景德镇陶瓷马克杯', '纯棉毛巾两条装', '胡桃木砧板', '不锈钢奶锅'];

export const LISTS: Record<string, [html: string, rows?: string[]]> = {
  Shopify: [
    `<ul id="product-grid" class="grid product-grid">${each(({ name, slug, price }) => `<li class="grid__item scroll-trigger animate--slide-in"><div class="card-wrapper"><div class="card"><div class="card__media"><img src="//cdn.example/${slug}.jpg" alt="${name}"></div><h3 class="card__heading"><a href="/products/${slug}">${name}</a></h3><span class="visually-hidden">Vendor:</span><div class="caption">North Kiln</div><div class="price"><div class="price__regular"><span class="visually-hidden">Regular price</span><span class="price-item price-item--regular">From $${price} USD</span></div><div class="price__sale"><span class="visually-hidden">Regular price</span><s></s><span class="visually-hidden">Sale price</span><span class="price-item--sale">From $${price} USD</span></div></div></div></div></li>`)}</ul>`,
  ],
  WooCommerce: [
    `<ul class="products columns-4">${each(({ name, slug, price, id }, at) => `<li class="product type-product post-${id} ${at ? 'product-type-simple' : 'first featured product-type-variable'} product_cat-slider"><a href="/product/${slug}/" class="woocommerce-LoopProduct-link"><span class="onsale">Sale!</span><img src="/${slug}.jpg"><h2 class="woocommerce-loop-product__title">${name}</h2><span class="price"><del><bdi><span>$</span>40.00</bdi></del> <span class="screen-reader-text">Original price was: $40.00.</span><ins><bdi><span>$</span>${price}</bdi></ins><span class="screen-reader-text">Current price is: $${price}.</span></span></a><a href="?add-to-cart=${id}" class="button">Add to cart</a></li>`)}</ul>`,
  ],
  'a page builder that calls everything a widget': [
    `<div class="elementor-widget elementor-widget-wc-archive-products"><div class="elementor-widget-container">${grid()}</div></div><p>${'Our kitchenware is made to last. '.repeat(40)}</p>`,
  ],
  Magento: [
    `<div class="products wrapper grid"><ol class="products list items">${each(({ name, slug, price }) => `<li class="item product product-item"><div class="product-item-info"><a href="/${slug}.html" class="product photo"><img src="/${slug}.jpg"></a><div class="product details"><strong class="product name"><a class="product-item-link" href="/${slug}.html">${name}</a></strong><div class="reviews-actions"><a href="/${slug}.html#reviews">3 Reviews</a></div><div class="price-box"><span class="price-label">As low as</span> <span data-price-type="finalPrice"><span class="price">$${price}</span></span></div><form action="/checkout/cart/add"><button>Add to Cart</button></form></div></div></li>`)}</ol></div>`,
  ],
  PrestaShop: [
    `<div id="js-product-list"><div class="products row">${each((one) => `<div class="js-product product col-xs-6"><article class="product-miniature"><a href="/${one.id}-${one.slug}.html#/1-size-s"><img src="/a.jpg" alt="${one.name}"></a><a class="quick-view" href="#">Aperçu rapide</a><div class="product-description"><h2 class="h3 product-title"><a href="/${one.id}-${one.slug}.html#/1-size-s">${one.name.slice(0, 12)}...</a></h2><span class="regular-price">40,00 €</span><span class="discount-amount">-5,00 €</span><span class="price">${euros(one)}</span></div></article></div>`)}</div></div>`,
  ],
  Shopware: [
    `<div class="cms-block cms-block-sidebar-filter"></div><div class="cms-element-product-listing">${each((one) => `<div class="cms-listing-col col-sm-6"><div class="card product-box"><a href="/${one.slug}/SW${one.id}" title="${one.name}"><img src="/a.jpg"></a><a class="product-name" href="/${one.slug}/SW${one.id}">${one.name}</a><div class="product-description">Von Hand gefertigt und lange haltbar.</div><p class="product-price-unit">Inhalt: 0.5 Liter (50,00 €* / 1 Liter)</p><span class="product-price">${euros(one)}*</span><a href="/versand">Preise inkl. MwSt. zzgl. Versandkosten</a></div></div>`)}</div>`,
  ],
  BigCommerce: [
    `<form action="/compare"><ul class="productGrid">${each(({ name, slug, price }) => `<li class="product"><article class="card"><figure><a href="/${slug}/"><img src="/loading.svg" data-src="/a.jpg"></a></figure><p class="card-text" data-test-info-type="brandName">North Kiln</p><h3 class="card-title"><a href="/${slug}/">${name}</a></h3><div class="price-section">MSRP: <span class="price price--rrp">$40.00</span></div><div class="price-section">Now: <span class="price price--withoutTax">$${price}</span></div></article></li>`)}</ul></form>`,
  ],
  'Salesforce, with swatches': [
    `<div class="row product-grid">${each(({ name, slug, price, id }) => `<div class="col-6"><div class="product-tile"><a href="/${slug}/${id}.html"><img src="/a.jpg"></a><div class="color-swatches">${times(6, (at) => `<a href="/${slug}/${id}.html?color=${at}"><img class="swatch" src="/s${at}.jpg" alt="Colour ${at}"></a>`)}</div><div class="pdp-link"><a class="link" href="/${slug}/${id}.html">${name}</a></div><div class="price"><span class="sales">$${price}</span></div></div></div>`)}</div>`,
  ],
  OpenCart: [
    `<div class="row">${each(({ name, price, id }) => `<div class="product-layout product-list col-xs-12"><div class="product-thumb"><a href="index.php?route=product/product&amp;product_id=${id}"><img src="/a.jpg"></a><div class="caption"><h4><a href="index.php?route=product/product&amp;product_id=${id}">${name}</a></h4><p>Made to last..</p><p class="price">$${price}<span class="price-tax">Ex Tax: $18.00</span></p></div></div></div>`)}</div>`,
  ],
  'a marketplace, with the brand as a heading': [
    `<div class="s-main-slot">${each(({ name, slug, price, whole, id }) => `<div class="s-result-item"><div class="s-widget-container"><a href="/${slug}/dp/B0${id}"><img src="/a.jpg" alt="${name}"></a><div data-cy="title-recipe"><h2><span>North Kiln</span></h2><a href="/${slug}/dp/B0${id}"><h2><span>${name}</span></h2></a></div><a href="/${slug}/dp/B0${id}"><span class="a-price"><span class="a-offscreen">$${price}</span><span aria-hidden="true"><span>$</span><span class="a-price-whole">${whole}<span>.</span></span><span class="a-price-fraction">95</span></span></span></a><div>FREE delivery on $35 of items</div></div></div>`)}</div>`,
  ],
  'a badge inside the title': [
    `<ul>${each(({ name, price, id }) => `<li class="s-item"><img src="/a.jpg" alt="${name}"><a href="/itm/${id}"><div class="s-item__title"><span class="highlight">New Listing</span><span>${name}</span><span class="clipped">Opens in a new window or tab</span></div></a><span class="s-item__price">$${price}</span><span>+$4.50 shipping</span></li>`)}</ul>`,
  ],
  'utility classes and split cents': [
    `<div class="grid grid-cols-4">${each(({ name, slug, whole }) => `<div class="group relative flex"><img src="/a.jpg" alt=""><a class="absolute inset-0" href="/p/${slug}"></a><p class="text-xs uppercase">North Kiln Trading Company Ltd</p><p class="text-sm">${name}</p><p class="font-bold">$${whole}<sup>95</sup></p></div>`)}</div>`,
  ],
  'hashed classes that differ': [
    `<div>${each(({ name, id, price }) => `<div class="css-${'abcd'[id - 101]}xq"><a href="/p/${id}"><img src="/a.jpg"><div class="css-k">${name}</div></a><div class="css-p">$${price}</div></div>`)}</div>`,
  ],
  'a slider in each tile': [
    `<div>${each(({ name, slug, price }) => `<div class="product-card product-card--slider"><div class="swiper">${times(3, (at) => `<a class="swiper-slide" href="/p/${slug}"><img src="/${at}.jpg"></a>`)}<button>Next</button></div><a class="title" href="/p/${slug}">${name}</a><b>$${price}</b></div>`)}</div>`,
  ],
  'a header in each tile': [
    `<div>${each(({ name, slug, price }) => `<article><header><h2><a href="/p/${slug}">${name}</a></h2></header><footer><b>$${price}</b></footer></article>`)}</div>`,
  ],
  'a wrapper named for its banner': [
    `<div class="collection collection--banner-top infinite-scroller">${grid()}</div>`,
  ],
  'a badge that reads like a heading': [
    `<div>${each(({ name, slug, price }, at) => `<div class="card">${at % 2 ? '' : '<div class="badge-title">Popular</div>'}<a href="/p/${slug}"><img src="/a.jpg">${name}</a><p>$${price}</p></div>`)}</div>`,
  ],
  'a brand link above the name': [
    `<div>${each(({ name, id, price }) => `<div class="tile"><h4><a href="/brands/north-kiln">North Kiln</a></h4><a href="/p/${id}">${name}</a><p>$${price}</p></div>`)}</div>`,
  ],
  'variants with prices in each tile': [
    `<div>${each((one) => card(one, `<ul>${times(3, (at) => `<li><a href="/p/${one.slug}?variant=${at}">Size ${at} $${one.price}</a></li>`)}</ul>`))}</div>`,
  ],
  'osCommerce rows': [
    `<table><tr><td><table><tr><td class="productListing-heading">Product Name</td><td>Price</td></tr>${each(({ name, id, price }, at) => `<tr class="productListing-${at % 2 ? 'even' : 'odd'}"><td><a href="product_info.php?products_id=${id}">${name}</a></td><td>$${price}</td><td><a href="index.php?action=buy_now&products_id=${id}"><img src="button_buy_now.gif" alt="Buy Now"></a></td></tr>`)}</table></td></tr></table>`,
  ],
  'cells of a table': [
    `<table>${times(2, (row) => `<tr>${each(({ name, id, price }) => `<td><a href="item.asp?id=${id}"><img src="a.jpg"></a><br><font><a href="item.asp?id=${id}">${name}</a><br>$${price}</font></td>`, GOODS.slice(2 * row, 2 * row + 2))}</tr>`)}</table>`,
  ],
  'a row of names above a row of prices': [
    `<table>${times(2, (row) => `<tr>${each(({ name, id }) => `<td><a href="item.asp?id=${id}">${name}</a></td>`, GOODS.slice(2 * row, 2 * row + 2))}</tr><tr>${each(({ price }) => `<td>$${price}</td>`, GOODS.slice(2 * row, 2 * row + 2))}</tr>`)}</table>`,
  ],
  'a table that leads with the part number': [
    `<table><thead><tr><th>Part no.</th><th>Description</th><th>Price</th></tr></thead><tbody>${each(({ name, id, price }) => `<tr><td><a href="/p/${id}">NK-${id}</a></td><td>${name}</td><td>$${price}</td></tr>`)}</tbody></table>`,
  ],
  'a Japanese shop': [
    `<ul>${each(({ id }, at) => `<li><a href="/?pid=${id}"><img src="/a.jpg"></a><a href="/?pid=${id}">${JAPANESE[at]}</a><p>${at + 1},980円(税込)</p><p>送料550円</p></li>`)}</ul>`,
    rows((_, at) => `${JAPANESE[at]} ${at + 1}980`),
  ],
  'a Chinese shop': [
    `<ul>${each(({ id, price }, at) => `<li class="gl-item"><div class="p-img"><a href="//item.shop.example/${id}.html"><img data-lazy-img="/a.jpg"></a></div><div class="p-price"><em>￥</em><i>${price}</i></div><div class="p-name"><a href="//item.shop.example/${id}.html"><em>${CHINESE[at]}</em></a></div><div class="p-shop"><a href="//mall.shop.example/1">北窑旗舰店</a></div></li>`)}</ul>`,
    rows(({ price }, at) => `${CHINESE[at]} ${price}`),
  ],
  'an amount in the name': [
    grid(GOODS.map((one) => ({ ...one, name: `${one.name} with $5 voucher` }))),
    rows(({ name, price }) => `${name} with $5 voucher ${price}`),
  ],
  'names that are also a cart or a basket': [
    grid(GOODS.map((one, at) => ({ ...one, slug: `${at}-${at % 2 ? 'picnic-basket' : 'bar-cart'}` }))),
  ],
  'no prices at all': [
    `<nav>${times(9, (at) => `<a href="/c/${at}"><img src="/c.jpg">Aisle ${at}</a>`)}</nav><div class="products">${each((one) => card({ ...one, price: null }, '<p>Log in to see prices</p>'))}</div>`,
    UNPRICED,
  ],
  'a price on one tile only': [
    grid(GOODS.map((one, at) => (at ? { ...one, price: null } : one))),
    [`${GOODS[0].name} 21.95`, ...UNPRICED.slice(1)],
  ],
  'categories, not products': [
    `<div class="categories">${times(6, (at) => `<div class="category-card"><a href="/c/${at}"><img src="/c.jpg"><h3>Aisle ${at}</h3></a></div>`)}</div>`,
    [],
  ],
  'two results': [grid(GOODS.slice(0, 2)), rows(({ name, price }) => `${name} ${price}`, GOODS.slice(0, 2))],
  'one result above suggestions': [
    `${grid(GOODS.slice(0, 1))}<h2>Customers also viewed</h2><div class="more">${each(card, OTHERS)}</div>`,
    [`${GOODS[0].name} 21.95`],
  ],
  'recommendations built like the list': [
    `<section>${grid()}</section><section><div><h2>Recently viewed</h2></div>${grid(OTHERS)}</section>`,
  ],
  'a search for words that sound like a notice': [`<p>4 results for "no results"</p>${grid()}`],
  'a notice of a corrected spelling': [
    `<p>No results for "mgu". Showing results for "mug" instead.</p>${grid()}`,
  ],
  'a notice about something else': [
    `<div class="mini"><p>There are no products in your cart.</p></div>${grid()}`,
  ],
  'an empty search, politely': [
    `<p>We're sorry, we could not find what you were looking for.</p>${grid(OTHERS)}`,
    [],
  ],
  'an empty search, by its count': [`<h2>Search results (0)</h2>${grid(OTHERS)}`, []],
  'an empty search in Japanese': [`<p>検索結果：0件</p>${grid(OTHERS)}`, []],
  'state with slugs': [
    state({
      search: {
        hits: rows(({ name, slug, price }) => ({
          name,
          slug,
          price: { value: Number(price), currency: 'USD' },
        })),
      },
    }),
  ],
  'state with edges': [
    state({
      products: {
        edges: rows(({ name, slug, price }) => ({
          node: {
            title: name,
            handle: slug,
            priceRange: { minVariantPrice: { amount: price, currencyCode: 'USD' } },
          },
        })),
      },
    }),
  ],
  'state keyed by id': [
    state({
      entities: {
        products: Object.fromEntries(rows(({ name, id, price }) => [id, { name, url: `/p/${id}`, price }])),
      },
    }),
  ],
  'state behind a few teasers': [
    `${grid(OTHERS.slice(0, 1))}${state({ products: rows(({ name, id, price }) => ({ name, url: `/p/${id}`, price })) })}`,
  ],
  'an ItemList of names and addresses': [
    `<script type="application/ld+json">${JSON.stringify({ '@type': 'ItemList', itemListElement: rows(({ name, slug }, at) => ({ '@type': 'ListItem', position: at + 1, name, url: `/p/${slug}` })) })}</script>`,
    UNPRICED,
  ],
};

const to = (page, text = page, more = '') => `<a href="?page=${page}" ${more}>${text}</a>`;

/** Pagers on page 2, with the query of the page that follows. */
export const PAGERS: Record<string, [html: string, next: string | null]> = {
  'items of a list': [
    `<ul class="pagination"><li>${to(1, '«')}</li><li>${to(1)}</li><li class="active">${to(2)}</li><li>${to(3)}</li><li>${to(9, '»')}</li></ul>`,
    '?page=3',
  ],
  'words for screen readers': [
    `<ul class="items pages-items"><li><a href="?p=1"><span>Page</span> <span>1</span></a></li><li class="item current"><strong><span>You're currently reading page</span> <span>2</span></strong></li><li><a href="?p=3"><span>Page</span> <span>3</span></a></li></ul>`,
    '?p=3',
  ],
  'all numbers linked, none marked': [`<div>${to(1)} ${to(2)} ${to(3)}</div>`, '?page=3'],
  'numbers in brackets': [`<p>${to(1, '[1]')} [2] ${to(3, '[3]')}</p>`, '?page=3'],
  'numbers in bare text': [`<p>Pages: ${to(1)} | 2 | ${to(3)}</p>`, '?page=3'],
  'an icon': [
    `<div class="pagination">${to(1, '<i class="fa fa-chevron-left"></i>')}${to(3, '<i class="fa fa-chevron-right"></i>')}</div>`,
    '?page=3',
  ],
  'the last page before the next': [`<div class="pager">${to(9, '»')} ${to(3, '›')}</div>`, '?page=3'],
  'a block of pages': [`<div class="pager"><b>2</b> ${to(3)} ${to(11, 'Next 10')}</div>`, '?page=3'],
  'brackets and arrows': [to(3, '[Next&nbsp;&gt;&gt;]'), '?page=3'],
  'a count in Japanese': [to(3, '次の30件'), '?page=3'],
  'a cursor': ['<a href="?cursor=abcDEF">Load more</a>', '?cursor=abcDEF'],
  'an offset on a button': [
    '<div class="show-more"><button data-url="?start=24&amp;sz=12">More Results</button></div>',
    '?start=24&sz=12',
  ],
  'a select': [
    '<select class="pager"><option value="?page=1">1</option><option value="?page=2" selected>2</option><option value="?page=3">3</option></select>',
    '?page=3',
  ],
  'a form after many others': [
    `${'<form action="/cart/add"><button>Add</button></form>'.repeat(48)}<form><button name="page" value="3">Next</button></form>`,
    '?page=3',
  ],
  'the last page': [
    `<div class="pagination">${to(1, '‹')}${to(1)}<span class="current">2</span></div>`,
    null,
  ],
  'the last page, wrapping round': [`<div class="pagination">${to(1)}<b>2</b>${to(1, 'Next')}</div>`, null],
  'the last page, with earlier ones to load': [
    `<div class="load-more">${to(1, 'Load previous')}</div>`,
    null,
  ],
  'the last page, with page sizes': [
    `<div class="pager">Show: <b>12</b> <a href="?limit=24">24</a> Columns: <b>3</b> <a href="?cols=4">4</a></div>`,
    null,
  ],
  'the last page, with a filter for delivery': [
    '<div class="page-nav"><a class="next-day" href="/next-day">Next day delivery</a><a href="/brands/12">Next</a></div>',
    null,
  ],
  'more of a filter': [
    '<form><input type="checkbox" name="b" value="1"><button>Show more</button></form>',
    null,
  ],
};

import { text } from 'node:stream/consumers';
import { listen, productPage } from './shop.js';
import { until } from './until.js';

const BRANDS = ['Acme', 'Borel', 'Corvo'];
const CATEGORIES = ['Kitchen', 'Camping'];

/** 36 kettles and 12 toasters. No price lies on the edge of a form's range. */
export const CATALOGUE = Array.from({ length: 48 }, (_, id) => ({
  id,
  name: `${id % 4 === 3 ? 'Toaster' : 'Kettle'} K${100 + id}`,
  brand: BRANDS[id % 3],
  category: CATEGORIES[Math.floor(id / 6) % 2],
  condition: id % 5 === 0 ? 'used' : 'new',
  year: 2015 + (id % 7),
  price: 11.5 + 4 * id,
}));

export const PAGE_SIZE = 8;
const money = ({ price }) => `$${price.toFixed(2)}`;
const select = (name, options, more = '') =>
  `<select name="${name}" ${more}>${options.map(([value, label = value]) => `<option value="${value}">${label}</option>`).join('')}</select>`;
const ticks = (type, name, options, checked = -1) =>
  options
    .map(
      ([value, label], at) =>
        `<label><input type="${type}" name="${name}" value="${value}" ${at === checked ? 'checked' : ''}> ${label}</label>`,
    )
    .join('');
const holds = (product, words) =>
  (words ?? '')
    .toLowerCase()
    .split(' ')
    .every((word) => `${product.brand} ${product.name} ${product.gtin ?? ''}`.toLowerCase().includes(word));
const within = ({ price }, range) =>
  price >= Number(range.split('-')[0]) && price <= Number(range.split('-')[1] || Infinity);
const withPage = (url, page) => {
  const next = new URL(url);
  next.searchParams.set('page', page);
  return `${next.pathname}${next.search}`.replaceAll('&', '&amp;');
};

const grid = (products) =>
  `<div class="grid">${products.map((one) => `<div class="card"><a href="/p/${one.id}"><img src="/i/${one.id}.jpg" alt=""></a><span class="brand">${one.brand}</span><h3><a href="/p/${one.id}">${one.name}</a></h3><span class="price">${money(one)}</span></div>`).join('')}</div>`;
const table = (products) =>
  `<table><tr><th>Item</th><th>Make</th><th>Condition</th><th>Price</th></tr>${products.map((one) => `<tr><td><a href="/p/${one.id}">${one.name}</a></td><td>${one.brand}</td><td>${one.condition}</td><td>${money(one)}</td></tr>`).join('')}</table>`;
const lines = (products) =>
  `<ul>${products.map((one) => `<li><a href="/p/${one.id}?utm_source=search">${one.name}</a> <small>built ${one.year}</small> <b>${money(one)}</b></li>`).join('')}</ul>`;

const TRAPS = `<form action="/login" method="post"><input name="user"><input type="password" name="pw"><button>Go</button></form>
<form action="/subscribe" method="post"><input name="q" placeholder="Your address"><button>Join</button></form>
<form action="/cart/add"><input name="query" value="1"><button>Add</button></form>`;

/** Each has its home page's markup, what its search returns for the submitted fields, and how it lists and pages that. */
export const DESIGNS = {
  /** GET; selects with an "any"; two boxes for the price; a grid; rel=next. */
  boxes: {
    home: `<form action="/search" role="search"><input type="hidden" name="type" value="product"><input type="search" name="q">
      <label>Manufacturer ${select('m', [['', 'All'], ...BRANDS.map((brand, at) => [at + 1, brand])])}</label>
      ${select('cat', [['0', 'All departments'], ...CATEGORIES.map((name) => [name])])}
      Price from <input name="p1"> to <input name="p2">${select('sort', [
        ['rel', 'Relevance'],
        ['new', 'Newest'],
      ])}<button>Search</button></form>`,
    finds: (one, form) =>
      form.get('type') === 'product' &&
      holds(one, form.get('q')) &&
      [one.brand, undefined].includes(BRANDS[form.get('m') - 1]) &&
      ['0', one.category].includes(form.get('cat')) &&
      within(one, `${form.get('p1')}-${form.get('p2')}`),
    list: grid,
    pager: (url, page) => `<a rel="next" href="${withPage(url, page + 1)}">›</a>`,
  },

  /** POST with a token and a cookie; a choice without an "any"; a table; a button for the next page. */
  posted: {
    home: `<form action="/find" method="post"><input type="hidden" name="csrf_token" value="TOKEN"><input name="keywords">
      <fieldset><legend>Department</legend>${ticks(
        'radio',
        'd',
        CATEGORIES.map((name) => [name, name]),
        0,
      )}</fieldset>
      <input type="submit" name="go" value="Find"></form>`,
    needsToken: true,
    finds: (one, form) => holds(one, form.get('keywords')) && form.get('d') === one.category,
    list: table,
    pager: (_, page, form) =>
      `<form action="/find" method="post">${['csrf_token', 'keywords', 'd'].map((name) => `<input type="hidden" name="${name}" value="${form.get(name)}">`).join('')}<button name="page" value="${page + 1}">Next</button></form>`,
  },

  /** Fields known only by their options; overlapping ranges of price; numbered pages. */
  banded: {
    home: `<form action="/results"><input name="f0" placeholder="Search the shop">
      ${select('f1', [
        ['', 'Any'],
        ['0-25', 'Under $25'],
        ['25-50', '$25 - $50'],
        ['50-75', '$50 - $75'],
        ['75-100', '$75 - $100'],
        ['50-100', '$50 - $100'],
        ['100-150', '$100 - $150'],
        ['150-', '$150 and up'],
      ])}
      ${select('f2', [
        ['x', 'Both'],
        ['new', 'Brand new'],
        ['used', 'Pre-owned'],
      ])}</form>`,
    finds: (one, form) =>
      holds(one, form.get('f0')) &&
      within(one, form.get('f1') || '0-') &&
      ['x', one.condition].includes(form.get('f2')),
    list: grid,
    pager: (url, page) => `<div><b>${page}</b> <a href="${withPage(url, page + 1)}">${page + 1}</a></div>`,
  },

  /** In German; a required choice behind a prompt; boxes to tick; selects for the ends of a range; a plain list. */
  german: {
    home: `<form action="/suche"><label for="s">Suchbegriff</label><input id="s" name="begriff">
      <label for="h">Hersteller</label>${select('h', [['', 'Bitte wählen'], ...BRANDS.map((brand) => [brand])], 'id="h" required')}
      <label>Baujahr ab ${select('yr_a', [[2015], [2017], [2019], [2021]])}</label><label>Baujahr bis ${select('yr_b', [[2015], [2017], [2019], [2021]])}</label>
      <fieldset><legend>Preis</legend>${ticks('checkbox', 'pr', [
        ['0-60', 'bis 60 €'],
        ['60-120', '60 € – 120 €'],
        ['120-', 'ab 120 €'],
      ])}</fieldset>
      <button>Suchen</button></form>`,
    finds: (one, form) =>
      holds(one, form.get('begriff')) &&
      form.get('h') === one.brand &&
      one.year >= form.get('yr_a') &&
      one.year <= form.get('yr_b') &&
      (!form.has('pr') || form.getAll('pr').some((range) => within(one, range))),
    list: lines,
    pager: (url, page) => `<a href="${withPage(url, page + 1)}">Nächste Seite</a>`,
  },

  /** No form: a SearchAction with the words in its path; "Load more". */
  action: {
    home: '<script type="application/ld+json">{"@type":"WebSite","potentialAction":{"@type":"SearchAction","target":{"urlTemplate":"ORIGIN/s/{search_term_string}"}}}</script>',
    finds: (one, _, url) => holds(one, decodeURIComponent(url.pathname.slice(3))),
    list: lines,
    pager: (url, page) => `<a href="${withPage(url, page + 1)}">Load more</a>`,
  },

  /** No form: an OpenSearch description. */
  described: {
    home: '<link rel="search" type="application/opensearchdescription+xml" href="/opensearch.xml">',
    finds: (one, form) => holds(one, form.get('t')),
    list: table,
    pager: (url, page) => `<a href="${withPage(url, page + 1)}">Next »</a>`,
  },
};

/** A shop of one design. It logs each request but those for robots.txt. */
export async function startSearchableShop(design, products = CATALOGUE, siteName = 'Kettle Corner') {
  const requests: string[] = [];
  const headers: object[] = [];
  let visits = 0;
  const shop = await listen(async (request, response) => {
    const url = new URL(request.url, shop.origin);
    const send = (body: string, status = 200) =>
      response
        .writeHead(status, { 'content-type': 'text/html; charset=utf-8' })
        .end(
          `<!doctype html><html lang="en"><title>${siteName}</title><body><header>${TRAPS}</header>${body}`,
        );
    if (url.pathname === '/robots.txt') return send('', 404);
    headers.push(request.headers);
    const body = await text(request);
    requests.push(`${request.url} ${body}`.trim());

    if (url.pathname === '/') {
      response.setHeader('set-cookie', `visit=${++visits}`);
      return send(design.home.replace('TOKEN', `t${visits}`).replace('ORIGIN', shop.origin));
    }
    if (url.pathname === '/opensearch.xml')
      return response.end(
        `<OpenSearchDescription><Url type="application/x-suggestions+json" template="${shop.origin}/hints?t={searchTerms}"/><Url type="text/html" template="${shop.origin}/os?t={searchTerms}&amp;n={count?}"/></OpenSearchDescription>`,
      );
    const shown = products.find(({ id }) => url.pathname === `/p/${id}`);
    if (shown) {
      const page = productPage(shown.price.toFixed(2), { title: shown.name, sku: `S${shown.id}` });
      return response.end(
        page
          .replace('"sku"', `"gtin":"${shown.gtin ?? ''}","sku"`)
          .replace('<title>', `<meta property="og:site_name" content="${siteName}"><title>`),
      );
    }

    const form = request.method === 'POST' ? new URLSearchParams(body) : url.searchParams;
    if (design.needsToken && `visit=${form.get('csrf_token')?.slice(1)}` !== request.headers.cookie)
      return send('Forbidden', 403);
    if (design.fails?.(form)) return send('Bad request', 400);
    const page = Number(form.get('page') ?? 1);
    const found = products.filter((one) => design.finds(one, form, url));
    const results =
      found.length === 0
        ? `<p>No results. Try these:</p>${grid(products.slice(0, 4))}`
        : design.list(found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE));
    return send(
      `<main><h1>Search</h1>${results}${page * PAGE_SIZE < found.length ? design.pager(url, page, form) : ''}</main>`,
    );
  });
  return { ...shop, requests, headers };
}

/** Starts a discovery, and waits for its end. */
export async function discover(api, watchlistId: string, request: object) {
  const { id } = await api.post(`/v1/watchlists/${watchlistId}/discoveries`, request);
  const discovery = await until('the discovery to end', async () => {
    const now = await api.get(`/v1/discoveries/${id}`);
    return !['queued', 'running'].includes(now.status) && now;
  });
  return { ...discovery, findings: await api.all(`/v1/discoveries/${id}/findings`) };
}

export const GTINS = {
  kettle: '9521234500018',
  filter: '9521234500025',
  S: '9521234500032',
  M: '9521234500049',
  XL: '9521234500056',
};

const euros = (price: string) => `${price.replace('.', ',')} €`;
const offer = (fields) => ({
  '@type': 'Offer',
  priceCurrency: 'EUR',
  availability: 'https://schema.org/InStock',
  ...fields,
});

/** A German shop's page. `beside` stands by the price, and `below` under the button. */
export function germanPage(
  price: string,
  { title = 'Norvik Wasserkocher', beside = '', below = '', gtin = null, offers = null } = {},
) {
  const product = {
    '@type': 'Product',
    name: title,
    gtin13: gtin ?? undefined,
    offers: offers ?? offer({ price }),
  };
  return `<!doctype html><html lang="de"><head><title>${title}</title>
<script type="application/ld+json">${JSON.stringify(product)}</script></head>
<body><main><h1>${title}</h1><p class="price">${euros(price)}</p>${beside && `<p>${beside}</p>`}
<button>In den Warenkorb</button>${below}</main></body></html>`;
}

/** It shows the first of its sizes, and has all of them in its data. */
export function jacketPage(prices: Record<string, string>, codeOf = (size) => ({ gtin13: GTINS[size] })) {
  const offers = Object.entries(prices).map(([name, price]) => offer({ name, price, ...codeOf(name) }));
  return germanPage(offers[0].price, { title: 'Fjell Regenjacke', offers });
}

export function marketplacePage(sellers: Record<string, string>) {
  const [[name, price], ...others] = Object.entries(sellers);
  const rows = others.map(([other, amount]) => `<li>Verkauf durch ${other} <b>${euros(amount)}</b></li>`);
  const below = `<section><h2>Andere Verkäufer</h2><ul>${rows.join('')}</ul></section>`;
  return germanPage(price, { beside: `Verkauf durch ${name}`, below });
}

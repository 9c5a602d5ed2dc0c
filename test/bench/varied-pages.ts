const SHOPS = 2000;
const [BRANDS, WORDS] = [5000, 60_000];
const SYLLABLES = `ter in an er on al es or en ar re co ma li ti ra ne to se la ri de ca mi so ta ro le pro
  st ch ing th be fi ga hu ve wa ki po du ly ex sh ck ba no pe zu`.split(/\s+/);
const USUAL = `black with for white set pack stainless steel wireless blue pro men's women's cotton größe café
  large kit red mini organic leather usb-c grey kids smart чёрный 日本製`.split(/\s+/);
const ENDINGS = ['com', 'com', 'com', 'com', 'de', 'co.uk', 'fr', 'nl'];

/** A number from 0 to 1 at each call, the same ones for the same seed. */
function randomOf(seed: number) {
  let state = Math.imul(seed, 0x85ebca6b);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    const mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  };
}

function wordOf(seed: number): string {
  const random = randomOf(seed);
  const syllable = () => SYLLABLES[Math.floor(random() * SYLLABLES.length)];
  return Array.from({ length: 2 + Math.floor(random() * 3) }, syllable).join('');
}

const words = [...USUAL, ...Array.from({ length: WORDS }, (_, rank) => wordOf(rank))];
export const brands = Array.from({ length: BRANDS }, (_, rank) => wordOf(WORDS + rank));
export const shops = Array.from(
  { length: SHOPS },
  (_, rank) => `${wordOf(-1 - rank)}${wordOf(-SHOPS - rank)}.${ENDINGS[rank % ENDINGS.length]}`,
);

/** A made-up product page. Words, brands and shops follow Zipf's law, and each shop has one of five styles of URL. */
export function variedPage(number: number) {
  const random = randomOf(1_000_000 + number);
  const rankAmong = (count: number) => Math.floor((count + 1) ** random()) - 1;
  const word = () => words[rankAmong(words.length)];
  const code = (length: number) =>
    random()
      .toString(36)
      .slice(2, 2 + length);

  const [shop, brand, model] = [rankAmong(SHOPS), brands[rankAmong(BRANDS)], `${code(4)}-${code(3)}`];
  const described = Array.from({ length: 2 + Math.floor(random() * 8) }, word).join(' ');
  const title = `${brand} ${model.toUpperCase()} ${described}, ${Math.ceil(random() * 900)} ml`;
  const slug = title.toLowerCase().replace(/[^a-z\d]+/g, '-');
  const article = 10_000_000 + number;
  const path = [
    `products/${slug}?variant=4${article}${Math.floor(random() * 1e5)}`,
    `${slug.slice(0, 40)}/dp/B0${article.toString(36)}${code(3)}`,
    `${word()}/${word()}/${slug}-${article}.html`,
    `p/${article}`,
    `en/product/${brand}-${model}/${article}`,
  ][shop % 5];
  return { url: `https://www.${shops[shop]}/${path}`, title, sku: random() < 0.7 ? code(9) : null };
}

import { fold } from '#base/text';
import type { Offer } from '#reading/model';
import { plainText } from '#reading/page';
import { marketplaceItemId, marketplacePrice } from '../../platforms/marketplaces.js';
import type { Scene } from '../../scene.js';
import { PRICE_NAME } from '../../visible/amounts.js';
import { BOT_WALL, LISTING, NOT_FOUND, ON_REQUEST } from '../../vocabulary/pages.js';
import { PRICE_LABEL, RANGE } from '../../vocabulary/reference.js';
import { USED } from '../../vocabulary/wear.js';
import { isStanding, type Rule, sameAmount } from '../candidate.js';
import { isHome, servesHome } from '../home-page.js';
import { shownInsteadOfNamed } from '../named-variant.js';
import { isUsed } from './conditional.js';
import { isQualified, isStartingPrice } from './plain.js';
import { CLEAR_POINTS, type Ranked } from './standing.js';

export interface PageRule extends Rule {
  status: Offer['status'];
  holds(scene: Scene, ranked: Ranked[], requestedUrl: URL | null): boolean;
}

// A challenge or an error says little; a product page that mentions a captcha says much more.
const MAX_NOTICE_CHARS = 1500;
const CHALLENGE_MARKUP =
  /cf-chl|cf_chl_opt|captcha-delivery\.com|px-captcha|_Incapsula_Resource|validateCaptcha|awswaf|sec-if-cpt|bm-verify|ddos-guard|showcaptcha|class="(?:g-recaptcha|h-captcha|cf-turnstile)/;
// In characters of visible text, tuned on the corpus.
const AFTER_TITLE_CHARS = 400;
const RIGHT_AFTER_CHARS = 150;
const MIN_TILES = 4;

function isChallenge(html: string): boolean {
  return html.length < 50_000 && CHALLENGE_MARKUP.test(html);
}

function declaresPrice({ claims }: Scene): boolean {
  return claims.some(isStanding);
}

function sells(scene: Scene, ranked: Ranked[]): boolean {
  return declaresPrice(scene) || (ranked.length > 0 && scene.button !== null);
}

function headlines({ page, title }: Scene): string[] {
  return [page.documentTitle.slice(0, 300), title?.text ?? ''].map(fold);
}

/** Kinds of page that have no price to give, whatever amounts they show. */
export const NO_OFFER: PageRule[] = [
  {
    name: 'bot-wall',
    status: 'blocked',
    reason: 'The shop served a bot check in place of the page.',
    holds: (scene, ranked) => {
      const { visible, source } = scene.page;
      if (sells(scene, ranked)) return false;
      if (headlines(scene).some((line) => BOT_WALL.within.test(line))) return true;
      if (visible.text.length > MAX_NOTICE_CHARS) return false;
      const words = fold(visible.text).replace(/protected by (?:re|h)captcha/g, '');
      return (
        BOT_WALL.within.test(words) ||
        (visible.text.length < 300 && ranked.length === 0 && isChallenge(source.whole()))
      );
    },
  },
  {
    name: 'redirected-home',
    status: 'gone',
    reason: "The product's address now leads to the shop's home page.",
    holds: (scene, _, requestedUrl) =>
      (!!requestedUrl && !isHome(requestedUrl) && isHome(scene.page.url)) ||
      (servesHome(scene) && !LISTING.within.test(fold(scene.page.visible.text))),
  },
  {
    name: 'not-found',
    status: 'gone',
    reason: 'The page says that it does not exist.',
    holds: (scene, ranked) => {
      const { page } = scene;
      if (sells(scene, ranked)) return false;
      const lines = [
        ...headlines(scene),
        page.visible.text.length <= MAX_NOTICE_CHARS && ranked.length === 0 ? fold(page.visible.text) : '',
      ];
      return (
        lines.some((line) => NOT_FOUND.within.test(line)) ||
        headlines(scene).some((line) => /^404(?:$|\s?[-–|:.])|[-–|:] ?404$/.test(line))
      );
    },
  },
  {
    name: 'price-on-request',
    finds: 'no-own-price',
    status: 'no-price',
    reason: 'The shop gives the price only on request.',
    holds: (scene, ranked) => {
      const { page, title, button, claims } = scene;
      const from = title?.end ?? 0;
      const until = Math.min(from + AFTER_TITLE_CHARS, ...ranked.map(({ fragment }) => fragment.position));
      const isPriced = ranked.some(
        ({ isDeclared, fragment }) =>
          isDeclared ||
          ((fragment.lineChars === 0 ||
            (PRICE_NAME.test(fragment.names) && !isQualified(fragment)) ||
            PRICE_LABEL.ending.test(fragment.before)) &&
            fragment.position < from + AFTER_TITLE_CHARS),
      );
      // In any language: the markup says zero, nothing can be bought, and every amount is the price of something else.
      const isUnpriced =
        !button &&
        claims.some(({ amount, isOfMainProduct }) => isOfMainProduct && Number(amount) === 0) &&
        !declaresPrice(scene) &&
        ranked.length > 0 &&
        ranked.every(({ fragment }) => isQualified(fragment));
      return (
        isUnpriced ||
        (!isPriced && ON_REQUEST.within.test(fold(plainText(page.visible.text.slice(from, until)))))
      );
    },
  },
  {
    name: 'variant-not-shown',
    finds: 'no-own-price',
    status: 'no-price',
    reason: 'The URL names a variant whose price is not on the page, which shows that of another.',
    holds: (scene, [leader]) => {
      const shown = shownInsteadOfNamed(scene);
      return shown === 'another' || (shown === 'none' && !!leader && isStartingPrice(leader.fragment));
    },
  },
  {
    name: 'only-used-offer',
    finds: 'no-own-price',
    status: 'no-price',
    reason: 'The page is that of a new product, and only a used one is on offer.',
    holds: (scene, ranked) => {
      const { page, title, claims, offers } = scene;
      if (!title || USED.within.test(fold(`${title.text} ${page.documentTitle}`))) return false;
      const standing = claims.filter(isStanding);
      if (standing.some(({ offer }) => offer.condition === 'new')) return false;
      const [leader] = ranked;
      const isShownUsed =
        !!leader && ranked.some(({ fragment }) => sameAmount(fragment, leader.fragment) && isUsed(fragment));
      const isNewGone =
        offers.some(({ condition, amount }) => condition === 'new' && !amount) &&
        standing.length > 0 &&
        standing.every(({ offer }) => offer.terms === 'used');
      return isShownUsed || isNewGone;
    },
  },
  {
    name: 'no-buy-box',
    status: 'no-price',
    reason: 'The marketplace shows no offer of its own for this item.',
    holds: (scene, ranked) =>
      marketplaceItemId(scene.page) !== null &&
      !scene.button &&
      !declaresPrice(scene) &&
      !marketplacePrice(scene) &&
      !ranked.some(({ fragment }) => PRICE_LABEL.ending.test(fragment.before)),
  },
  {
    name: 'listing',
    finds: 'listing',
    status: 'no-price',
    reason: 'The page lists several products and has no main one.',
    holds: (scene, ranked) => {
      const { fragments, page, title, button, products } = scene;
      if (
        button ||
        marketplaceItemId(page) ||
        products.some(({ offers }) => offers.some(({ amount, highAmount }) => amount && !highAmount))
      )
        return false;
      const tiles = fragments.filter(({ region }) => region === 'other-products');
      const firstTile = tiles.find(({ position }) => position > (title?.start ?? 0));
      if (tiles.length < MIN_TILES || !firstTile) return false;
      const [leader] = ranked;
      const isOwnPrice =
        leader &&
        leader.points >= CLEAR_POINTS &&
        leader.fragment.position < firstTile.position &&
        !RANGE.whole.test(leader.fragment.next);
      if (
        isOwnPrice &&
        !LISTING.within.test(fold(page.visible.text.slice(title?.start ?? 0, leader.fragment.position)))
      )
        return false;
      const lead = page.visible.text
        .slice(title?.start ?? 0, firstTile.position)
        .slice(-MAX_NOTICE_CHARS * 4);
      return (
        LISTING.within.test(fold(lead)) ||
        (tiles.length >= 2 * MIN_TILES &&
          !ranked.some(({ fragment }) => PRICE_NAME.test(fragment.names)) &&
          (ranked[0]?.fragment.position ?? 0) > (title?.end ?? 0) + RIGHT_AFTER_CHARS) ||
        ranked.every(({ fragment }) => fragment.position > firstTile.position)
      );
    },
  },
];

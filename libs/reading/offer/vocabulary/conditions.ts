import { phrases } from '#reading/page';

/** Prices that need a card, an account, a code, an app or a subscription. */
export const MEMBER = phrases({
  en: `member*, club*, loyalty, vip, with prime, prime price, nectar price, with card, card price, cardholder*, with code, use code, with coupon, after coupon,
    coupon*, promo code, with voucher, after rebate, after cashback, subscribe*, subscription*, autoship, auto ship, auto delivery, repeat delivery, app price, in app,
    in the app, student*, trade price, wholesale, first order, new customer*, with trade in, with … card, card holder*,
    reward* price, plus price, insider*, when you sign in, signed in, logged in, perks`,
  de: `mitglied*, kundenkarte, vorteilskarte, mit karte, mit code, mit gutschein*, gutscheincode, rabattcode, mit app, app preis, abo, sparabo, spar abo, neukunde*,
    mit … karte, mit … card, mit … app, pluspreis, treuepreis, stammkund*`,
  fr: `adherent*, membre*, fidelite, avec la carte, prix carte, avec le code, code promo, abonne*, apres remboursement,
    avec … carte, porteur* de … carte`,
  es: `socio*, miembro*, con tarjeta, precio tarjeta, con cupon, con el codigo, con codigo, suscri*, mayorista,
    con … tarjeta, afiliado*`,
  it: `soci, con carta, con la carta, fedelta, con codice, con il codice, abbona*, iscritti, titolari, tesserat*,
    con … card`,
  pt: `assinante*, assinatura, com cupom, com cupao, cartao cliente, atacado, com … cartao, com cartao`,
  nl: `leden*, klantenkaart, bonuskaart, met code, kortingscode, met … kaart, met … pas`,
  nordic: `medlem*, klubb*, kundklubb*, kundeklubb*, med kod*, rabattkod*, jasen*, kanta asiak*, etukortilla, pluspris,
    bonuskund*, plussa*`,
  central: `klub*, z kodem, z karta, z aplikacja, w aplikacji, s kodem, s kodom, s kartou, s kuponem, pro cleny, vernostni*, torzsvasarlo*, kuponnal, kuponkod*,
    cu codul, cu cardul, membri*, kliendi*, lojalumo, su kortele, z … karta, s … kartou, s aplikaci, kartyaval, klubtag*,
    s karticom, s kartico, ar … karti`,
  ru: `по карте, с картой, клубн*, промокод*, по подписке, оптов*, опт, з карткою, за карткою, картой, карткою, кошельком,
    для участников, для учасників`,
  other: `μελη, μελων, με κουπονι, uye*, kupon*, premium ile, thanh vien, anggota, สมาชิก, اعضاء, كوبون, מועדון, לחברי,
    kart* ile, kartla, kartina ozel, אילת`,
  cjk: `会員, 会员, 會員, 券后, 券後, クーポン, 定期, 회원, 멤버십, 쿠폰, 카드할인, 최대혜택가, 카드혜택가, 카드 할인가, 卡友, メンバー`,
});

/** Says that a price is for everybody, in words that mention members. */
export const NON_MEMBER = phrases({
  any: `non member*, not a member, without … card, one time, nicht mitglied*, ohne … karte, einmal*, non adherent*, sans carte, no socio*, sin tarjeta, non soci,
    niet leden, icke medlem*, ikke medlem*, bez kart*, bez klub*, без карты, 非会員, 非会员, 非會員, 비회원, guest*, zonder … kaart,
    sans … carte, sin … tarjeta, senza … carta, bez … kart*, без … карты, без … картки`,
});

export const MULTIBUY = phrases({
  en: '# for, any #, buy #, # or more, #+, # + units, bulk, case of #, each when you buy, when you buy #, total price for, bundle price, price for all, price for both',
  de: '# fur, ab # stuck, ab # stk, ab # st, ab #, staffelpreis*',
  romance:
    'les #, # pour, par #, des # pieces, a partir de # unid*, a partir de # pieces, # por, llevando #, leve #, da # pezzi, # unidades o mas',
  north: '# voor, vanaf # stuks, bij # stuks, # st for, # stk for, vid kop av #',
  central:
    '# za, od # szt*, od # ks, przy zakupie #, pri koupi #, # db-tol, от # шт, від # шт, # adet ve uzeri',
  cjk: '#個以上, #点以上, #件以上, 任選#, 任选#, #개 이상, まとめ買い',
});

export const USED = phrases({
  en: `used, pre owned, preowned, second hand, refurbished, renewed, open box, b stock, ex display, other sellers, other offers, more buying choices,
    like new, pre loved, reconditioned, remanufactured`,
  de: `gebraucht*, b ware, generaluberholt*, ruckläufer, andere angebote, andere verkaufer, wie neu, neuwertig,
    aussteller`,
  romance: `occasion*, d'occasion, reconditionne*, autres vendeurs, usad*, segunda mano, reacondicionad*, otros vendedores, usat*, ricondizionat*, recondicionad*, seminov*, resigilat*,
    seconde main, comme neuf, como nuevo, come nuovo`,
  north: `tweedehands, tweedekans, retourdeal, begagna*, fyndvara, brugt*, brukt*, kaytet*, zo goed als nieuw, demovare`,
  central: `uzywan*, powystawow*, pouzit*, rozbalen*, zanovni, hasznalt, б/у, уценен*, уцінен*, ikinci el, yenilenmis,
    odnowion*, repasovan*, felujitott, μεταχειρισμεν*, hang cu, bekas, มือสอง, مستعمل, יד שניה, outlet od`,
  cjk: '中古, 二手, 福利品, 중고, 리퍼',
});

export const ADVERT = phrases({
  any: `sponsored, advertisement, advert, ad, promoted, anzeige, gesponsert, werbung, sponsorise*, publicite, patrocinad*, publicidad*, anuncio, sponsorizzat*,
    gesponsord, advertentie, annons, annonse, reklam*, sponsorowan*, реклама, 広告, スポンサー, 广告, 廣告, 광고, اعلان, ממומן`,
});

export const CART_TOTAL = phrases({
  any: `subtotal, sub total, cart, basket, bag, cart total, your cart, warenkorb, zwischensumme, panier, sous total, carrito, cesta, carrello, subtotale, carrinho,
    winkelwagen, winkelmand*, subtotaal, varukorg, kurv, handlekurv, ostoskori, koszyk, kosik, kosar, корзина, кошик, καλαθι, sepetim, 小計, 小计, 购物车, 購物車, 장바구니`,
});

/** Headings over other products. */
export const RELATED = phrases({
  en: `related, similar, you may also, you might, may also like, also bought, also viewed, also like, customers also, customers who, others also, people also, recommended for, recommendations,
    recommended products, we recommend, recently viewed, bought together, goes well, goes with, pairs well, pair it with, pair with, complete the, shop the look, more from, more like, alternative*,
    instead, accessories, add ons, best sellers, bestsellers, trending, popular, new arrivals, featured products, other products, compare with, sponsored, top picks, consider these,
    try these, try one of, replacement model, successor`,
  de: `ahnliche*, kunden kauften, kauften auch, auch gefallen, auch interessieren, zubehor, dazu passt, passt dazu, passende*, zuletzt angesehen, empfehlung*, zusammen gekauft, weitere produkte, weitere artikel,
    nachfolge*`,
  fr: `similaire*, aimerez, aimer aussi, egalement, associes, accessoires, recemment, completez, meme categorie, recommand*, achetes ensemble, vous plaire,
    a la place`,
  es: `relacionad*, similares, tambien, interesar, accesorios, recomendad*, recientemente, comprados juntos, alternativa*`,
  it: 'correlati, simili, potrebbe*, anche, accessori, consigliati, di recente, acquistati insieme',
  pt: 'semelhantes, tambem, acessorios, compre junto, quem viu, quem comprou',
  nl: `gerelateerd*, vergelijkba*, anderen bekeken, ook leuk, ook interessant, vaak samen, recent bekeken, aanbevolen, alternatieven,
    opvolger`,
  nordic: `liknande, relaterade, andra kopte, tillbehor, lignende, relaterede, relaterte, andre kjøpte, andre købte, tilbehør, samankaltais*, saatat, tutustu myos,
    alternativ*`,
  central: `podobn*, polecan*, kupili rowniez, akcesoria, ostatnio ogladane, souvisejici, suvisiace, doporucujeme, prislusenstvi, hasonlo, kapcsolodo, ajanljuk, similare,
    recomandate, accesorii, slicni, povezani, panasios, lidzig*, sarnased, zamiennik*, alternatyw*`,
  ru: 'похожие, покупают, рекомендуем*, аксессуары, сопутствующие, вы смотрели, аналоги, схожі, купують, подобни, свързани',
  other: `σχετικα, παρομοια, benzer, ilgili urun*, onerilen*, birlikte, tuong tu, lien quan, serupa, terkait, rekomendasi, ที่เกี่ยวข้อง, ที่คล้าย, แนะนำ, مشابه, ذات صلة, قد يعجبك, مرتبط,
    דומים, קשורים, אולי`,
  cjk: `関連, おすすめ, オススメ, 類似, こんな商品, 一緒に, 最近チェック, ランキング, 相关, 相關, 推荐, 推薦, 猜你, 也买, 也買, 相似, 熱銷, 热销, 加購, 관련, 추천, 함께, 비슷한, 최근 본,
    代替, 後継, 替代, 대체`,
});

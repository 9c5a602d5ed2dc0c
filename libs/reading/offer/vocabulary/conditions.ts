import { phrases } from '#reading/page';

/** Prices that need a card, an account, a code, an app or a subscription. */
export const MEMBER = phrases({
  en: `member*, club*, loyalty, vip, with prime, prime price, nectar price, with card, card price, cardholder*, with code, use code, with coupon, after coupon,
    coupon*, promo code, with voucher, subscribe*, subscription*, autoship, auto ship, auto delivery, repeat delivery, app price, in app,
    in the app, student*, trade price, trade account*, trade customer*, business price, business account*, pro price, contractor*, dealer price, reseller*, wholesale, first order, new customer*, with … card, card holder*,
    reward* price, plus price, insider*, when you sign in, signed in, logged in, perks`,
  de: `mitglied*, kundenkarte, vorteilskarte, mit karte, mit code, mit gutschein*, gutscheincode, rabattcode, mit app, app preis, abo, sparabo, spar abo, neukunde*,
    mit … karte, mit … card, mit … app, pluspreis, treuepreis, stammkund*, handlerpreis, handler, gewerbekund*, geschaftskund*, firmenkund*, abonn*`,
  fr: `adherent*, membre*, fidelite, avec la carte, prix carte, avec le code, code promo, abonne*, prix pro, tarif pro, compte pro, professionnel*,
    avec … carte, porteur* de … carte`,
  es: `socio*, miembro*, con tarjeta, precio tarjeta, con cupon, con el codigo, con codigo, suscri*, mayorista,
    con … tarjeta, afiliado*, profesional*`,
  it: `soci, con carta, con la carta, fedelta, con codice, con il codice, abbona*, iscritti, titolari, tesserat*,
    con … card, rivenditor*, professionist*`,
  pt: `assinante*, assinatura, com cupom, com cupao, cartao cliente, atacado, com … cartao, com cartao`,
  nl: `leden*, klantenkaart, bonuskaart, met code, kortingscode, met … kaart, met … pas, zakelijk*`,
  nordic: `medlem*, klubb*, kundklubb*, kundeklubb*, med kod*, rabattkod*, jasen*, kanta asiak*, etukortilla, pluspris,
    bonuskund*, plussa*, prenumer*, foretagskund*, erhverv*, kestotilau*`,
  central: `klub*, z kodem, z karta, z aplikacja, w aplikacji, s kodem, s kodom, s kartou, s kuponem, pro cleny, vernostni*, torzsvasarlo*, kuponnal, kuponkod*,
    cu codul, cu cardul, membri*, kliendi*, lojalumo, su kortele, z … karta, s … kartou, s aplikaci, kartyaval, klubtag*,
    s karticom, s kartico, ar … karti, subskrypcj*, predplatn*, dla firm, hurtow*, velkoobchod*`,
  ru: `по карте, с картой, клубн*, промокод*, по подписке, оптов*, опт, з карткою, за карткою, картой, карткою, кошельком,
    для участников, для учасників`,
  other: `μελη, μελων, με κουπονι, uye*, kupon*, premium ile, thanh vien, anggota, สมาชิก, اعضاء, كوبون, מועדון, לחברי,
    kart* ile, kartla, kartina ozel, abonelik*, bayi, אילת`,
  cjk: `会員, 会员, 會員, 券后, 券後, クーポン, 定期, 회원, 멤버십, 쿠폰, 카드할인, 최대혜택가, 카드혜택가, 카드 할인가, 卡友, メンバー, 구독, 정기배송, 订阅, 訂閱, 法人`,
});

/** Says that a price is for everybody, in words that mention members. */
export const NON_MEMBER = phrases({
  any: `non member*, not a member, without … card, one time, nicht mitglied*, ohne … karte, einmal*, non adherent*, sans carte, no socio*, nao socio*, nao assinante*, no miembro*, non membre*, non abonne*, geen lid, ej medlem*, sin tarjeta, non soci,
    niet leden, icke medlem*, ikke medlem*, bez kart*, bez klub*, без карты, 非会員, 非会员, 非會員, 비회원, guest*, zonder … kaart,
    without … trade in, without … rebate, no trade in, before rebate, without … subscription, without … contract, without … membership, buy once, single purchase,
    ohne … abo, ohne … vertrag, ohne … inzahlung*, ohne … eintausch, ohne … altgerat*, achat unique, achat ponctuel, sans … abonnement, sans … reprise, sans … forfait, compra unica, compra puntual, sin … suscripcion,
    acquisto singolo, acquisto una tantum, senza … permuta, eenmalig*, zonder … inruil, zonder … abonnement, engang*, jednorazov*, jednorazow*, kertaosto, tek seferlik, разов*, 通常購入, 1回のみ, 単品, 일회, 1회 구매, 单次, 單次,
    sans … carte, sin … tarjeta, senza … carta, bez … kart*, без … карты, без … картки`,
});

export const WITHOUT = phrases({
  any: 'without, ohne, sans, sin, senza, sem, zonder, utan, uden, uten, ilman, bez, fara, nelkul, без, χωρις, なし, 없이, 不含',
});

export const RECURRING = phrases({
  any: `every # week*, every # month*, every # day*, every month, every week, monthly, recurring, auto renew*, auto replenish*, alle # wochen, alle # monate, monatlich*, regelmassig*,
    toutes les # semaines, tous les # mois, chaque mois, cada # semanas, cada # meses, cada mes, ogni # settimane, ogni # mesi, ogni mese, elke # weken, elke maand, co # tygod*, co miesiac, каждые #`,
});

/** Prices that need something given back, claimed afterwards or signed. */
export const REBATE = phrases({
  en: 'after … trade in, with … trade in, when you trade, trade in required, after … rebate*, with … rebate, after … cashback, after … cash back, with … contract, with … activation, after … tax credit, after … incentive*',
  de: 'nach … inzahlung*, mit … inzahlung*, bei … inzahlung*, mit … eintausch*, nach … eintausch*, bei … eintausch*, bei abgabe, bei ruckgabe, nach … cashback, inkl. cashback, abzugl*, nach abzug, nach … pramie, mit … vertrag',
  romance: `apres … reprise, avec … reprise, apres … remboursement, apres odr, reprise deduite, odr deduite, bonus … deduit, avec … forfait, con … permanencia, con … tarifa, al entregar, entregando, con … plan renove, tras … reembolso,
    despues … reembolso, con … permuta, dopo … permuta, dopo … rimborso, con … rottamazione, na troca, com … troca, com … retoma, apos … reembolso`,
  other: `na … inruil, met … inruil, bij … inruil, na … cashback, efter … inbyte, med … inbyte, vid inbyte, med … innbytte, efter … cashback, po … zwrocie, po … odkupie, po … vykupu, s vykupem, po … cashback*,
    takas ile, takasla, с учетом … трейд ин, по трейд ин, при сдаче, 下取り, キャッシュバック後, 보상판매, 以旧换新, 舊換新`,
});

export const OTHER_SELLERS = phrases({
  any: `other sellers, more sellers, other offers, more offers, more buying choices, also sold by, also available from, andere verkaufer, weitere verkaufer, andere anbieter, weitere anbieter, andere angebote, weitere handler,
    autres vendeurs, autres offres, otros vendedores, otras ofertas, altri venditori, altre offerte, outros vendedores, outras ofertas, andere verkopers, andere aanbieders, andra saljare, inni sprzedawcy, innych sprzedawcow, inne oferty,
    dalsi prodejci, alte oferte, diger satici*, другие продавцы, других продавцов, 他の出品, 他のショップ, 다른 판매자, 其他卖家, 其他賣家`,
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

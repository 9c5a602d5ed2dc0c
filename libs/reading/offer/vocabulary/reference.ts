import { phrases } from '#reading/page';

/** Labels of a price that is never the one to pay. */
export const REFERENCE = phrases({
  en: `was, rrp, msrp, m.s.r.p, mrsp, srp, r.r.p, recommended retail*, recommended price, suggested retail*,
    suggested price, compare at, compared at, comp. value, comparable value, previous price, previously, old price, originally,
    former price, typical price, lowest price … days, 30 day … price, retail value, valued at, worth, elsewhere, before,
    before discount, last price, old:`,
  de: `uvp, uvp des herstellers, unverb* preisempfehlung, statt, vorher, bisher, fruher, ehemals, zuvor, alter preis,
    streichpreis, niedrigster … preis, 30 tage … bestpreis, ursprunglich*, war`,
  fr: `au lieu de, prix conseille, prix public conseille, ancien prix, prix de reference, prix barre, avant, pvc,
    prix le plus bas, prix de comparaison, etait, valeur`,
  es: 'antes, precio anterior, precio recomendado, pvpr, pvp recomendado, precio mas bajo, era',
  it: `anziche, invece di, prezzo consigliato, prezzo precedente, prezzo piu basso, prima era, prima:`,
  pt: 'preco anterior, preco recomendado, preco mais baixo',
  nl: 'adviesprijs, adviesverkoopprijs, oude prijs, vorige prijs, meestal, laagste prijs',
  nordic: `tidigare pris, rek. pris, rek pris, lagsta pris*, førpris, før, vejl. pris, veil. pris, vejledende pris,
    laveste pris, ennen, ovh, alin hinta, aiempi hinta, tidigare`,
  pl: `najnizsza cena, cena sugerowana, poprzednia cena, stara cena, cena przed obnizka, było, wczesniej, cena poczatkowa`,
  cs: `puvodni cena, puvodne, doporucena cena, nejnizsi cena, povodna cena, odporucana cena, najnizsia cena, pred slevou,
    drive`,
  hu: 'eredeti ar, korabbi ar, ajanlott ar, legalacsonyabb ar',
  ro: `prp, pret vechi, pret recomandat, cel mai mic pret, pret anterior, pret initial`,
  balkan: 'najniza cijena, najnizja cena, stara cijena, prethodna cena',
  baltic: 'sena kaina, veca cena, vana hind',
  ru: `старая цена, стара ціна, стара цена, было, ррц, цена без скидки, пцд, цена до скидки, ціна без знижки`,
  el: `προτεινομενη τιμη, προτεινομενη λιανικη*, αρχικη τιμη, π.λ.τ, χαμηλοτερη τιμη, πριν, τιμη καταλογου`,
  tr: `eski fiyat*, piyasa fiyat*, tavsiye edilen*, en dusuk fiyat*, onceki fiyat*`,
  ja: '希望小売価格, 参考価格, 過去価格, メーカー価格',
  zh: `市场价, 市場價, 建議售價, 建议零售价, 吊牌价, 划线价, 市價, 參考價, 参考价, 門市價, 专柜价, 市售價, 建議價`,
  ko: '소비자가, 소비자가격, 시중가',
  asia: `gia cu, gia thi truong, harga sebelumnya, harga awal, จากราคา, gia hang, harga coret, ราคาเดิม`,
  rtl: `بدلا من, السعر السابق, قبل الخصم, كان, במקום, מחיר קודם, قبل, قیمت قبلی, מחיר מחירון, מחיר לפני הנחה`,
});

export const REFERENCE_AFTER = phrases({
  any: 'rrp, msrp, uvp, value, helyett, yerine, adviesprijs, najnizsza cena, lowest price … days',
});

/** Labels of the undiscounted price, which is the one to pay unless a lower one stands beside it. */
export const REGULAR = phrases({
  en: 'regular*, reg, regular price, list, list price, original price, normal*, normal price, retail*, retail price, mrp, m.r.p, full price, usually',
  de: 'normalpreis, regularer preis, normaler preis, listenpreis, originalpreis',
  fr: 'prix normal, prix habituel, prix regulier, prix initial, prix public, prix catalogue',
  es: 'precio normal, precio habitual, precio regular, precio original, precio de lista, precio lista, pvp',
  it: 'prezzo di listino, listino, prezzo normale, prezzo originale, prezzo pieno',
  pt: 'de, preco normal, preco original',
  nl: 'van, normale prijs, normaal',
  nordic: 'ord. pris, ord pris, ordinarie pris, ord, normalpris, ordinær pris, normaalihinta, norm',
  central:
    'cena regularna, cena katalogowa, bezna cena, listaar, pret intreg, redna cena, redovna cijena, tavahind, iprasta kaina',
  ru: 'обычная цена, звичайна ціна, редовна цена',
  tr: 'liste fiyati',
  cjk: '通常価格, 定価, 原价, 原價, 定價, 定价, 정가, 정상가, 판매가',
  asia: 'gia goc, gia niem yet, harga normal, ราคาปกติ',
  rtl: 'السعر الاصلي, السعر العادي, מחיר רגיל',
});

/** Labels of the price to pay. */
export const PRICE_LABEL = phrases({
  en: `price, now, only, sale, our price, new, buy it now, you pay, total, today`,
  de: `preis, jetzt, nur, angebotspreis, sonderpreis, verkaufspreis, gesamt, gesamtpreis, endpreis`,
  romance: `prix, maintenant, precio, ahora, oferta, prezzo, ora, preco, por, por apenas, pret, prix actuel, hoy,
    al contado`,
  north: 'prijs, nu, voor, pris, na, hinta, nyt, hind, kaina',
  central: 'cena, cijena, teraz, ar, ara, cena s dph, cena brutto, brutto, brutto ar',
  other: `цена, ціна, стоимость, τιμη, fiyat*, gia, gia ban, harga, ราคา, السعر, سعر, قیمت, מחיר, कीमत, मूल्य, الان`,
  cjk: '価格, 価格(税込), 税込, 特価, 价格, 價格, 售价, 售價, 特价, 特價, 现价, 優惠價, 網路價, 促销价, 促銷價, 판매가, 판매가격, 할인가, 가격',
});

/** Labels of a price from which a discount for everybody has been taken. */
export const SALE_LABEL = phrases({
  en: 'after discount, with discount, discounted price, sale price, special price, offer price, deal price',
  de: 'nach rabatt, mit rabatt, angebotspreis, sonderpreis, aktionspreis',
  romance: `prix promo*, prix solde, prix reduit, apres remise, apres reduction, precio de oferta, precio oferta, precio rebajado, con descuento,
    prezzo scontato, prezzo speciale, preco promocional, com desconto, pret redus, pret special`,
  north:
    'actieprijs, na korting, met korting, kampanjpris, reapris, tilbudspris, kampanjepris, tarjoushinta, alehinta',
  central:
    'cena promocyjna, po rabacie, akcni cena, akciova cena, po sleve, po zlave, akcios ar, akcijska cijena, akcijska cena, soodushind',
  ru: 'со скидкой, акционная цена, зі знижкою, акційна ціна, промо цена',
  other: `τιμη προσφορας, indirimli fiyat*, gia khuyen mai, harga diskon, harga promo, ราคาพิเศษ, بعد الخصم, سعر العرض, با تخفیف, מחיר מבצע,
    אחרי הנחה`,
  cjk: 'セール価格, 特別価格, 割引後, 促销价, 促銷價, 折扣價, 折后价, 할인판매가, 할인가',
});

/** Words that advertise a price and set no condition on it. */
export const PROMOTION = phrases({
  any: `deal*, offer, special, clearance, promo*, angebot*, aktion*, offre, solde*, oferta*, offerta, aanbieding, actie, tilbud, kampanj*, rea, tarjous,
    akce, akci*, okazja, акци*, акці*, προσφορα, firsat*, セール, 特価, 限时, 限時, 특가`,
});

export const SAVING = phrases({
  en: 'save, saves, you save, saved, saving*, save up to, discount, discount of, cashback, cash back, rebate, earn, reduced by, price drop',
  de: 'spare*, sparst, ersparnis, rabatt, gespart, preisvorteil, nachlass',
  fr: 'economis*, economie*, economie de, remise, remise de, reduction, reduction de',
  es: 'ahorr*, ahorro de, descuento de, dto',
  it: 'risparmi*, sconto, sconto di',
  pt: 'economiz*, economia, economia de, poup*, desconto de',
  nl: 'bespaar*, besparing, korting, voordeel',
  nordic: 'spar, spara, sparar, sparer, besparelse, rabat, saasta*, saasto, alennus',
  central: `oszczedz*, taniej o, znizka, usetri*, uspora, sleva, zlava, megtakarit*, kedvezmeny, economisesti,
    reducere, diferenta, prihran*, usteda, sutaup*, ietaup*`,
  ru: 'экономия, экономите, скидка, выгода, кешбэк, кэшбэк, економія, знижка, кешбек, спестява*, отстъпка',
  other:
    'κερδος, κερδιζ*, οφελος, εκπτωση, kazanc*, tasarruf, tiet kiem, giam, hemat, diskon, ประหยัด, ลด, وفر, توفير, خصم, חיסכון, חסכת, बचत',
  cjk: '割引, 割引額, 値引, 値引き, 节省, 節省, 省, 立减, 减, 減, 現折, 折, 直降, 積點, #點=, 积分, 回饋, 折抵, 적립금, 적립, 할인금액, ポイント',
});

export const SAVING_AFTER = phrases({
  en: 'off, saving*, discount, cashback, cash back, back, rebate, credit, in rewards, reward*, gift card, voucher',
  europe: `rabatt, gespart, sparen, gunstiger, gutschein, de reduction, de remise, d'economie*, offert*, rembourse*,
    de descuento, de ahorro, dto, di sconto, de desconto, de cashback, korting, voordeel, rabat, billigare, taniej,
    znizki, sleva, kedvezmeny, reducere, скидка, знижки, indirim, kazanc*`,
  asia: '引き, 引, オフ, お得, 相当, 還元, クーポン, 优惠券, 折價券, 할인, 적립, 쿠폰, خصم, הנחה',
});

/** What stands between the ends of a range. */
export const RANGE = phrases({ any: '-, –, —, ~, 〜, to, bis, a, tot, till, til, do, до' });

/** Words before the lowest of several amounts. */
export const FROM = phrases({
  any: `from, starting at, starting from, starts at, as low as, ab, a partir de, des, desde, da, a partire da, vanaf, fran, fra, alk, alkaen,
    od, de la, nuo, no, alates, от, від, απο, tu, mulai`,
});

export const APPROXIMATE = phrases({
  any: 'approx*, circa, ca, environ, aprox*, ongeveer, ungefahr, etwa, około, cca, примерно, ≈, 約, 约',
});

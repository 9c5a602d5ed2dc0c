import { phrases } from '#reading/page';

export const SHIPPING = phrases({
  en: 'shipping, delivery, postage, p&p, freight, courier, handling, ships for, cost to ship, import charges, import fees, click & collect',
  de: `versand*, lieferung, lieferkosten, liefergebuhr, heimlieferung, porto, spedition*, standardversand, expressversand, zustellung,
    anlieferung, fracht*`,
  fr: "livraison*, frais de port, port, expedition, frais d'envoi",
  es: 'envio*, entrega, despacho, portes',
  it: `spedizion*, consegna, trasporto`,
  pt: 'frete',
  nl: 'verzend*, bezorg*, levering',
  nordic: 'frakt*, fragt*, leverans*, hemleverans, toimitus*, postikulut',
  central: `dostaw*, wysyłk*, przesyłk*, kurier*, paczkomat*, doprav*, doruceni, dorucenie, postovne, szallitas*,
    kiszallitas*, livrare*, transport*, dostav*, postnin*, pristatym*, piegad*, tarne*, kohaletoimet*`,
  ru: 'доставк*, самовывоз, курьер*',
  other: `μεταφορικ*, αποστολ*, kargo*, teslimat*, van chuyen, giao hang, phi ship, ongkir, ongkos kirim, pengiriman,
    ค่าส่ง, จัดส่ง, ส่งฟรี, شحن, توصيل, ارسال, משלוח, डिलीवरी`,
  cjk: '送料, 宅配, 取貨, 配送料, 运费, 運費, 快递, 包邮, 免運, 배송비, 배송료, 무료배송, 택배',
});

export const FREE = phrases({
  any: `free, gratis, gratuit*, offert*, kostenlos*, kostenfrei*, versandkostenfrei*, portofrei, frei, darmow*, zdarma, zadarmo, ingyenes,
    fri, fraktfri*, ilmainen, besplatn*, brezplacn*, nemokam*, tasuta, ucretsiz, bedava, бесплатн*, безкоштовн*,
    безплатн*, δωρεαν, mien phi, 無料, 免, 包邮, 무료, ฟรี, مجان, חינם`,
});

/** Words that make shipping part of a price's terms rather than the thing priced. */
export const INCLUDED = phrases({ any: 'incl*, inc, inkl*, plus, excl*, exkl*, zzgl, calculated, 込, 別' });

/** Words right before an order value to reach, or a bound of a price filter. */
export const THRESHOLD = phrases({
  en: 'over, above, for every, orders, spend, spend over, orders of, order of, orders from, purchases of, minimum order*, min. order, minimum spend, under, below, up to, more than, less than, at least',
  de: 'uber, bestellwert*, bestellwert von, einkaufswert*, einkaufswert von, mindestbestellwert, warenwert, bis, bis zu, unter',
  romance: `des, superieur* a, plus de, moins de, jusqu'a, superior* a, mayores a, mayores de, mas de, hasta, oltre, oltre i, sopra i,
    superiori a, fino a, acima de, peste`,
  north: 'boven, boven de, tot, yli',
  central: 'powyzej, nad, iznad, virs, свыше, более, понад, над, до, ανω των',
  other: 'don tu, tren, min. belanja, ครบ, فوق, اكثر من, מעל, 满, 滿',
});

export const THRESHOLD_AFTER = phrases({
  any: `or more, and over, and up, and above, minimum, away from, to qualify, bestellwert, einkaufswert, d'achat*, de compra*,
    di spesa, felett, ve uzeri, uzeri, 以上, 未満, 以下, 이상, 미만, ขึ้นไป, 免運, 包邮, + ships free, more to, more for,
    ylittav*`,
});

/** Things sold or charged beside the product. */
export const EXTRA = phrases({
  en: `gift wrap*, giftwrap*, gift box, warranty, protection plan, protection, insurance, care plan, installation, assembly,
    engraving, personalisation, personalization, deposit, fee, fees, surcharge, levy, recycling, trade in, membership, join for, sample, donation, wallet, balance,
    down payment, on exchange`,
  de: `geschenkverpackung, garantie*, versicherung, montage*, aufbau*, pfand, gebuhr*, aufpreis, zuschlag, entsorgung*,
    anzahlung`,
  fr: 'eco part*, ecopart*, ecotaxe, eco contribution, dont, assurance, emballage cadeau, consigne, reprise, supplement',
  iberian:
    'garantia*, seguro, instalacion, instalacao, montaje, montagem, garanzia, assicurazione, installazione, contributo, ecotasa',
  north:
    'statiegeld, verzekering, cadeauverpakking, recupel, thuiskopieheffing, pant, pantti, forsakring, forsikring, montering',
  central:
    'gwarancj*, ubezpieczeni*, montaz*, kaucja, zaruk*, pojisteni, recyklacni*, poplatek, garancia*, taxa verde, timbru verde',
  other: `гаранти*, гаранті*, установка, сборка, страховка, kurulum, sigorta, 手数料, 保証, ラッピング, 保固, 延保, 설치비, thu cu,
    tri gia, takas, трейд ин`,
});

export const INSTALMENT = phrases({
  en: `instalment*, installment*, payments of, payments from, payment of, pay in #, monthly, per month, financing, finance from, finance,
    as low as … month, emi, klarna, afterpay, affirm, clearpay, sezzle, zip pay, laybuy, lease, rent, interest free`,
  de: 'raten, rate, monatsrate*, monatlich*, mtl, ratenzahlung, ratenkauf, finanzier*',
  fr: 'mensualite*, # fois, fois de, versements de, paiements de, paiement en, payez en, payer en, alma, oney',
  es: 'cuota*, plazos, meses de, meses sin intereses, msi, pagos de, financia*',
  it: 'rate da, rate di, rata, scalapay, finanziament*',
  pt: 'parcela*, prestac*, vezes de',
  north: 'termijn*, per maand, gespreid, delbetal*, avbetal*, afbetal*, osamaksu*, kuukausiera',
  central:
    'raty, rat, splatk*, splatek, mesicne, mesacne, reszlet*, havi, lunar*, obrok*, jarelmaks*, kuumakse, lizing*',
  ru: 'рассрочк*, кредит*, частями, частинами, платеж*, платіж, розстрочк*, вноск*',
  other: 'δοσει*, taksit*, aylik, tra gop, cicilan, ผ่อน, قسط, اقساط, دفعات, תשלומים',
  cjk: '分割, 月々, 月額, 分期, 每期, 月供, 月付, 할부, 무이자',
});

export const INSTALMENT_LEAD = phrases({
  any: '# x, # ×, # x de, # x di, # x sem juros de, # x sans frais de, # x sans frais, 월, #期, #回',
});

export const PERIOD = phrases({
  en: 'month, mo, mth, m, week, wk, year, yr, fortnight, day',
  europe: `monat, mon, mois, mes, mese, maand, mnd, man, manad, maned, md, mdr, kk, mies*, mc, m-c, mesic, ho, honap, luna,
    мес*, міс*, μηνα, ay, men, jahr, an, ano, anno, jaar, semaine, woche`,
  asia: 'thang, bulan, bln, เดือน, 月, 期, 월, شهر, חודש, माह',
});

export const PERIOD_AFTER = phrases({
  any: `monthly, weekly, p/m, pm, p.m, mtl, monatlich, mensuel*, mensual*, mensais, mensili, miesiecznie, mesicne, mesacne, havonta,
    lunar, شهري, לחודש, sem juros, sin interes*, x #, × #, ×#, for # months, in # payments, every # weeks, every month,
    upfront, down payment`,
});

export const PER = phrases({
  any: '/, per, a, an, pro, je, im, par, le, la, les, por, al, el, o, pr, i, za, pe, на, за, в, το, ανα, ל, لكل, ต่อ',
});

export const MEASURE = phrases({
  latin: `kg, kilo*, g, gr, gram*, l, lt, ltr, liter, litre, litr*, ml, cl, oz, fl oz, fl. oz, ounce, lb, lbs, pound, m, m2, m3, qm, meter, metre, metr*,
    lfm, sq ft, sq. ft, sqft, sqm, ft, foot, count, ct, wash, load, sheet*, serving, capsule, tablet, wl, waschladung, lavage, dose, lavado,
    kilogram*, litro, chilo, quilo`,
  other: `кг, г, л, мл, м, м2, κιλο, λιτρο, 公斤, 千克, 克, 斤, ק"ג, كغ, كجم, литр*, килограмм*, กก`,
});

export const PIECE = phrases({
  any: 'each, ea, piece*, pc, pcs, item, unit*, unidad*, ud, un, stuck, stk, st, stuk*, szt, ks, db, buc, pz, pezzo, kpl, шт, adet, 個, 本, 枚, 件, 개',
});

export const UNIT_PRICE = phrases({
  any: `unit price, grundpreis, prix au kilo, prix au kg, prix au litre, precio por kilo, precio por litro, prezzo al kg, prezzo al litro,
    kiloprijs, literprijs, jamforpris, jmf pris, jfr pris, jmf, kilopris, literpris, enhetspris, kilohinta, vertailuhinta, cena jednostkowa, merna cena,
    jednotkova cena, egysegar, あたり, 当たり, g당, ml당, 개당, 每#克, 每公斤, kg pris, ltr. pris, l pris, sammenligningspris, basispreis,
    prijs per kilo, el kilo, el litro, pret unitar, cijena za j.m, 단위가격, birim fiyat*`,
});

export const NET_OF_TAX = phrases({
  en: 'ex vat, ex. vat, exc vat, exc. vat, excl vat, excl. vat, excluding vat, without vat, + vat, plus vat, ex gst, ex. gst, excl gst, excl. gst, + gst, ex tax, excl tax, excl. tax, excluding tax, before tax, net, net price',
  de: 'netto*, zzgl. mwst, zzgl mwst, zzgl. ust, zzgl. # % mwst, zzgl. gesetzl*, exkl. mwst, exkl mwst, exkl. # % mwst, excl. mwst, ohne mwst, exkl. ust',
  romance: `ht, h.t, hors taxe*, htva, hors tva, sin iva, + iva, mas iva, iva no incluido, iva esclusa, iva escl, senza iva, sem iva, s/ iva,
    sin impuestos*, fara tva, + tva, imponibile, neto, iva non inclusa`,
  north: `excl. btw, excl btw, ex btw, ex. btw, exclusief btw, exkl. moms, exkl moms, ex. moms, ex moms, ekskl. moms, uden moms, utan moms, eks. mva, eks mva, ekskl. mva, alv 0*, alv. 0, veroton,
    zonder btw, eksklusive moms`,
  central:
    'bez dph, bez vat, bez pdv*, brez ddv, + afa, afa nelkul, be pvm, bez pvn, km-ta, без ндс, без пдв, без ддс, χωρις φπα, + kdv, kdv haric',
  asia: '税抜, 税別, 本体価格, +税, 未税, 未稅, 不含税, 부가세 별도, vat 별도, chua vat, غير شامل, לפני מע"מ',
});

export const WITH_TAX = phrases({
  any: `inc vat, inc. vat, incl vat, incl. vat, including vat, with vat, inc gst, inc. gst, incl. gst, incl. tax, inkl. mwst, inkl mwst, brutto*, ttc, tvac, con iva,
    iva incl*, com iva, incl. btw, incl btw, inkl. moms, inkl. mva, s dph, z vat, cu tva, su pvm, с ндс, з пдв, με φπα, kdv dahil, 税込, 含税, 含稅, 부가세 포함,
    sis. alv, sis alv, tax included, vat included, incl. ust, inkl. ust, m. moms, med moms, tva incl*, iva compresa,
    vcetne dph, vc. dph, afaval, s pdv*, sa pdv*, z ddv, ar pvn, km-ga, с ддс, da bao gom vat, termasuk ppn, รวมภาษี,
    شامل الضريبة, כולל מע"מ, inclusief … btw, inkl. # % mwst, incl. # % btw, inklusive … mwst, ivato`,
});

export const TAX = phrases({
  any: `vat, vat of, gst, gst of, tax, taxes, mwst, ust, mehrwertsteuer, tva, iva, btw, moms, mva, alv, dph, afa, pdv, ddv, pvm, pvn, kdv, ндс, пдв, ддс,
    φπα, 消費税, 부가세`,
});

export const ALL_PRICES = phrases({
  any: 'prices, preise, preisangaben, les prix, prix, precios, prezzi, precos, prijzen, priser, hinnat, ceny, arak, araink, preturi*, цены, ціни, fiyatlar*, 価格, 가격',
});

/** Marks a delivery that is not the standard one, or a sentence about another charge. */
export const OTHER_DELIVERY = phrases({
  any: `express*, expedited, next day, same day, overnight, priority, premium, rush, saturday, international, abroad, ausland, pick up, pickup, collect*, abhol*, retrait, recogida, ritiro, afhal*, odbior, osobni, самовывоз,
    store*, filiale*, magasin*, tienda*, import*, select*, eligible, qualif*, most, some, selected, ausgewahlt*, certain*`,
});

export const COUPON = phrases({
  any: `code, coupon*, voucher*, promo code, gutschein*, rabattcode, aktionscode, code promo, bon de reduction, codigo, cupon*, cupom, cupao, codice, kortingscode, actiecode, kod, kode, koden, kodem, kodom, kodu*, rabattkod*, rabatkode*,
    koodi*, alennuskoodi*, kupon*, codul, промокод*, купон*, κουπονι, クーポン, 券后, 券後, 优惠券, 折價券, 優惠碼, 쿠폰`,
});

/** A code that not everyone gets, or not for this one item. */
export const RESTRICTED = phrases({
  any: `newsletter*, sign up, signup, subscrib*, regist*, first, new customer*, next, app, student*, member*, refer*, when you buy, second, 2nd, select*, up to, erste*, neukund*, anmeld*, nachste*, bis zu, ausgewahlt*, premiere, inscri*, prochain*, jusqu'a,
    primer*, suscri*, hasta, primo, iscri*, fino a, primeir*, eerste, inschrij*, aanmeld*, forsta, første, pierwsz*, prvni, перв*, ilk, 初回, 新規, 会員, 첫, 신규, 新人, 首单`,
});

export const PLUS = phrases({ any: 'plus, zzgl, zuzuglich, mas, piu, mais' });

export const DELIVERY_INCLUDED = phrases({
  any: 'shipping included, delivery included, shipping & handling included, incl. shipping, incl. delivery, including delivery, inkl. versand*, livraison incluse, envio incluido, spedizione inclusa, incl. verzend*, 送料込*',
});

import { phrases } from '#reading/page';

export const BUY = phrases({
  en: 'add to … cart, add to … basket, add to … bag, add to trolley, add to order, buy now, buy it now, buy online, order now, place bid, pre order, add for',
  de: 'in den warenkorb, zum warenkorb hinzufugen, in den einkaufswagen, in die tasche, jetzt kaufen, sofort kaufen, jetzt bestellen, vorbestellen',
  fr: "ajouter au panier, ajout au panier, j'achete, acheter maintenant, ajouter a mon panier, precommander",
  es: 'anadir al carr*, anadir a la cesta, anadir a la bolsa, agregar al carr*, agregar a la bolsa, comprar ahora, comprar ya',
  it: 'aggiungi al carrello, acquista ora, compra ora, compralo subito, acquista subito',
  pt: 'adicionar ao carrinho, adicionar ao cesto, adicionar a sacola, comprar agora',
  nl: 'in winkelwagen*, in winkelmand*, in de winkelwagen, in mijn winkel*, aan winkelwagen, aan winkelmand*, bestel nu, nu kopen',
  nordic:
    'lagg i varukorg*, lagg i kundvagn*, lagg till i varukorg*, kop nu, læg i kurv*, tilføj til kurv*, læg i indkøbskurv*, legg i handle*, legg til i handle*, lisaa ostoskoriin, lisaa koriin',
  central: `do koszyka, kup teraz, do kosiku, do kosika, kosarba, adauga in cos, v kosarico, u kosaricu, u korpu, i krepseli, pievienot grozam, ielikt groza, lisa ostukorvi, lisa korvi`,
  ru: 'в корзину, до кошика, в кошик, у кошик, в количката, в кошницата, купить сейчас',
  other: `στο καλαθι, sepete ekle, hemen al, them vao gio*, mua ngay, ke keranjang, + keranjang, beli sekarang, ใส่ตะกร้า, ลงตะกร้า, ใส่รถเข็น, ไปยังรถเข็น, ซื้อเลย, اضف الى, اضافة الى السلة, اضف للسلة,
    اشتر الان, افزودن به سبد, הוסף לסל, הוספה לסל, הוסף לעגלה, कार्ट में`,
  cjk: 'カートに入れる, カートに追加, カートへ入れる, かごに入れる, かごに追加, カゴに入れる, 購入する, 今すぐ買う, 購入手続き, 加入购物车, 加入購物車, 放入購物車, 立即购买, 立即購買, 直接購買, 馬上購買, 장바구니 담기, 구매하기, 바로구매',
});

/** Words that make a buy button only when they are all that it says. */
export const BUY_ALONE = phrases({
  any: `buy, add, order, purchase, kaufen, bestellen, acheter, commander, ajouter, comprar, anadir, agregar, adicionar, acquista, compra, kopen, bestel, kop, køb, kjøp, osta,
    kup, kupuje, naroci, naruci, objednat, zamow, comanda, tellin, tilaa, bestall, bestil, поръчай, koupit, kupit, megveszem, cumpara, kupi, pirkt, pirkti, купить, купити, купи, заказать, αγορα, satin al, beli, mua, 購入, 购买, 購買, 구매`,
});

export const SOLD_OUT = phrases({
  en: `out of stock, sold out, currently unavailable, temporarily unavailable, no longer available, not in stock, no stock, discontinued, item is unavailable, product is unavailable,
    currently not available, listing has ended, listing was ended, not available online, unavailable online`,
  de: `ausverkauft, nicht lieferbar, nicht mehr lieferbar, nicht mehr verfugbar, derzeit nicht verfugbar, zurzeit nicht verfugbar, momentan nicht verfugbar, aktuell nicht verfugbar, nicht auf lager, nicht vorratig, vergriffen, nicht mehr erhaltlich,
    artikel ist … nicht verfugbar, produkt ist … nicht verfugbar`,
  fr: `rupture de stock, en rupture, epuise*, actuellement indisponible, produit indisponible, n'est plus disponible, hors stock, plus en stock,
    produit n'est pas disponible, non disponible en ligne`,
  es: `agotad*, sin stock, sin existencias, fuera de stock, no disponible por el momento, producto no disponible,
    ya no esta disponible`,
  it: 'esaurit*, attualmente non disponibile, al momento non disponibile, non piu disponibile, prodotto non disponibile',
  pt: `esgotad*, fora de estoque, sem estoque, sem stock, produto indisponivel, nao esta mais disponivel`,
  nl: `uitverkocht, niet op voorraad, niet leverbaar, niet meer leverbaar, geen voorraad, niet meer beschikbaar,
    niet meer verkrijgbaar`,
  nordic: `slutsald, slut i lager, ej i lager, tillfalligt slut, udsolgt, ikke pa lager, utsolgt, tomt pa lager, loppuunmyyty, loppu varastosta, ei varastossa, tilapaisesti loppu,
    utgatt, udgaet`,
  central: `brak w magazynie, brak na stanie, brak towaru, wyprzedan*, produkt niedostepny, chwilowo niedostepny, vyprodano, neni skladem, vypredane, nie je skladom, nie je na sklade, elfogyott, nincs keszleten,
    nincs raktaron, stoc epuizat, nu este in stoc, ni na zalogi, razprodano, rasprodano, nema na zalihi, nema na stanju, isparduota, izpardots, nav pieejams, labi muudud, otsas, pole saadaval`,
  ru: 'нет в наличии, не в наличии, нет на складе, распродан*, товар закончился, снят с производства, немає в наявності, нема в наявності, изчерпан*, не е наличен, няма наличност',
  other: `εξαντληθηκε, εξαντλημενο, tukendi, stokta yok, het hang, stok habis, สินค้าหมด, نفد, نفذت الكمية, غير متوفر, ناموجود, אזל, חסר במלאי, לא במלאי, स्टॉक में नहीं`,
  cjk: `在庫切れ, 在庫なし, 在庫がありません, 売り切れ, 売切れ, 品切れ, 完売, 販売終了, 入荷待ち, 缺货, 缺貨, 无货, 售罄, 售完, 已下架, 補貨中, 품절, 재고 없음, お取り扱いできません, 판매 종료`,
});

/** Words that mean sold out when they stand alone; in a sentence they are often about a shop, a size or a service. */
export const SOLD_OUT_ALONE = phrases({
  any: `unavailable, not available, nicht verfugbar, indisponible, non disponible, no disponible, non disponibile, indisponivel, niet beschikbaar, ei saatavilla, loppu, niedostepn*, brak,
    nedostupn*, momentalne nedostupn*, nem elerheto, indisponibil, недоступ*, отсутствует, μη διαθεσιμο, habis`,
});

export const NOTIFY = phrases({
  any: `notify me, email me when, tell me when, let me know when, benachrichtig*, remind me, alert me, back in stock alert, stock alert, join … waitlist, join … waiting list, m'avertir, m'aviser, avisez moi, m'alerter, etre alerte*, etre averti*, etre prevenu*, informier* … mich, erinner* mich, notificarme, notificami, mail mij, meddela mig, giv besked, gi meg beskjed, upozorni*, уведомить, узнать о поступлении, 입고 알림, me prevenir, prevenez moi, avisame, avisami, avvisami, avise me, houd mij op de hoogte,
    bevaka, powiadom*, hlidat dostupnost, сообщить о поступлении, повідомити, gelince haber ver, 再入荷, 入荷お知らせ, 到货通知, 貨到通知, 재입고`,
});

export const IN_STOCK = phrases({
  en: 'in stock, available now, ready to ship, only # left, # available',
  de: 'auf lager, lieferbar, sofort verfugbar, vorratig, lagernd',
  romance: 'en stock, en existencia, hay existencias, disponibilita immediata, em estoque, em stock, in stoc',
  north: 'op voorraad, i lager, pa lager, varastossa',
  central:
    'w magazynie, na stanie, skladem, skladom, na sklade, raktaron, keszleten, na zalogi, dobavljivo, na zalihi, na stanju, laos, sandelyje',
  other:
    'в наличии, в наявності, в наличност, αμεσα διαθεσιμο, σε αποθεμα, stokta, con hang, stok tersedia, มีสินค้า, متوفر, במלאי',
  cjk: '在庫あり, 在庫有, 有货, 现货, 現貨, 有庫存, 재고 있음',
});

export const PRE_ORDER = phrases({
  any: `pre order*, vorbestell*, precommande*, preventa, preordin*, pre venda, forhandsbok*, forudbestil*, forhandsbestill*, ennakkotila*, przedsprzedaz, predobjedn*, elorendel*, precomanda,
    предзаказ*, передзамовлення, προπαραγγελια, on siparis, 予約受付, 予約する, 予約商品, 预售, 預購, 예약판매`,
});

export const BACK_ORDER = phrases({
  any: 'back order*, lieferruckstand, nachbestell*, en reapprovisionnement, nabestell*, restnoterad, restordre, под заказ, під замовлення, お取り寄せ',
});

/** Marks a sentence about what may happen, or about another place, rather than about the product now. */
export const NOT_A_STATEMENT = phrases({
  any: `if, when, once, until, before, almost, nearly, soon, may, some, in store*, at … store, nearby, pickup, pick up, collection, hide, include, wenn, falls, sobald, solange, fast, bald, filiale*, markt,
    si, quand, lorsque, jusqu'a, bientot, presque, magasin*, cuando, casi, hasta, tienda*, quando, quasi, negozi*, loja*, als, zodra, bijna, winkel*, butik*, gdy, sklep*, prodejn*, если, когда, магазин*,
    場合, 次第, 店舗, 即将, 即將, 為止, 为止, 임박, 경우`,
});

export const NEGATION = phrases({
  any: `not, not currently, no longer, not yet, 0, nicht, nicht mehr, noch nicht, pas, plus, no, sin, non, nao, niet, niet meer, inte, ej, ikke, ei,
    nie, neni, nincs, nu, ni, не, нет, немає`,
});

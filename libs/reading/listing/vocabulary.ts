import { phrases } from '#reading/page';

export const NEXT = phrases({
  en: 'next, next page, go to next page, go to the next page, next #, next results, next # results, older',
  de: 'weiter, nachste, nachste seite, zur nachsten seite, vor, vorwarts, eine seite vor',
  romance: `suivant, suivante, page suivante, siguiente, pagina siguiente, siguiente pagina, avanti, successivo, successiva,
    pagina successiva, prossimo, prossima, proximo, proxima, proxima pagina, seguinte, urmatoarea, pagina urmatoare, inainte`,
  north:
    'volgende, volgende pagina, nasta, nasta sida, næste, næste side, neste, neste side, seuraava, seuraava sivu, jargmine',
  central: `nastepna, nastepny, nastepna strona, dalej, dalsi, dalsi strana, dalsia, kovetkezo, naprej, naslednja, sljedeca, sledeca,
    kitas, nakama, далее, дальше, вперед, следующая, следующая страница, далі, наступна, следваща, напред, sonraki, ileri,
    επομενη, επομενο`,
  asia: `次へ, 次, 次の#件, 次ページ, 次のページ, 次のページへ, 下一页, 下一頁, 下页, 다음, 다음 페이지, ถัดไป, tiep, trang sau, berikutnya, selanjutnya,
    التالي, בעמוד הבא, הבא, بعدی, अगला`,
});

export const MORE = phrases({
  en: 'more, load more, show more, view more, see more, more results, more products, show # more, load # more, load next, show next',
  de: 'mehr, mehr laden, mehr anzeigen, mehr artikel, mehr produkte, weitere artikel, weitere produkte, weitere laden',
  romance: `voir plus, afficher plus, charger plus, plus de produits, ver mas, cargar mas, mostrar mas, mostra altri, carica altri,
    mostra di piu, ver mais, carregar mais, mostrar mais, mai multe`,
  north:
    'meer laden, toon meer, laad meer, visa fler, visa mer, ladda fler, vis flere, vis mere, vis mer, nayta lisaa',
  central: `pokaz wiecej, zaladuj wiecej, zobrazit dalsi, nacist dalsi, tovabbi termekek, показать еще, загрузить еще, показати ще,
    daha fazla`,
  asia: 'もっと見る, さらに表示, 加载更多, 載入更多, 查看更多, 더보기, xem them, عرض المزيد',
});

export const NO_RESULTS = phrases({
  en: `no results, 0 results, 0 products, 0 items found, no matches, no products found, no products were found, no products match*,
    no items found, no items match*, no matching, nothing found, nothing matche*, no search results, did not match, didn't match,
    couldn't find any*, could not find any*, couldn't find…match*, didn't find any*, did not find any*, not yield any, returned no,
    no product that matches, couldn't find what, could not find what, unable to find, no exact match*, zero results,
    0 matches, nothing was found, nothing came up, no hits, there are no products`,
  de: `keine treffer, 0 treffer, 0 ergebnisse, keine ergebnisse, keine suchergebnisse, keine produkte gefunden, keine artikel gefunden,
    nichts gefunden, keine passenden`,
  romance: `aucun resultat, 0 resultat*, aucun produit…correspond*, aucun produit trouve, sin resultados, 0 resultados, no hay resultados,
    no se encontr*, no se han encontrado, no hemos encontrado, nessun risultato, 0 risultati, nessun prodotto trovato,
    nenhum resultado, nenhum produto encontrado, nao encontramos, niciun rezultat`,
  north: `geen resultaten, geen producten gevonden, niets gevonden, inga resultat, inga traffar, inga produkter hittades,
    ingen resultater, ingen treff, ei tuloksia, ei hakutuloksia`,
  central: `brak wynikow, nie znaleziono, nic nenalezeno, zadne vysledky, nebyly nalezeny, nincs talalat, ничего не найдено,
    товары не найдены, нет результатов, нічого не знайдено, sonuc bulunamadi, urun bulunamadi, δεν βρεθηκαν`,
  asia: `見つかりません, 該当する商品…ありません, 該当する商品…ございません, 没有找到, 未找到, 找不到, 查無, 결과가 없습니다, khong tim thay,
    لا توجد نتائج`,
});

/** After "no results": the list is for the words as the shop has corrected them. */
export const OTHER_SPELLING = phrases({
  any: `showing results for, we searched for, stattdessen…ergebnisse, ergebnisse…stattdessen, mostrando resultados`,
});

/** What a link in a tile says when it is not the product's name. */
export const TILE_ACTION = phrases({
  en: `add to…, buy, buy now, shop now, quick…, view, view product, view details, details, more info, learn more, read more, compare,
    wishlist, select options, choose options, sale, new, sold out, out of stock, # reviews, # review, # colors, # colours, best seller`,
  others: `in den warenkorb, zum produkt, zum artikel, mehr erfahren, vergleichen, merken, neu, ajouter au…, apercu rapide, voir,
    voir le produit, comparer, nouveau, anadir a…, comprar, ver, ver producto, vista rapida, aggiungi al…, acquista, dettagli,
    bekijk, in winkelwagen, kop, do koszyka, koupit, detail, купить, в корзину, подробнее, sepete ekle`,
});

export const SEARCH = phrases({
  any: `search*, find, such*, finden, recherch*, chercher, busca*, busque*, cerca*, ricerca, pesquis*, procur*, zoek*, sok, søk, søg,
    haku, hae, szuka*, wyszuk*, hleda*, vyhled*, keres*, cauta*, iskanje, поиск, найти, искать, пошук, ara, arama, αναζητ*,
    検索, 搜索, 搜尋, 검색, ค้นหา, tim kiem, cari, بحث, חיפוש, جستجو`,
});

/** Forms that must never be submitted. */
export const NOT_A_SEARCH = phrases({
  en: `log in, login, log on, sign in, signin, sign up, signup, register, registration, password, account, newsletter*, subscribe*,
    subscription, mailing, cart, basket, add to bag, checkout, buy, order now, wishlist, contact, comment*, review*, coupon, voucher,
    store locator, store finder, find a store, track*`,
  others: `anmeld*, einloggen, abonn*, warenkorb, kasse, kontakt, connexion, inscri*, panier, iniciar sesion, suscri*, carrito, accedi,
    iscri*, carrello, carrinho, inloggen, aanmeld*, winkelwagen, varukorg, zaloguj, koszyk, kosik, войти, подпис*, корзин*`,
});

/** Options that restrict nothing. */
export const ANY = phrases({
  en: 'any, all, both, either, everything, everywhere, no preference, no limit, no min*, no max*, entire, whole',
  others: `alle, alles, beliebig, egal, tous, toutes, tout, indifferent, todos, todas, todo, cualquier*, tutti, tutte, qualsiasi, qualquer,
    alla, kaikki, wszystk*, dowoln*, vse, vsechn*, osszes, toate, все, любой, любая, усі, всі, tum, tumu, hepsi, すべて, 全て, 全部,
    所有, 不限, 전체`,
});

export const UP_TO = phrases({
  any: `under, below, less, less than, up to, to, max, maximum, high, highest, upper, lte, older, bis, unter, moins, jusqu*, hasta, menos,
    fino, meno, ate, tot, onder, till, do, до, 以下, 未満`,
});

export const AT_LEAST = phrases({
  any: `over, above, more, more than, and up, from, min, minimum, low, lowest, lower, gte, newer, ab, von, uber, plus, a partir, desde, mas,
    oltre, da, acima, vanaf, boven, fran, od, от, 以上`,
});

/** Fields that change how results are shown, not which. */
export const PRESENTATION = phrases({
  any: `sort*, order, order by, dir, direction, view, display, layout, mode, per page, page size, limit, show, lang*, locale, currency, match*,
    tri, trier, orden*, ordina*, ansicht, sprache, wahrung, pro seite, сортир*`,
});

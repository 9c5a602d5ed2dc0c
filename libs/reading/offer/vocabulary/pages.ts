import { phrases } from '#reading/page';

export const BOT_WALL = phrases({
  en: `captcha, are you a human, are you human, are you a robot, not a robot, robot check, robot or human, you are a person, you are human, you are a human, you're human, verify you are, human verification,
    access denied, access to this page has been denied, just a moment, attention required, checking your browser, pardon our interruption, unusual traffic, automated access, automated requests,
    request blocked, request was blocked, request unsuccessful, have been blocked, security check, press & hold, press and hold, characters you see, too many requests, 403 forbidden,
    enable javascript and cookies, enable js and disable, ddos, bot detect*, click the button below to continue shopping, requested url was rejected`,
  de: `kein roboter, ein mensch sind, zugriff verweigert, sicherheitsuberprufung, sicherheitsabfrage, zeichen unten ein,
    einen moment bitte, losen sie die aufgabe`,
  romance: `pas un robot, etes un humain, etes humain, acces refuse, no eres un robot, no soy un robot, eres humano, acceso denegado, non sei un robot, essere umano, accesso negato,
    nao e um robo, nao sou um robo, e humano, acesso negado`,
  other: `geen robot, toegang geweigerd, inte ar en robot, nie jestes robotem, odmowa dostepu, nejste robot, не робот, вы робот, доступ ограничен, доступ запрещен, проверка браузера,
    robot olmad*, erisim engellendi, لست روبوت`,
  cjk: 'ロボットでは, アクセスが拒否, 人間であること, 人机验证, 安全验证, 访问被拒绝, 滑块, 驗證您是, 로봇이 아닙니다, 접근이 차단, 보안 확인',
});

export const NOT_FOUND = phrases({
  en: `not found, error 404, 404 error, page … not exist, page … n't exist, product … not exist, can't find … page, cannot find … page, couldn't find … page, could not find … page,
    can't find … product, couldn't find … product, could not be found, cannot be found, can't be found, no longer exists, page … no longer available, page is missing, page unavailable, has been removed`,
  de: 'nicht gefunden, existiert nicht, existiert leider nicht, gibt es nicht, gibt es leider nicht, nicht finden, fehler 404',
  romance: `introuvable, non trouve*, n'existe pas, n'existe plus, erreur 404, no encontrad*, no existe, no se ha encontrado, no se encontro, no encontramos, non trovat*, non esiste, nao encontrad*, nao existe,
    nao encontramos, nu a fost gasit*, nu exista`,
  north:
    'niet gevonden, bestaat niet, niet vinden, hittades inte, kunde inte hittas, finns inte, ikke fundet, findes ikke, ikke funnet, finnes ikke, ei loytynyt, ei loydy',
  central:
    'nie znaleziono, nie istnieje, nie została znaleziona, nenalezen*, nebyl* nalezen*, neexistuje, nenasla, nem talalhato, nije pronaden*, ni mogoce najti',
  other: `не найден*, не существует, не знайден*, не е намерен*, δεν βρεθηκε, bulunamadi, khong tim thay, khong ton tai, tidak ditemukan, ไม่พบ, غير موجود, لم يتم العثور, یافت نشد, לא נמצא`,
  cjk: '見つかりません, 存在しません, 不存在, 找不到, 未找到, 찾을 수 없, 존재하지 않',
});

export const ON_REQUEST = phrases({
  en: `price on request, price upon request, price on application, poa, call for pric*, contact us for pric*, contact for pric*, ask for price, request a price, request price, log in to see pric*, login to see pric*,
    sign in to see pric*, login for pric*, log in for pric*, sign in for pric*, to view pric*, to see our price, see price in cart`,
  de: 'preis auf anfrage, preis anfragen, preise nach anmeldung, preise nach login, um … preis* zu sehen',
  romance: `prix sur demande, sur devis, nous consulter, pour voir le* prix, precio a consultar, consultar precio, precio bajo pedido, para ver … precio*, prezzo su richiesta, sob consulta, pret la cerere`,
  other: `prijs op aanvraag, pris pa forfragan, pris pa forespørsel, pris pa forespørgsel, ring for pris, kysy hinta*, cena na zapytanie, zapytaj o cene, cena na dotaz, cena na vyzadani, ajanlatkeres, цена по запросу,
    цену уточняйте, ціна за запитом, fiyat sorunuz, fiyat icin, gia lien he, السعر عند الطلب, gia: lien he,
    hubungi kami untuk harga, สอบถามราคา, ar keresre, cijena na upit, cena na upit, τιμη κατοπιν, ρωτηστε για τιμη,
    تماس بگیرید`,
  cjk: '価格はお問い合わせ, 要見積, 价格面议, 請洽詢, 請來電, 询价, 가격문의',
});

/** The controls and counts of a category or search page. */
export const LISTING = phrases({
  any: `sort by, # results, # products, # items found, search results, results for, sortieren*, sortierung, # artikel, # produkte, # ergebnisse, suchergebnis*, trier par, # produits, # resultats, ordenar por, # productos,
    # resultados, # produtos, ordina per, # prodotti, # risultati, sorteer*, sorteren, # producten, sortera*, # produkter, sortuj, # produktow, seradit, rendezes, сортиров*, сортуван*, # товар*, sirala*, # urun, 並び替え, 検索結果, 排序, 정렬`,
});

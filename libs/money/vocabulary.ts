/**
 * How shops write currencies, beyond the ISO codes and the signs and names that Intl supplies.
 *
 * A row is `[currencies, spellings]`. Currencies are separated by spaces, and `!` marks the one meant when no
 * hint chooses another. Spellings are separated by `|`. A spelling in lower case matches in any case, one with
 * a capital only as written, and a full stop after a last letter is optional.
 */
export type VocabularyRow = readonly [currencies: string, spellings: string];

const DOLLARS = 'USD CAD AUD NZD SGD HKD TWD BBD BMD BND BSD BZD FJD GYD JMD KYD LRD NAD SBD SRD TTD XCD';
const PESOS = 'MXN ARS CLP COP CUP DOP UYU';
const POUNDS = 'GBP! EGP FKP GIP LBP SHP SSP SYP';
const CROWNS = 'SEK NOK DKK ISK';
const RUPEES = 'INR PKR LKR NPR MUR SCR';
const FRANCS = 'CHF XOF XAF XPF BIF CDF DJF GNF KMF RWF';
const DINARS = 'KWD BHD JOD IQD TND DZD LYD RSD';
const RIYALS = 'SAR QAR OMR YER IRR';

/** Clues on either side of any amount. */
export const SIGNS: readonly VocabularyRow[] = [
  [`${DOLLARS} ${PESOS} CVE MOP NIO`, '$'],
  ['USD', 'us$|US $|$us|$ US|u$s|u$d|u$|usd|美元|美金'],
  ['CAD', 'ca$|CA $|$ca|$ CA|can$|cdn$|CDN $|C $'],
  ['CAD! NIO', 'C$'],
  ['AUD', 'A$|au$|AU $|$au|$ AU|aud'],
  ['NZD', 'nz$|NZ $|$nz|$ NZ|nzd'],
  ['SGD', 'S$|sg$|SG $|sgd'],
  ['HKD', 'hk$|HK $|hkd|港幣|港币|港元'],
  ['TWD', 'nt$|NT $|NTD|新台幣|新臺幣|台幣'],
  ['MXN', 'mx$|MX $|mex$|mxn'],
  ['ARS', 'AR$'],
  ['CLP', 'CL$'],
  ['COP', 'COL$'],
  ['UYU', '$U'],
  ['DOP', 'RD$'],
  ['BRL', 'r$|brl'],
  ['JMD', 'J$'],
  ['TTD', 'TT$'],
  ['NAD', 'N$'],
  ['BZD', 'BZ$'],
  ['FJD', 'FJ$'],
  ['MOP', 'MOP$'],
  ['WST', 'WS$'],
  ['PEN', 'S/|S/.|s/.'],
  ['BOB VES', 'Bs'],
  ['VES', 'Bs.S'],
  ['PAB', 'B/.'],
  ['PYG', 'Gs'],
  ['EUR', '€|eur'],
  [POUNDS, '£|₤'],
  ['GBP', 'gbp'],
  ['CHF', 'chf|sfr'],
  [CROWNS, 'kr'],
  ['SEK', 'skr'],
  ['NOK', 'nkr'],
  ['DKK', 'dkr|dkk'],
  ['PLN', 'zł|pln'],
  ['CZK', 'kč|czk'],
  ['HUF', 'huf'],
  ['BGN', 'лв|bgn'],
  ['RSD', 'rsd|рсд|дин'],
  ['MKD', 'ден|мкд'],
  ['ALL', 'lekë'],
  ['RUB! BYN', 'руб'],
  ['BYN', 'бел. руб|бел.руб|byn'],
  ['UAH', 'грн|uah'],
  ['KZT', 'тг|тнг'],
  ['AMD', 'դր'],
  ['ILS', 'ש"ח|ש״ח|שח|NIS'],
  ['JPY CNY', '¥'],
  ['CNY', 'rmb|人民币|人民幣'],
  ['KRW! KPW', '₩'],
  ['VND', 'vnđ|vnd'],
  ['IDR', 'rp|idr'],
  ['MYR', 'RM'],
  ['PHP', 'Php|PhP'],
  [RUPEES, 'Rs|₨'],
  ['INR', 'inr|ரூ|రూ|રૂ'],
  ['INR NPR', 'रु|रू'],
  ['NPR', 'नेरू|NRs'],
  ['LKR', 'රු'],
  ['BDT', 'Tk'],
  ['MMK', 'ကျပ်'],
  ['MVR', 'ރ'],
  ['SAR', 'ر.س|ريال سعودي|\u20c1'],
  ['AED', 'د.إ|د.ا.إ|درهم إماراتي|درهم اماراتي|aed'],
  ['QAR', 'ر.ق|ريال قطري'],
  ['OMR', 'ر.ع|ريال عماني'],
  ['YER', 'ر.ي'],
  ['KWD', 'د.ك|دينار كويتي|K.D'],
  ['BHD', 'د.ب|دينار بحريني'],
  ['JOD', 'د.أ|د.ا|دينار أردني'],
  ['IQD', 'د.ع|دينار عراقي'],
  ['TND', 'د.ت|دينار تونسي'],
  ['DZD', 'د.ج|دج'],
  ['LYD', 'د.ل'],
  ['MAD', 'د.م|درهم مغربي'],
  ['EGP', 'ج.م|جنيه مصري|E£|£E|L.E|egp'],
  ['EGP! SDG', 'جنيه|جنية'],
  ['SDG', 'ج.س'],
  ['LBP', 'ل.ل'],
  ['SYP', 'ل.س'],
  ['MRU', 'أ.م'],
  ['AED MAD', 'درهم|dhs'],
  [RIYALS, 'ريال|﷼'],
  ['IRR', 'ریال'],
  [DINARS, 'دينار'],
  // A toman is ten rials and has no code: calling it IRR would be wrong tenfold.
  ['', 'تومان|تومن'],
  ['KES', 'ksh|kshs'],
  ['TZS', 'tsh|tshs'],
  ['UGX', 'USh'],
  ['GHS', 'gh₵|gh¢'],
  ['ETB', 'ብር'],
  ['XOF XAF', 'fcfa|f cfa|CFA'],
  ['XPF', 'fcfp|f cfp'],
];

/** Clues after any amount; before one only if it is shaped like a price, because of "Euro 2024". */
export const WORDS: readonly VocabularyRow[] = [
  ['EUR', 'euro|euros|euroa|eura|eurot|eurų|eiro|evra|evrov|евро|євро|ευρώ|يورو|ユーロ|유로|欧元|歐元'],
  [DOLLARS, 'dollar|dollars|dólar|dólares|dolares|dollari|dolar|долларов|دولار|ドル|달러'],
  [`${PESOS} PHP`, 'pesos'],
  ['BRL', 'reais'],
  ['PEN', 'soles'],
  ['GTQ', 'quetzales'],
  ['CRC', 'colones'],
  ['CHF', 'franken|franchi'],
  [FRANCS, 'francs'],
  [CROWNS, 'kronor|kroner|krónur'],
  ['PLN', 'zl|złoty|złote|złotych'],
  ['CZK', 'kc|korun|koruny'],
  ['HUF', 'forint'],
  ['RON! MDL', 'lei|leu|лей|леев'],
  ['BGN', 'лева|lv'],
  ['RSD', 'dinara|динара'],
  ['MKD', 'денари|denari'],
  ['ALL', 'lek|leke'],
  ['RUB! BYN', 'рубль|рубля|рублей|ruble|rubles|roubles'],
  ['UAH', 'гривня|гривні|гривень|гривен'],
  ['KZT', 'тенге|теңге'],
  ['UZS', "so'm|soʻm|сум|сўм"],
  ['KGS', 'сом'],
  ['TJS', 'сомони|сомонӣ'],
  ['AZN! TMT', 'manat|манат'],
  ['GEL', 'ლარი|лари'],
  ['AMD', 'դրամ|драм'],
  ['MNT', 'төг|төгрөг'],
  ['TRY', 'lira|türk lirası'],
  ['ILS', 'שקל|שקלים|shekels'],
  ['JPY', '円|yen|日元|日圓'],
  ['CNY TWD HKD MOP', '元|圓'],
  ['CNY', 'yuan'],
  ['KRW', '원'],
  ['VND', 'đ|đồng'],
  ['THB', 'บาท|baht'],
  ['LAK', 'ກີບ'],
  ['KHR', 'រៀល'],
  ['IDR', 'rupiah'],
  ['MYR', 'ringgit'],
  [RUPEES, 'rupee|rupees|रुपये|रुपए|روپے'],
  ['BDT', 'টাকা|taka'],
  ['AED MAD', 'dirham|dirhams'],
  [RIYALS, 'riyal|riyals|rial|rials'],
  [DINARS, 'dinar|dinars'],
  ['NGN', 'naira'],
  ['ETB', 'birr'],
];

/** Also words or abbreviations: clues if a hint names their currency, or the amount is shaped like a price. */
export const DOUBTFUL: readonly VocabularyRow[] = [
  ...'TRY PEN MAD GEL AMD PHP BAM BOB'.split(' ').map((code) => [code, code] as const),
  ['TRY', 'TL|tl|Tl'],
  ['HUF', 'Ft'],
  [FRANCS.replace('CHF', 'CHF!'), 'Fr|fr'],
  ['RUB! BYN', 'р'],
  ['ZAR', 'R'],
  ['RSD', 'din'],
  ['RON', 'ron'],
  ['MAD AED', 'dh'],
  ['TND', 'DT'],
  ['KWD', 'KD'],
  ['SAR', 'SR'],
];

/** More often something else: clues only if a hint names their currency. */
export const LOCAL: readonly VocabularyRow[] = [
  ...'ALL TOP CUP SOS MOP KGS AWG BSD CRC CVE NAD NIO SCR SVC SDG TMT YER'
    .split(' ')
    .map((code) => [code, code] as const),
  ['GBP EGP', 'pound|pounds'],
  ['KRW', 'won'],
  ['ZAR', 'rand'],
  ['RUB', 'rub|p.'],
  ['SEK', 'sek'],
  ['NOK', 'nok'],
  ['HUF', 'ft'],
  ['HRK', 'kn'],
  ['BAM', 'KM|КМ'],
  ['BYN ETB', 'Br'],
  ['MKD', 'den'],
  ['UZS', 'sum|som'],
  ['KGS', 'с'],
  ['AZN', 'man'],
  ['TWD', 'NT'],
  ['QAR', 'QR'],
  ['BHD', 'BD'],
  ['OMR', 'RO'],
  ['JOD', 'JD'],
  ['DZD', 'DA'],
  ['EGP', 'LE'],
  ['NGN', 'N'],
  ['PHP BWP', 'P'],
  ['GTQ', 'Q'],
  ['HNL MDL ALL', 'L'],
  ['MMK ZMW PGK', 'K'],
  ['MMK', 'Ks'],
  ['MWK', 'MK'],
  ['MZN', 'MT|MTn'],
  ['MVR', 'Rf'],
  [FRANCS, 'F'],
];

/** A dash in place of the cents: "1 299,-". It marks a price but says little of the currency. */
export const DASHES: readonly VocabularyRow[] = [
  ['SEK! NOK DKK', ':-'],
  [`EUR CHF CZK HUF PLN IDR ${CROWNS}`, ',-'],
  [`CHF EUR THB JPY CZK HUF ${CROWNS}`, '.-'],
  [`${RUPEES} BDT KES TZS UGX`, '/-|/='],
];

/** Hundredths, after an amount below a hundred. */
export const CENT_SIGNS: readonly VocabularyRow[] = [['USD CAD AUD NZD', '¢']];
export const LOCAL_CENT_SIGNS: readonly VocabularyRow[] = [['GBP', 'p']];

/** Powers of ten that combine, as in 1万2800 and 3만 5천. */
export const EAST_ASIAN_SCALES: Readonly<Record<string, number>> = {
  百: 2,
  백: 2,
  千: 3,
  천: 3,
  万: 4,
  萬: 4,
  만: 4,
  億: 8,
  亿: 8,
  억: 8,
};

/** Powers of ten written as a word after the number. */
export const SCALE_WORDS: readonly (readonly [exponent: number, spellings: string])[] = [
  [3, 'thousand|тыс|тис|tys|mil|bin|rb|ribu|nghìn|ngàn|ألف|هزار'],
  [5, 'lakh|lakhs|lac|लाख'],
  [
    6,
    'million|millions|millionen|millones|milhões|milioni|milyon|mio|mln|млн|jt|juta|triệu|مليون|میلیون|ล้าน',
  ],
  [7, 'crore|crores|करोड़'],
  [9, 'billion|mrd|млрд|tỷ'],
];

import { describe, expect, it } from 'vitest';
import { parseMoney } from '#base/money';

const read = (text, hints) => {
  const money = parseMoney(text, hints);
  return money && `${money.amount} ${money.currency}`;
};

describe('parseMoney', () => {
  it.each([
    ['1.349,00 €', '1349.00 EUR'],
    ['£1,349.5', '1349.50 GBP'],
    ['CHF 2’340.05', '2340.05 CHF'],
    ['12\u202f480,10\u00a0zł', '12480.10 PLN'],
    ['7\u2009310 Kč', '7310.00 CZK'],
    ['₹1,24,999', '124999.00 INR'],
    ['Rs.2,150/-', '2150.00 null'],
    ['Rp1.275.000', '1275000.00 IDR'],
    ['615.000đ', '615000 VND'],
    ['4 190 руб.', '4190.00 RUB'],
    ['2 140 р.', '2140.00 RUB'],
    ['318,40 LEI', '318.40 RON'],
    ['from 640 TL', '640.00 TRY'],
    ['R 299', '299.00 ZAR'],
    ['S/ 84.90', '84.90 PEN'],
    ['Fr. 18.–', '18.00 CHF'],
    ['1 299,-', '1299.00 null'],
    ['2 495:-', '2495.00 SEK'],
    ['640,- Kč', '640.00 CZK'],
    ['12€99', '12.99 EUR'],
    ['1 049 € 90', '1049.90 EUR'],
    ['64€,50', '64.50 EUR'],
    ['34zł90', '34.90 PLN'],
    ['$42⁹⁵', '42.95 null'],
    ['$ 42 . 95', '42.95 null'],
    ['42 95 zł', '42.95 PLN'],
    ["12'95 €", '12.95 EUR'],
    ['1.299.00 €', '1299.00 EUR'],
    ['$.45', '0.45 null'],
    ['Rs.45', '45.00 null'],
    ['45¢', '0.45 null'],
    ['KWD 4.250', '4.250 KWD'],
    ['48,900 DT', '48.900 TND'],
    ['IQD 25,000', '25000.000 IQD'],
    ['٢٤٩٫٥٠ ر.س', '249.50 SAR'],
    ['\u200f١٬٢٠٠\u00a0ج.م.\u200f', '1200.00 EGP'],
    ['\u202b89.90 \u200f₪\u202c', '89.90 ILS'],
    ['৳১,২৫০', '1250.00 BDT'],
    ['๓๕๐ บาท', '350.00 THB'],
    ['１，９８０円', '1980 JPY'],
    ['1万2800円', '12800 JPY'],
    ['1.5万円', '15000 JPY'],
    ['2千3百万円', '23000000 JPY'],
    ['3만 5천원', '35000 KRW'],
    ['2,5 млн руб.', '2500000.00 RUB'],
    ['₹1.5 lakh', '150000.00 INR'],
    ['US$5k', '5000.00 USD'],
    ['US $8.40', '8.40 USD'],
    ['$8.40 CAD', '8.40 CAD'],
    ['AUD $8.40', '8.40 AUD'],
    ['8,40 $ CA', '8.40 CAD'],
    ['3 Swiss francs', '3.00 CHF'],
    ['0,0425 €', '0.0425 EUR'],
    ['€9007199254740993.01', '9007199254740993.01 EUR'],
    ['17', '17.00 null'],
    ['1.349', '1349.00 null'],
    ['0.349', '0.349 null'],
    ['2 pack 17.50', '17.50 null'],
    ['-20% 16,00 €', '16.00 EUR'],
    ['Mug - £6', '6.00 GBP'],
    ['10–20 €', '10.00 EUR'],
    ['-£2 now £6', '6.00 GBP'],
  ])('reads %s as %s', (text, expected) => {
    expect(read(text)).toBe(expected);
  });

  it.each([
    ['$20', { locale: 'en-CA' }, '20.00 CAD'],
    ['$20', { locale: 'en_au' }, '20.00 AUD'],
    ['$20', { locale: 'en' }, '20.00 null'],
    ['$20', { locale: 'en-GB' }, '20.00 null'],
    ['20 $', { locale: 'de-DE' }, '20.00 USD'],
    ['$20', { locale: 'en-US', currency: 'cad' }, '20.00 CAD'],
    ['$20', { currency: 'EUR' }, '20.00 null'],
    ['20 €', { currency: 'USD' }, '20.00 EUR'],
    ['20 kr', { locale: 'nb' }, '20.00 NOK'],
    ['¥20', { locale: 'zh' }, '20.00 CNY'],
    ['¥20', { locale: 'ja' }, '20 JPY'],
    ['20 lei', { locale: 'ro-MD' }, '20.00 MDL'],
    ['20,00 L', { locale: 'de-DE', currency: 'RON' }, '20.00 RON'],
    ['20 FC', { locale: 'fr', currency: 'KMF' }, '20 KMF'],
    ['₱20', { currency: 'CUP' }, '20.00 CUP'],
    ['₱20', { locale: 'en' }, '20.00 PHP'],
    ['20', { currency: 'JPY' }, '20 JPY'],
    ['20', { locale: 'de-DE' }, '20.00 null'],
    ['1.349', { locale: 'en-US' }, '1.349 null'],
    ['1.349', { locale: 'de-DE' }, '1349.00 null'],
    ['1,349 €', { locale: 'de-DE' }, '1.349 EUR'],
    ['1.349 €', { locale: 'en-US' }, '1349.00 EUR'],
    ['Rp 13.500', { locale: 'en' }, '13500.00 IDR'],
    ['12,990 TL', { locale: 'tr' }, '12990.00 TRY'],
    ['1.349', { currency: 'BHD' }, '1.349 BHD'],
    ['199k', { locale: 'vi', currency: 'VND' }, '199000 VND'],
    ['۴۵٬۰۰۰ تومان', { locale: 'fa-IR', currency: 'IRR' }, '45000.00 null'],
    ['$20', { locale: '{{ lang }}', currency: 'dollars' }, '20.00 null'],
    ['$20', { locale: 'xx-YY' }, '20.00 null'],
  ])('reads %s with %j as %s', (text, hints, expected) => {
    expect(read(text, hints)).toBe(expected);
  });

  it.each([
    '',
    'Price on request',
    '€',
    '35% off',
    '%35',
    '24.12.2026',
    '-5,00 €',
    '-$5',
    '€ -5,00',
    '9'.repeat(50),
    `${'1,'.repeat(21)}50 €`,
  ])('finds no price in %j', (text) => {
    expect(parseMoney(text)).toBeNull();
  });

  it.each(['1,', '→'])('reads a price behind ten million characters of %j', (filler) => {
    expect(read(`${filler.repeat(10_000_000 / filler.length)} 5 €`)).toBe('5.00 EUR');
  });
});

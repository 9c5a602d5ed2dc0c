import { expect, test } from 'vitest';
import { BUY, page, read } from './pages.js';

// Language, the block under the title, and what a shopper pays.
const BLOCKS = `
en-US | <p>Was $59.99 Now $39.99</p> | 39.99 USD
en-US | <p>$39.99 <small>(was $59.99, save $20.00)</small></p> | 39.99 USD
en-US | <div><span>Reg. $59.99</span><span>Sale $39.99</span></div> | 39.99 USD
en-US | <div>List Price:</div><div>$59.99</div><div>Our Price:</div><div>$39.99</div><div>You Save:</div><div>$20.00 (33%)</div> | 39.99 USD
en-US | <table><tr><td>MSRP</td><td>$59.99</td></tr><tr><td>Price</td><td>$39.99</td></tr><tr><td>Shipping</td><td>$4.99</td></tr></table> | 39.99 USD
en-US | <dl><dt>Delivery</dt><dd>$4.99</dd><dt>Price</dt><dd>$39.99</dd></dl> | 39.99 USD
en-US | <p>4 interest-free payments of <b>$25.00</b> with Klarna</p><p>$100.00</p> | 100.00 USD
en-US | <p class="price">From $25/mo</p><p class="price">or $600.00</p> | 600.00 USD
en-US | <p>$41.62/mo. for 24 mo. or $999.00</p> | 999.00 USD
en-US | <p>$999.00 or $41.62/mo. for 24 mo.</p> | 999.00 USD
en-US | <p><b>$54.00</b> with code TEA10</p><p><b>$60.00</b></p> | 60.00 USD
en-US | <p class="price">$60.00 <span>Members save 10%</span></p><p>Gift note $2.00</p> | 60.00 USD
en-US | <label><input type=radio name=p checked> Subscribe &amp; save <b>$18.00</b></label><label><input type=radio name=p> One-time purchase <b>$20.00</b></label> | 20.00 USD
en-US | <label><input type=checkbox> Add a lid for $6.00</label><div>$48.00</div> | 48.00 USD
en-US | <div class="price"><sup>$</sup><span>1,299</span><sup>99</sup></div> | 1299.99 USD
en-US | <div class="p"><span>$</span><span>24</span><span>.</span><span>97</span></div> | 24.97 USD
en-US | <p>$<!-- -->24<!-- -->.<!-- -->97</p> | 24.97 USD
en-US | <p>$20.00 – $35.00</p> | 20.00 USD
en-US | <p>Free shipping on orders $50+</p><p>$28.00</p> | 28.00 USD
en-US | <p>$28.00 + $5.00 shipping</p> | 28.00 USD
en-US | <p>$28.00 Free shipping</p> | 28.00 USD
en-US | <p>$28.00 <span>Shipping calculated at checkout.</span></p> | 28.00 USD
en-US | <p>Free shipping <b class="price">$28.00</b></p> | 28.00 USD
en-US | <p><span>Save 20%</span> <span class="price">$28.00</span></p> | 28.00 USD
en-US | <p>Get a $10 gift card when you sign up</p><h2>$85</h2> | 85.00 USD
en-US | <p>Spend $15.00 more to get free delivery</p><p>$35.00</p> | 35.00 USD
en-US | <p>You're $15.00 away from free shipping</p><p>$35.00</p> | 35.00 USD
en-US | <table><tr><th>Qty</th><th>Each</th></tr><tr><td>1-9</td><td>$12.00</td></tr><tr><td>10-49</td><td>$10.50</td></tr><tr><td>50+</td><td>$9.00</td></tr></table> | 12.00 USD
en-US | <table><tr><th>Qty</th><th>Each</th></tr><tr><td>1+</td><td>$12.00</td></tr><tr><td>10+</td><td>$10.50</td></tr></table> | 12.00 USD
en-US | <p class="price">$12.00</p><p>Buy 3 for $10.00 each and save 17%</p> | 12.00 USD
en-US | <p>$4.99 <span>31.2 ¢/oz</span></p> | 4.99 USD
en-US | <p>$9.99/month</p> | none
en-US | <p><s>$45.00</s></p> | none
en-US | <div class="line-clamp-1 text-gray-500 line-through">$45</div><div class="text-xl">$30</div> | 30.00 USD
en-US | <div><span class="css-1x">$30.00</span><span class="css-2y">$45.00</span></div> | 30.00 USD
en-US | <div class="price-box"><span class="price-new">$30.00</span> <span class="price-old">$45.00</span><span class="price-tax">Ex Tax: $25.00</span></div> | 30.00 USD
en-US | <p class="price"><del aria-hidden="true">$45.00</del><span class="screen-reader-text">Original price was: $45.00.</span><ins aria-hidden="true">$30.00</ins><span class="screen-reader-text">Current price is: $30.00.</span></p> | 30.00 USD
en-US | <div class="price-section non-sale-price"><span>Was:</span><span class="price">$45.00</span></div><div class="price-section"><span>Now:</span><span class="price price--withoutTax">$30.00</span></div> | 30.00 USD
en-US | <div class="price-section"><span style="display:none">Was:</span><span class="price price--withoutTax">$30.00</span></div><p>Gift box: $32.00</p> | 30.00 USD
en-US | <select><option>Small - $10.00</option><option selected>Large - $14.00</option></select> | 14.00 USD
en-US | <p>Refurbished: <b>$310.00</b></p><p>New: <b>$420.00</b></p> | 420.00 USD
en-US | <div class="price price--discount-saved"><span class="amount">$30.00</span></div> | 30.00 USD
en-US | <div class="price-and-shipping"><span class="value">$30.00</span></div> | 30.00 USD
en-GB | <p><b>£100.00</b> ex VAT <b>£120.00</b> inc VAT</p> | 120.00 GBP
en-GB | <p>£120.00 inc. VAT (£100.00 ex. VAT)</p> | 120.00 GBP
en-GB | <p>Ex VAT: £100.00 Inc VAT: £120.00</p> | 120.00 GBP
en-GB | <p>£2.50 Clubcard Price</p><p>£3.25</p><p>£1.30/100g</p> | 3.25 GBP
en-GB | <p>Any 2 for £5</p><p>£3.00</p> | 3.00 GBP
en-GB | <p>85p</p> | 0.85 GBP
en-IN | <p>M.R.P.: ₹1,49,999</p><p>₹1,19,999</p><p>EMI from ₹5,818</p> | 119999.00 INR
en-IN | <p>MRP ₹ 499 (incl. of all taxes)</p> | 499.00 INR
en-ZA | <p>R 1 299.00</p> | 1299.00 ZAR
en-AU | <p>$79.95 <span>or 4 payments of $19.99</span></p> | 79.95 AUD
de | <p>UVP 79,99 €</p><p>59,99 €*</p><p>inkl. MwSt. zzgl. 4,95 € Versand</p> | 59.99 EUR
de | <p>59,99 € inkl. MwSt., zzgl. Versandkosten</p> | 59.99 EUR
de | <p>Inhalt: 0.75 Liter (13,27 €* / 1 Liter)</p><p>9,95 €*</p> | 9.95 EUR
de | <p>1 kg = 15,96 €</p><p>3,99 €</p> | 3.99 EUR
de | <p>Versandkostenfrei ab 49 €</p><p>1.299,– €</p> | 1299.00 EUR
de | <p>Ab 49 € versandkostenfrei</p><p>29 €</p> | 29.00 EUR
de | <p>ab 29,90 €</p> | 29.90 EUR
de | <p>12,49 € zzgl. 3,10 € Pfand</p> | 12.49 EUR
de | <p>Finanzierung ab 20,79 € mtl.</p><p>499,00 €</p> | 499.00 EUR
de-CH | <p>CHF 1'299.– <span>statt CHF 1'499.–</span></p> | 1299.00 CHF
fr | <p>1 299€<sup>99</sup></p><p>dont 8,00 € d'éco-participation</p> | 1299.99 EUR
fr | <p>ou 4x 32,50 €</p><p>130,00 €</p> | 130.00 EUR
fr | <p>100,00 € HT</p><p>120,00 € TTC</p> | 120.00 EUR
fr | <p>Livraison offerte dès 60 €</p><p>Soit 27,80 € le kg</p><p>6,95 €</p> | 6.95 EUR
fr-CA | <p>24,99 $</p> | 24.99 CAD
es-MX | <p>12 meses sin intereses de $ 416.58</p><p>$ 4,999.00</p> | 4999.00 MXN
es-AR | <p>$ 129.999</p><p>6 cuotas de $ 21.666,50</p><p>Precio sin impuestos nacionales: $ 107.437</p> | 129999.00 ARS
es-CL | <p>Normal: $39.990</p><p>Internet: $29.990</p> | 29990 CLP
es | <p>Envío gratis a partir de 50 €</p><p>19'95 €</p> | 19.95 EUR
pt-BR | <p>De: R$ 299,90</p><p>Por: R$ 199,90</p><p>ou 10x de R$ 19,99 sem juros</p> | 199.90 BRL
pt-BR | <p>em até 10x de <b>R$ 19,99</b></p><p>R$ 199,90</p> | 199.90 BRL
it | <p>Risparmi 10,00 €</p><p>€ 39,90 IVA inclusa</p> | 39.90 EUR
nl | <p>Adviesprijs 129,-</p><p class="sales-price">99,-</p> | 99.00 EUR
nl | <p>Gratis verzending vanaf € 20</p><p>van € 34,99 voor € 24,99</p> | 24.99 EUR
sv | <p>Medlemspris 199:-</p><p>Ord. pris 249:-</p> | 249.00 SEK
sv | <p>1 495 kr</p><p>Delbetala från 125 kr/mån</p> | 1495.00 SEK
nb | <p>Før 1 999,-</p><p>1 499,-</p> | 1499.00 NOK
da | <p>Spar 200 kr.</p><p>1.299,00 kr.</p> | 1299.00 DKK
fi | <p>alk. 12,50 €/kk</p><p>299,00 €</p> | 299.00 EUR
pl | <p>Najniższa cena z 30 dni przed obniżką: 89,99 zł</p><p>99,99 zł</p> | 99.99 PLN
pl | <div class="price"><span>1 299</span><span>99</span><span>zł</span></div><p>Rata od 43,33 zł</p> | 1299.99 PLN
cs | <p>bez DPH 826 Kč</p><p>999 Kč</p> | 999.00 CZK
hu | <p>12 990 Ft</p><p>(10 228 Ft + ÁFA)</p> | 12990.00 HUF
ro | <p>PRP: 349,99 Lei</p><p>1.249<sup>99</sup> Lei</p> | 1249.99 RON
bg | <p>Цена: 49,90 лв.</p> | 49.90 BGN
el | <p>Άτοκες δόσεις από 12,42 €</p><p>149,00 €</p> | 149.00 EUR
tr | <p>3 x 433,30 TL taksit</p><p>1.299,90 TL</p> | 1299.90 TRY
tr | <p>500 TL ve üzeri kargo bedava</p><p>349,90 TL</p> | 349.90 TRY
ru | <p>от 1 250 ₽ в месяц</p><p>14 990 ₽</p><p>+ 450 ₽ бонусами</p> | 14990.00 RUB
uk | <p>Безкоштовна доставка від 1000 грн</p><p>749 грн</p> | 749.00 UAH
ja | <p>3,980円以上で送料無料</p><p>2,980円（税込）送料無料</p> | 2980 JPY
ja | <p>本体価格 3,000円（税込 3,300円）</p> | 3300 JPY
ja | <p>¥3,000 (税込 ¥3,300)</p> | 3300 JPY
ja | <p>通常価格：5,500円</p><p>販売価格：4,400円(税込)</p><p>送料 660円</p> | 4400 JPY
ja | <p>送料無料 4,400円</p> | 4400 JPY
zh-CN | <p>满199元减20元</p><p>价格 ¥128.00</p><p>会员价 ¥108.00</p> | 128.00 CNY
zh-TW | <p>原價 NT$1,280</p><p>特價 NT$990</p> | 990.00 TWD
ko | <table><tr><th>소비자가</th><td>39,000원</td></tr><tr><th>판매가</th><td>29,000원</td></tr><tr><th>적립금</th><td>290원</td></tr><tr><th>배송비</th><td>3,000원 (50,000원 이상 구매 시 무료)</td></tr></table> | 29000 KRW
vi | <p>1.290.000₫</p><p>Trả góp từ 215.000₫/tháng</p> | 1290000 VND
th | <p>฿1,290</p><p>ผ่อน ฿129 x 10 เดือน</p> | 1290.00 THB
id | <p>Rp149.000</p><p>Ongkir mulai Rp9.000</p> | 149000.00 IDR
ar-SA | <p>شحن مجاني للطلبات فوق ٢٠٠ ر.س</p><p>١٤٩٫٠٠ ر.س</p> | 149.00 SAR
ar-KW | <p>12.750 د.ك</p> | 12.750 KWD
he | <p>מחיר מועדון ₪79.90</p><p>₪99.90</p> | 99.90 ILS
fa | <p>۱٬۲۵۰٬۰۰۰ تومان</p> | 1250000.00 null
lt | <p>Kaina su kortele 7,99 €</p><p>9,99 €</p> | 9.99 EUR
et | <p>Kuumakse alates 9,10 €</p><p>219 €</p> | 219.00 EUR
hr | <p>Besplatna dostava iznad 40 €</p><p>24,90 €</p> | 24.90 EUR
sr | <p>12.999 RSD</p><p>541 RSD mesečno</p> | 12999.00 RSD
`
  .trim()
  .split('\n')
  .map((row) => row.split(' | '));

test.each(BLOCKS)('%s: %s', (lang, block, due) => {
  const { offer, explanation } = read(page(block + BUY, { lang }));
  const trail = explanation.candidates.map(({ amount, rule }) => `${amount} ${rule}`).join(', ');
  expect(offer.price ? `${offer.price} ${offer.currency}` : 'none', trail).toBe(due);
});

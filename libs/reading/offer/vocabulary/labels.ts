import { phrases } from '#reading/page';

export const SKU_LABEL = phrases({
  en: 'sku, item no, item number, item code, item, product code, product no, product number, product id, article no, article number, art. no, art no, stock code, web code, catalogue number, ref, reference, code, sku no, sku number, item id, item ref, product ref, article, article code, style, style no, style number, style code, stock no, stock number, cat no, catalog no, catalog number, order code, our ref, web id',
  de: 'artikelnummer, artikelnr, artikel nr, art. nr, art nr, bestellnummer, bestell nr, produktnummer, produkt nr, artikel id, artikelcode, produktcode, art',
  romance:
    'code article, code produit, referencia, codigo, codigo de producto, codigo do produto, cod, codice, codice articolo, codice prodotto, cod produs, reference produit, ref. produit, ref produit, codigo del producto, codigo de articulo, numero de articulo, n. articolo, riferimento, cod. art, codul produsului',
  north: 'productcode, varenummer, varenr, tuotenumero, tuotekoodi, tootekood, artnr, produktnr, tuotenro',
  central:
    'kod produktu, kod towaru, nr ref, indeks, kod, kod zbozi, katalogove cislo, cikkszam, sifra, sifra izdelka, prekes kodas, preces kods, kod produktu, numer katalogowy, nr katalogowy, symbol, objednaci cislo, cislo produktu, termekkod',
  other:
    'артикул, код товара, код товару, код, κωδικος, κωδικος προιοντος, urun kodu, stok kodu, ma san pham, รหัสสินค้า, رمز المنتج, מק"ט',
  cjk: '商品番号, 商品コード, 品番, 商品编号, 商品編號, 货号, 貨號, 상품코드, 상품번호',
});

export const GTIN_LABEL = phrases({
  any: 'ean, ean 13, ean code, gtin, upc, isbn, isbn 13, barcode, jan, janコード, штрихкод',
});

export const BRAND_LABEL = phrases({
  any: `brand, brand name, manufacturer, make, marke, hersteller, marque, fabricant, marca, fabricante, produttore, merk, fabrikant, varumarke, mærke, merke, tillverkare, producent, merkki, tuotemerkki,
    valmistaja, marka, znacka, vyrobce, gyarto, producator, бренд, производитель, виробник, торговая марка, κατασκευαστης, thuong hieu, merek, ブランド, メーカー, 品牌, 브랜드, 제조사`,
});

export const MODEL_LABEL = phrases({
  any: `model, model no, model number, model code, item model number, mpn, mfr, mfr part, mfr part no, mfr. part no, mfg part, manufacturer part number, manufacturer's part number, manufacturer number,
    manufacturer code, part number, modell, modellnummer, modell nr, herstellernummer, hersteller nr, herstellerartikelnummer, hersteller art. nr, herst. nr, herst. art. nr, modele, numero du modele*, reference fabricant, ref. fabricant, reference constructeur,
    modelo, numero de modelo*, referencia del fabricante, modello, numero modello*, codice produttore, modelnummer, typenummer, fabrikantcode, malli, kod producenta, kod vyrobce, модель, код производителя, model kodu, 型番, メーカー型番, 型号, 型號, 모델명`,
});

export const QUANTITY_LABEL = phrases({
  any: `pack size, pack quantity, package quantity, item package quantity, quantity per pack, units per pack, pieces per pack, unit count, verpackungseinheit, vpe, packungsgroße, packungsinhalt, stuckzahl, inhalt,
    conditionnement, contenu, unidades por *, contenido, pezzi per confezione, aantal per verpakking, aantal stuks, inhoud, antal per *, liczba sztuk*, ilosc w opakowaniu, pocet kusu*, количество в упаковке, 入数, 入り数, 内容量`,
});

/** Words right before a seller's name. */
export const SOLD_BY = phrases({
  any: `sold by, sold and shipped by, sold & shipped by, seller, verkauf durch, verkauf und versand durch, verkauft von, verkauft durch, verkaufer, vendu par, vendu et expedie par, vendeur, vendido por, vendido y enviado por,
    vendido e entregue por, vendedor, venduto da, venduto e spedito da, venditore, verkoop door, verkocht door, verkoper, saljs av, saljare, sælges af, selges av, myyja, sprzedawca, sprzedaje, sprzedawane przez, prodejce, prodava,
    vandut de, vandut si livrat de, satici, продавец, продавець, 販売元, 出品者, 판매자, 卖家, 賣家`,
});

export const NO_VALUE = phrases({
  any: `n/a, na, none, null, undefined, unknown, default, other, generic, unbranded, no brand, does not apply, not applicable, my store, markenlos, nicht zutreffend, unbekannt, sonstige, sans marque, non applicable, generique,
    sin marca, no aplicable, generico, senza marca, non applicabile, merkloos, brak, без бренда`,
});

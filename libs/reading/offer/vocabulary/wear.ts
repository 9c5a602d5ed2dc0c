import { phrases } from '#reading/page';

export const CONDITION_LABEL = phrases({
  any: `condition, item condition, grade, zustand, artikelzustand, etat, estado, condicion, condizion*, condicao, staat, conditie, skick, stand, tilstand, kunto, stan, stav, allapot, stare,
    состояние, стан, durum*, 状態, コンディション, 상태, 成色, 商品狀況`,
});

export const NEW = phrases({
  any: 'new, brand new, neu, neuware, neuf, nuevo, nuovo, novo, nieuw, ny, uusi, nowy, novy, nove, uj, nou, новый, новое, новий, yeni, sifir, 新品, 全新, 새상품',
});

const REFURBISHED_WORDS = {
  any: `refurbished, renewed, reconditioned, remanufactured, recertified, generaluberholt*, wiederaufbereitet*, reconditionne*, remis a neuf, reacondicionad*, ricondizionat*, rigenerat*,
    recondicionad*, gereviseerd*, renoverad*, rekonditionerad*, odnowion*, poleasingow*, repasovan*, felujitott, восстановленн*, yenilenmis, 整備済*, 再生品, 리퍼*, 翻新, 整新`,
};
export const REFURBISHED = phrases(REFURBISHED_WORDS);

const SECOND_HAND_WORDS = {
  any: `used, pre owned, second hand, open box, b stock, ex display, like new, pre loved, gebraucht*, b ware, wie neu, neuwertig, occasion, usad*, segunda mano, seminov*, usat*, seconde main,
    comme neuf, como nuevo, come nuovo, tweedehands, tweedekans, gebruikt, als nieuw, som ny, jak nowy, como novo, begagna*, brugt*, brukt*, kaytet*, uzywan*, pouzit*, rozbalen*, zanovni, hasznalt, resigilat*, б/у, ikinci el,
    μεταχειρισμεν*, มือสอง, مستعمل, יד שניה, 中古, 二手, 중고, rucklaufer, retourdeal, fyndvara, demovare, powystawow*, уценен*, уцінен*, hang cu, bekas, 福利品`,
};
export const SECOND_HAND = phrases(SECOND_HAND_WORDS);

/** Words by a price that is not the shop's own for a new item. */
export const USED = phrases({
  refurbished: REFURBISHED_WORDS.any,
  secondHand: SECOND_HAND_WORDS.any,
  elsewhere: `other sellers, other offers, more buying choices, andere angebote, andere verkaufer, aussteller, autres vendeurs, otros vendedores, occasions, outlet od`,
});

/** Folded words without "used" as a verb: "can be used", "used for baking". */
export const withoutVerbs = (words: string) =>
  words.replace(
    /\b(?:be|been|is|are|was|when|if|\w{3,}(?<!light|gent|bare|hard)ly) used\b|\bused (?:to|on|with|as|by|for \p{L})/gu,
    '',
  );

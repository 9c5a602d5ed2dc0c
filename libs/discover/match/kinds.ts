import { fold, phrases, USED } from '#extract';
import { mentions, termsOf, wordsOf } from '../words.js';

const ACCESSORIES = termsOf(
  `case cover sleeve skin protector charger cable adapter strap band mount holder stand bracket dock filter refill replacement spare
  lid gasket seal bag pouch battery remote blade brush nozzle cartridge toner descaler cleaner tin mould mold accessory attachment
  hülle tasche halterung ladegerät ersatz ersatzteil ersatzfilter zubehör deckel akku coque housse étui chargeur filtre funda cargador
  filtro repuesto custodia ricambio capa hoes`,
);
const WITH = phrases({ any: 'with, incl*, inkl*, and, plus, mit, und, avec, con, com, met' });
const FOR = phrases({
  any: 'for, fits, compatible, suitable, fur, passend, kompatibel, pour, para, per, voor',
});
/** Words that make another model of a name. */
const EDITIONS = new Set('pro max plus mini ultra lite air se xl xxl slim junior kids ii iii iv'.split(' '));
const COLOURS = new Set(
  'black white red blue green yellow grey gray silver gold pink purple orange brown beige schwarz weiß rot blau grun grau noir blanc rouge bleu vert negro blanco nero bianco'.split(
    ' ',
  ),
);

/** The accessory words of a name, but for those of what comes with the product. */
function accessoriesIn(name: string): string[] {
  const text = fold(name);
  const included = Math.min(
    WITH.within.exec(text)?.index ?? Infinity,
    text.includes(' + ') ? text.indexOf(' + ') : Infinity,
  );
  return termsOf(text.slice(0, included)).filter((term) => ACCESSORIES.includes(term));
}

/** Whether `name` is of something that goes with `product`, and is not that product. */
export function isAccessoryOf(name: string, product: string): boolean {
  if (accessoriesIn(name).some((term) => !termsOf(product).includes(term))) return true;
  const text = fold(name);
  const at = FOR.within.exec(text)?.index;
  if (at === undefined || FOR.within.test(fold(product))) return false;
  const shared = (part: string) => termsOf(product).filter((term) => mentions(part, term)).length;
  return shared(text.slice(at)) > shared(text.slice(0, at));
}

export const isUsed = (name: string) => USED.within.test(fold(name));

const among = (set: Set<string>, name: string) =>
  [...new Set(wordsOf(name.replace(/(?<=\w)\+/g, ' plus')).filter((word) => set.has(word)))].sort();
export const editionOf = (name: string) => among(EDITIONS, name).join();
export const coloursOf = (name: string) => among(COLOURS, name);

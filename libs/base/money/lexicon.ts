import { CURRENCY_CODES } from './currency.js';
import { fold, INVISIBLE } from './fold.js';
import { type IntlSpelling, intlNames, intlSigns } from './intl-vocabulary.js';
import * as vocabulary from './vocabulary.js';

/** The vocabulary's tables explain each kind. */
export type ClueKind = 'sign' | 'word' | 'doubtful' | 'local' | 'dash';

export type Clue = {
  /** Folded, in lower case. */
  key: string;
  /** The only accepted capitalisation, if there is only one. */
  exact: string | null;
  kind: ClueKind;
  currencies: readonly string[];
  /** The currency meant when no hint chooses another. */
  usual: string | null;
  countsCents?: boolean;
};

/** Clues by the first two and by the last two characters of their keys, longest first. */
export type Lexicon = { byStart: Map<string, Clue[]>; byEnd: Map<string, Clue[]> };

const EDGE_GAPS = new RegExp(`^[\\s${INVISIBLE}]+|(?<![\\s${INVISIBLE}])[\\s${INVISIBLE}]+$`, 'g');

/** Folded, without the spaces and bidi marks around it. */
export function plainSpelling(spelling: string): string {
  return fold(spelling).replace(EDGE_GAPS, '');
}

function spell(written: string, meaning: Omit<Clue, 'key' | 'exact'>): Clue[] {
  const plain = plainSpelling(written);
  const isCased = meaning.kind !== 'word' && plain !== plain.toLowerCase();
  const isAbbreviation = meaning.kind !== 'word' && /[\p{L}\p{M}]$/u.test(plain);
  // A full stop after a code ends the sentence.
  const forms = isAbbreviation && !/^[A-Z]{3}$/.test(plain.toUpperCase()) ? [plain, `${plain}.`] : [plain];
  return forms.map((form) => ({ ...meaning, key: form.toLowerCase(), exact: isCased ? form : null }));
}

function fromRows(rows: readonly vocabulary.VocabularyRow[], kind: ClueKind, countsCents = false): Clue[] {
  return rows.flatMap(([codes, spellings]) => {
    const currencies: string[] = codes.match(/[A-Z]{3}/g) ?? [];
    const usual = codes.match(/^[A-Z]{3}$|[A-Z]{3}(?=!)/)?.[0] ?? null;
    return spellings
      .split('|')
      .flatMap((written) => spell(written, { kind, currencies, usual, countsCents }));
  });
}

function fromIntl(found: IntlSpelling[], kindOf: (spelling: string) => ClueKind): Clue[] {
  const meanings = new Map<string, Set<string>>();
  for (const { spelling, currency } of found) {
    meanings.set(spelling, (meanings.get(spelling) ?? new Set<string>()).add(currency));
  }
  return [...meanings].flatMap(([spelling, codes]) => {
    const currencies = [...codes];
    const usual = codes.size === 1 ? (currencies[0] ?? null) : null;
    return spell(spelling, { kind: kindOf(spelling), currencies, usual });
  });
}

function intlClues(locale: string): Clue[] {
  const signs = [...intlSigns(locale, 'symbol'), ...intlSigns(locale, 'narrowSymbol')];
  return [
    // Intl's signs include bare letters, such as "K" and "Ar".
    ...fromIntl(signs, (sign) => (/\p{Sc}/u.test(sign) ? 'sign' : 'local')),
    ...fromIntl(intlNames(locale), () => 'word'),
  ];
}

/** Of two clues that match the same text, the earlier one is used. */
function index(clues: Clue[]): Lexicon {
  const lexicon: Lexicon = { byStart: new Map(), byEnd: new Map() };
  const file = (shelf: Map<string, Clue[]>, edge: string, clue: Clue) =>
    shelf.get(edge)?.push(clue) ?? shelf.set(edge, [clue]);
  for (const clue of clues.toSorted((a, b) => b.key.length - a.key.length)) {
    file(lexicon.byStart, clue.key.slice(0, 2), clue);
    file(lexicon.byEnd, clue.key.slice(-2), clue);
  }
  return lexicon;
}

let worldClues: Clue[] | undefined;

/** The clues known everywhere, and those of one locale. Asking Intl takes milliseconds: keep the result. */
export function buildLexicon(locale: string | null): Lexicon {
  worldClues ??= [
    ...fromRows(vocabulary.DOUBTFUL, 'doubtful'),
    ...fromRows(vocabulary.SIGNS, 'sign'),
    ...fromRows(
      vocabulary.LOCAL.filter(([code, spelling]) => code === spelling),
      'local',
    ),
    ...fromRows(
      CURRENCY_CODES.map((code) => [code, code]),
      'sign',
    ),
    ...fromRows(vocabulary.WORDS, 'word'),
    ...fromRows(vocabulary.LOCAL, 'local'),
    ...fromRows(vocabulary.DASHES, 'dash'),
    ...fromRows(vocabulary.CENT_SIGNS, 'sign', true),
    ...fromRows(vocabulary.LOCAL_CENT_SIGNS, 'local', true),
    ...intlClues('en'),
  ];
  return index(locale ? [...worldClues, ...intlClues(locale)] : worldClues);
}

/** What HTML says about a kind of element. */
export interface Tag {
  name: string;
  /** It has no content and no end tag. */
  isVoid: boolean;
  /** Its text stands on lines of its own. */
  isBlock: boolean;
  /** Its content is text up to this, whatever it looks like. */
  endOfRawText: RegExp | null;
  /** The open elements that its start tag ends. */
  closes: ReadonlySet<string> | null;
  /** Whether `/>` ends an element inside it; null if it has no say in that. */
  isForeign: boolean | null;
}

const setOf = (names: string) => new Set(names.split(/\s+/));

const VOID = setOf(
  'area base basefont br col command embed frame hr img input isindex keygen link meta param source track wbr',
);
const BLOCKS = setOf(
  `address article aside blockquote body br button caption center dd details dialog div dl dt fieldset figcaption
   figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol option p pre section select summary table
   tbody td tfoot th thead tr ul`,
);
const RAW_TEXT = setOf('script style title textarea xmp');
const FOREIGN = setOf('math svg');
const HTML_INSIDE_FOREIGN = setOf('mi mo mn ms mtext annotation-xml foreignobject desc title');
const CLOSED_BY: [closed: string, by: string][] = [
  [
    'p',
    `p h1 h2 h3 h4 h5 h6 address article aside blockquote details div dl fieldset figcaption figure footer form
     header hr main nav ol pre section table ul`,
  ],
  ['input option optgroup select button datalist textarea', 'select input output button datalist textarea'],
  ['option', 'option'],
  ['optgroup option', 'optgroup'],
  ['tr th td', 'tr'],
  ['th', 'th'],
  ['thead th td', 'td'],
  ['thead tbody', 'tbody tfoot'],
  ['head link script', 'body'],
  ['li', 'li'],
  ['dd dt', 'dd dt'],
  ['rt rp', 'rt rp'],
];
const CLOSES = new Map(
  CLOSED_BY.flatMap(([closed, by]) => [...setOf(by)].map((name) => [name, setOf(closed)] as const)),
);
const ENDS_OF_RAW_TEXT = new Map(
  [...RAW_TEXT].map((name) => [name, new RegExp(`</${name}[\\t\\n\\f\\r >]`, 'gi')]),
);

/** A name in lower case. A property key is interned, so that the engine compares and looks it up by address. */
export function nameOf(written: string): string {
  return Object.keys({ __proto__: null, [written.toLowerCase()]: true })[0] as string;
}

export function tagOf(written: string): Tag {
  const name = nameOf(written);
  return {
    name,
    isVoid: VOID.has(name),
    isBlock: BLOCKS.has(name),
    endOfRawText: ENDS_OF_RAW_TEXT.get(name) ?? null,
    closes: CLOSES.get(name) ?? null,
    isForeign: FOREIGN.has(name) ? true : HTML_INSIDE_FOREIGN.has(name) ? false : null,
  };
}

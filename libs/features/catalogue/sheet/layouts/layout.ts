import type { Cell } from '#base/tables';
import type { Listing } from '#features/products';
import type { ShopKey } from '../../shop-key.js';
import type { SheetField } from '../headers.js';

/** Columns that are no field themselves, each with the field that it goes into. */
export const HELPERS = {
  handle: 'variant',
  parent: 'variant',
  type: 'variant',
  option1: 'variant',
  option2: 'variant',
  option3: 'variant',
  optionName1: 'variant',
  optionName2: 'variant',
  optionName3: 'variant',
  option4: 'variant',
  option5: 'variant',
  condition: 'variant',
  multipack: 'variant',
  id: 'sku',
  salePrice: 'price',
  saleStart: 'price',
  saleEnd: 'price',
  sharedImage: 'image',
  standardCategory: 'category',
  tracker: 'ourStock',
  policy: 'ourAvailability',
  status: 'archived',
} as const satisfies Record<string, SheetField>;

export type Role = SheetField | keyof typeof HELPERS;

/** A row, by what its columns stand for. A role without a column is absent. */
export interface Line {
  row: number;
  cells: Partial<Record<Role, Cell>>;
  /** One for each column of competitors' pages. */
  urls: Cell[];
  /** It has more cells than the header. */
  isShifted: boolean;
  shopKey?: ShopKey;
  listing?: Listing | undefined;
}

/** Notes with one `text` are told once, with their rows. */
export type Note = (text: string, row: number, example?: string) => void;

/** The file of another program. In each text, a semicolon stands between headers. */
export interface Layout {
  name: 'shopify' | 'woocommerce' | 'google' | 'changedetection';
  /** A file that has all headers of one of these is of this layout. `!sku` asks for no column that a sheet would take for that field. */
  marks: string[];
  /** Each role's headers, the best first. */
  columns: Partial<Record<Role, string>>;
  /** Turns its lines into one for each product, with every field filled in. */
  products?(lines: () => Iterable<Line>, note: Note): Iterable<Line>;
}

const OPTIONS = ['option1', 'option2', 'option3', 'option4', 'option5'] as const;

export const optionsOf = ({ cells }: Line) => OPTIONS.flatMap((role) => cells[role]?.text || []);

export const cellOf = (text: string | undefined): Cell => ({ text: text ?? '' });

/** The first that holds anything. */
export const firstOf = (...cells: (Cell | undefined)[]) =>
  cells.find((cell) => cell?.text) ?? cells.find(Boolean);

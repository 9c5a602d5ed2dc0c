import type { FetchOptions } from '#reading/fetch';
import { type Guide, UNGUIDED } from '#reading/rules';

/** How a page is requested and read. Readings are shared only within one `key`. */
export interface Recipe {
  key: string;
  /** Stands for all that can make the shop send another page. */
  requestKey: string;
  guide: Guide;
  ignoreParams: string[];
  /** When the page is rendered. `auto` is when it shows no price without. */
  browser: 'auto' | 'always' | 'never';
  request: Omit<FetchOptions, 'pace' | 'validators'>;
}

export const PLAIN_RECIPE: Recipe = {
  key: '',
  requestKey: '',
  guide: UNGUIDED,
  ignoreParams: [],
  browser: 'auto',
  request: {},
};

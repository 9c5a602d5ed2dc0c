import { decodeHTML } from 'entities';
import { parseUrl } from '#reading/page';
import { clue, type Detail } from './detail.js';
import { declared, type View } from './view.js';

const MAX_TITLE_CHARS = 300;
const MAX_IMAGE_CHARS = 2000;

const named = (name: string | null | undefined) => [clue(name && decodeHTML(name.slice(0, MAX_TITLE_CHARS)))];

export const TITLE: Detail<string> = {
  finders: [
    { name: 'heading', reason: 'It heads the page.', offers: ({ title }) => named(title?.text) },
    {
      name: 'declared',
      reason: 'The markup calls the product so.',
      offers: ({ products }) => named(products.find(({ name }) => name)?.name),
    },
    {
      name: 'page-title',
      reason: 'The page calls itself so.',
      isLastResort: true,
      offers: ({ page }) => named(page.meta.get('og:title') ?? page.documentTitle),
    },
  ],
};

const located = ({ page }: View, written: string | undefined) => clue(parseUrl(written, page.url)?.href);

export const IMAGE: Detail<string> = {
  finders: [
    {
      name: 'declared',
      reason: "The markup gives it as the product's picture.",
      offers: (view) => [located(view, declared(view, 'image').find(Boolean)?.value)],
    },
    {
      name: 'preview',
      reason: 'The page gives it for previews.',
      isLastResort: true,
      offers: (view) => [located(view, view.page.meta.get('og:image'))],
    },
  ],
  sieves: [
    {
      name: 'not-a-link',
      reason: 'It is no web address of a usual length.',
      discards: (url) => !/^https?:/.test(url) || url.length > MAX_IMAGE_CHARS,
    },
  ],
};

import { escapeAttribute, escapeText } from 'entities';
import type { PageOptions } from '#reading/model';
import { type Element, stylesheetUrlsOf } from '#reading/page';
import type { Guide } from '#reading/rules';
import { openLesson } from './lesson.js';
import { amountsOf } from './teach.js';

const LEFT_OUT =
  /^(?:script|style|template|noscript|svg|math|iframe|object|embed|video|audio|link|meta|base|title|source|textarea)$/;
const KEPT_TAG =
  /^(?:a|b|i|u|s|p|h[1-6]|abbr|address|article|aside|bdi|blockquote|br|button|caption|center|code|dd|del|details|dialog|div|dl|dt|em|fieldset|figcaption|figure|font|footer|header|hr|img|input|ins|label|legend|li|main|mark|nav|ol|option|pre|section|select|small|span|strike|strong|sub|summary|sup|table|tbody|td|tfoot|th|thead|time|tr|ul|[a-z][a-z\d]*-[a-z\d-]*)$/;
const KEPT_ATTRIBUTE =
  /^(?:class|id|style|hidden|lang|dir|colspan|rowspan|open|type|value|placeholder|selected|checked|alt|width|height|aria-hidden|data-(?!pw)[a-z\d-]+)$/;
const EMPTY_TAG = /^(?:br|hr|img|input)$/;

/** A page as the picker shows it. It is written anew from the parsed text, so nothing in it can run or load. */
export interface View {
  /** Of `<html>` and `<body>`, which style rules often depend on. */
  attributes: { html: string; body: string };
  markup: string;
  styles: string[];
  stylesheetUrls: string[];
  amounts: ReturnType<typeof amountsOf>;
}

function attributesOf(element: Element | undefined): string {
  return Object.entries(element?.attribs ?? {})
    .filter(([name]) => KEPT_ATTRIBUTE.test(name))
    .map(([name, value]) => ` ${name}="${escapeAttribute(value)}"`)
    .join('');
}

export function viewOf(bytes: Uint8Array, options: PageOptions, guide: Guide): View {
  const lesson = openLesson(bytes, options, guide);
  const { page, fragments } = lesson.scene;
  const withAmount = new Set(fragments.map(({ element }) => element));
  const items = [...page.elements.slice(1), ...page.runs].sort(
    (a, b) => ('text' in a ? a.sourceStart : a.source.start) - ('text' in b ? b.sourceStart : b.source.start),
  );

  const open: { element: Element; closing: string }[] = [];
  const leftOut = new Set<Element | null>();
  let markup = '';
  for (const item of items) {
    const parent = 'text' in item ? item.element : item.parent;
    if (leftOut.has(parent) || ('tagName' in item && LEFT_OUT.test(item.tagName))) {
      if ('tagName' in item) leftOut.add(item);
      continue;
    }
    while (open.length > 0 && open.at(-1)?.element !== parent) markup += open.pop()?.closing;
    if ('text' in item) {
      markup += `${item.gap === 'none' ? '' : ' '}${escapeText(item.text)}`;
    } else if (/^(?:html|head|body)$/.test(item.tagName)) {
      open.push({ element: item, closing: '' });
    } else {
      const tag = KEPT_TAG.test(item.tagName) ? item.tagName : item.tagName === 'form' ? 'div' : 'span';
      markup += `<${tag} data-pw="${item.index}"${withAmount.has(item) ? ' data-pw-amount' : ''}${attributesOf(item)}>`;
      open.push({ element: item, closing: EMPTY_TAG.test(tag) ? '' : `</${tag}>` });
    }
  }

  const first = (tag: string) => page.elements.find(({ tagName }) => tagName === tag);
  return {
    attributes: { html: attributesOf(first('html')), body: attributesOf(first('body')) },
    markup,
    styles: page.styles.filter(({ element }) => !leftOut.has(element.parent)).map(({ text }) => text),
    stylesheetUrls: stylesheetUrlsOf(page),
    amounts: amountsOf(lesson),
  };
}

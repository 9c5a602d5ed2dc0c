import { fold } from '#base/text';
import { shopOf } from '#base/urls';
import { MAX_FORM_FIELDS, type PageOptions } from '#reading/model';
import { surveyPage } from '#reading/offer';
import { asList, isObject, loadPage, objectsIn, type Page, parseLooseJson, parseUrl } from '#reading/page';
import type { Form, FormField, SearchMethod } from '#reading/rules';
import { resolverOf } from '../links.js';
import { SEARCH } from '../vocabulary.js';
import { formsOf } from './form.js';
import { TERMS } from './request.js';

const KEYWORD_NAME =
  /^(?:q|s|k|w|kw|qs|st|text|terms?|query|keywords?|words?|ntt|_nkw|string)$|search|query|keyword/i;
const TOKEN_NAME = /token|csrf|xsrf|nonce|form_?key|viewstate|validation|session|^sid$/i;

export const spacedName = (name: string) =>
  fold(name.replace(/([a-z])(?=[A-Z])/g, '$1 ').replace(/[_.[\]$:]+/g, ' '));

/** The field that takes the keywords. */
export function keywordFieldOf({ fields }: Form): FormField | undefined {
  const texts = fields.filter(({ kind }) => kind === 'text');
  const isOther = ({ name }: FormField) => /price|min|max|zip|post|year/i.test(name);
  const likely = texts.filter((field) => !isOther(field));
  return (
    likely.find(({ name }) => KEYWORD_NAME.test(name)) ??
    likely.find(
      ({ name, label }) =>
        SEARCH.within.test(`${spacedName(name)} ${fold(label)}`) ||
        /keyword|stichwort|looking for/i.test(label),
    ) ??
    (texts.length === 1 ? likely[0] : undefined)
  );
}

const isToken = ({ kind, name }: FormField) => kind === 'hidden' && TOKEN_NAME.test(name);

/** A method as a profile keeps it: without the tokens of one visit. */
export function withoutTokens(method: SearchMethod): SearchMethod {
  return {
    ...method,
    fields: method.fields.map((field) => (isToken(field) ? { ...field, value: '' } : field)),
  };
}

function fromForms(page: Page): Form | undefined {
  const searches = formsOf(page).flatMap(({ form, buttons, about, isForbidden }) => {
    const button =
      buttons.find((one) => SEARCH.within.test(about(one).replace(about(undefined), ''))) ?? buttons[0];
    const keywords = keywordFieldOf(form);
    const isSearch =
      SEARCH.within.test(about(button)) ||
      (keywords && (KEYWORD_NAME.test(keywords.name) || SEARCH.within.test(fold(keywords.label))));
    const inputs = form.fields.filter(({ kind }) => kind !== 'hidden' && kind !== 'submit').length;
    if (!isSearch || inputs === 0 || form.fields.length > MAX_FORM_FIELDS || isForbidden(button)) return [];
    // A browser sends only the button that was pressed.
    const fields = form.fields.filter(
      ({ kind, name, value }) =>
        kind !== 'submit' || (name === button?.attribs.name && value === (button.attribs.value ?? '')),
    );
    return { form: { ...form, fields }, points: inputs + (keywords ? MAX_FORM_FIELDS : 0) };
  });
  const isOwn = ({ form }: (typeof searches)[number]) =>
    !!page.url && shopOf(form.action) === shopOf(page.url);
  return searches.filter(isOwn).sort((first, second) => second.points - first.points)[0]?.form;
}

/** Any placeholder for the keywords becomes `TERMS`; optional others are left empty. */
function fromTemplate(written: unknown, base: URL | null): Form | undefined {
  if (typeof written !== 'string') return undefined;
  const marked = written
    .replace(/\{(?:search_?term\w*|query|q|keywords?)\}/gi, 'SEARCH-TERMS')
    .replace(/\{[^{}]*\?\}/g, '');
  const url = parseUrl(marked, base);
  if (!url || !base || !/^https?:$/.test(url.protocol) || shopOf(url) !== shopOf(base)) return undefined;
  if (!`${url.pathname}${url.search}`.includes('SEARCH-TERMS') || marked.includes('{')) return undefined;
  return { action: url.href.replaceAll('SEARCH-TERMS', TERMS), method: 'GET', charset: 'utf-8', fields: [] };
}

function fromSearchAction(page: Page): Form | undefined {
  return page.source
    .scriptsWith(/SearchAction/, ({ attribs }) => /ld\+json/i.test(attribs.type ?? ''))
    .flatMap(({ text }) => objectsIn(parseLooseJson(text)))
    .filter(({ node }) => String(node['@type']).includes('SearchAction'))
    .flatMap(({ node }) => asList(node.target))
    .flatMap((target) => fromTemplate(isObject(target) ? target.urlTemplate : target, page.url) ?? [])[0];
}

/** How to search the shop whose page this is, or else the OpenSearch description that would tell. */
export function learnSearch(
  bytes: Uint8Array,
  options: PageOptions,
): { method: SearchMethod | null; descriptionUrl: string | null } {
  const { page } = surveyPage(bytes, options);
  const pageUrl = options.requestedUrl ?? options.url ?? '';
  const form = fromForms(page);
  const found = form ?? fromSearchAction(page);
  const link = page.elements.find(
    ({ tagName, attribs }) => tagName === 'link' && /opensearchdescription/.test(attribs.type ?? ''),
  );
  return {
    method: found
      ? { ...found, source: form ? 'form' : 'search-action', pageUrl, needsVisit: found.fields.some(isToken) }
      : null,
    descriptionUrl: resolverOf(page)(link?.attribs.href)?.href ?? null,
  };
}

export function learnOpenSearch(bytes: Uint8Array, pageUrl: string): SearchMethod | null {
  const [form] = loadPage(Buffer.from(bytes).toString(), null)
    .elements.filter(
      ({ tagName, attribs }) =>
        /(?:^|:)url$/.test(tagName) && attribs.type === 'text/html' && !/post/i.test(attribs.method ?? ''),
    )
    .flatMap(({ attribs }) => fromTemplate(attribs.template, parseUrl(pageUrl)) ?? []);
  return form ? { ...form, source: 'opensearch', pageUrl, needsVisit: false } : null;
}

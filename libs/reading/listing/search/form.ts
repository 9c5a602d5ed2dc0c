import { fold } from '#base/text';
import { MAX_FORM_OPTIONS } from '#reading/model';
import { contains, type Element, lineage, namesOf, type Page, plainText, writtenText } from '#reading/page';
import type { Form, FormField } from '#reading/rules';
import { resolverOf } from '../links.js';
import { NOT_A_SEARCH } from '../vocabulary.js';
import { supportsCharset } from './request.js';

const CONTROL_TAG = /^(?:input|select|button|textarea)$/;
const MAX_CONTROLS = 2000;
const MAX_LABEL_CHARS = 100;

const typeOf = ({ tagName, attribs }: Element) =>
  tagName === 'input' || tagName === 'button'
    ? (attribs.type?.toLowerCase() ?? (tagName === 'input' ? 'text' : 'submit'))
    : tagName;

function createLabeller(page: Page) {
  const byId = new Map(
    page.elements.filter(({ tagName }) => tagName === 'label').map((label) => [label.attribs.for, label]),
  );
  const runBefore = ({ firstRun }: Element) => page.runs[firstRun - 1];
  const near = (element: Element, run: Page['runs'][number] | undefined) =>
    run &&
    run.element.tagName !== 'option' &&
    lineage(element)
      .slice(1, 4)
      .some((box) => box.tagName !== 'body' && contains(box, run.element))
      ? run.text
      : '';
  const explicit = (element: Element) => {
    const label =
      (element.attribs.id && byId.get(element.attribs.id)) ||
      lineage(element)
        .slice(1, 3)
        .find(({ tagName }) => tagName === 'label');
    const runs = label
      ? page.runs.slice(label.firstRun, label.endRun).filter((run) => run.element.tagName !== 'option')
      : [];
    return runs.map(({ text }) => text).join(' ') || element.attribs['aria-label'] || element.attribs.title;
  };
  const short = (text: string) => plainText(text).slice(0, MAX_LABEL_CHARS);
  return {
    ofControl: (element: Element) =>
      short(`${explicit(element) || near(element, runBefore(element))} ${element.attribs.placeholder ?? ''}`),
    ofTick: (element: Element) => short(explicit(element) || near(element, page.runs[element.firstRun])),
    ofGroup(first: Element) {
      const set = lineage(first).find(({ tagName }) => tagName === 'fieldset')?.children[0];
      return short(set?.tagName === 'legend' ? writtenText(page, set) : near(first, runBefore(first)));
    },
  };
}

function fieldsOf(page: Page, controls: Element[], labels: ReturnType<typeof createLabeller>): FormField[] {
  const fields: FormField[] = [];
  for (const control of controls) {
    const { name, value, required, checked, multiple, disabled } = control.attribs;
    const type = typeOf(control);
    if (!name || disabled !== undefined || /^(?:button|reset|image)$/.test(type)) continue;
    const field: FormField = {
      name,
      kind: 'text',
      label: '',
      value: value ?? '',
      options: [],
      required: required !== undefined,
    };
    if (type === 'radio' || type === 'checkbox') {
      const option = { value: value ?? 'on', label: labels.ofTick(control), selected: checked !== undefined };
      const group = fields.find((other) => other.name === name && other.options.length > 0);
      if (group && group.options.length < MAX_FORM_OPTIONS) group.options.push(option);
      else if (!group)
        fields.push({
          ...field,
          kind: type === 'radio' ? 'one' : 'many',
          label: labels.ofGroup(control),
          value: '',
          options: [option],
        });
    } else if (type === 'select') {
      const options = page.elements
        .slice(control.index, control.lastIndex + 1)
        .filter(({ tagName, attribs }) => tagName === 'option' && !('disabled' in attribs))
        .slice(0, MAX_FORM_OPTIONS)
        .map((option) => {
          const label = writtenText(page, option).slice(0, MAX_LABEL_CHARS);
          return { value: option.attribs.value ?? label, label, selected: 'selected' in option.attribs };
        });
      if (multiple === undefined && options[0] && !options.some(({ selected }) => selected))
        options[0].selected = true;
      fields.push({
        ...field,
        kind: multiple === undefined ? 'one' : 'many',
        label: labels.ofControl(control),
        options,
      });
    } else if (type === 'submit' || type === 'hidden') {
      fields.push({ ...field, kind: type });
    } else {
      fields.push({
        ...field,
        label: `${labels.ofControl(control)}${type === 'search' ? ' search' : ''}`.trim(),
      });
    }
  }
  return fields;
}

/** Each form's controls: those that name it, and those inside it that name none. */
function controlsByForm({ elements }: Page): Map<Element, Element[]> {
  const isForm = ({ tagName }: Element) => tagName === 'form';
  const forms = elements.filter(isForm);
  const byId = new Map(forms.toReversed().map((form) => [form.attribs.id, form]));
  const controls = new Map(forms.map((form): [Element, Element[]] => [form, []]));
  for (const control of elements.filter(({ tagName }) => CONTROL_TAG.test(tagName))) {
    const owner = control.attribs.form ? byId.get(control.attribs.form) : lineage(control).find(isForm);
    const own = owner && controls.get(owner);
    if (own && own.length < MAX_CONTROLS) own.push(control);
  }
  return controls;
}

/** A page's forms, as a browser understands them. */
export function formsOf(page: Page) {
  const resolve = resolverOf(page);
  const labels = createLabeller(page);
  return [...controlsByForm(page)].flatMap(([element, controls]) => {
    const { action, method, name = '', 'accept-charset': accepted } = element.attribs;
    const url = action ? resolve(action) : page.url;
    if (!url) return [];
    const charset = [accepted, page.charset].find((one) => one && supportsCharset(one)) ?? 'utf-8';
    const form: Form = {
      action: url.href,
      method: method?.toUpperCase() === 'POST' ? 'POST' : 'GET',
      charset,
      fields: fieldsOf(page, controls, labels),
    };
    const wordsOf = (button: Element | undefined) =>
      button
        ? `${writtenText(page, button)} ${button.attribs.value ?? ''} ${button.attribs.name ?? ''} ${button.attribs['aria-label'] ?? ''} ${button.attribs.alt ?? ''}`
        : '';
    const about = (button: Element | undefined) =>
      fold(
        `${namesOf(element)} ${name} ${element.attribs.role ?? ''} ${action ? url.pathname + url.search : ''} ${wordsOf(button)}`.replace(
          /([a-z])(?=[A-Z])/g,
          '$1 ',
        ),
      );
    const asksForSecrets = controls.some(
      (control) =>
        /^(?:password|email|file|textarea)$/.test(typeOf(control)) ||
        /e-?mail|passw|^(?:qty|quantity|add-to-cart)$/i.test(control.attribs.name ?? ''),
    );
    const orders = form.fields
      .filter(({ kind }) => kind === 'hidden')
      .map(({ value }) => (value.length < 40 ? value : ''))
      .join(' ');
    return {
      form,
      buttons: controls.filter((control) => /^(?:submit|image)$/.test(typeOf(control))),
      /** What the form and that button say of themselves, folded. */
      about,
      isForbidden: (button: Element | undefined) =>
        asksForSecrets || NOT_A_SEARCH.within.test(`${about(button)} ${fold(orders)}`),
    };
  });
}

import { createHash } from 'node:crypto';
import { found } from '#base/refusal';
import type { View } from '#reading/locators';
import type { ShopStore } from '../store.js';

const SCRIPT = `addEventListener('click', (event) => {
  event.preventDefault();
  const element = event.target.closest('[data-pw]');
  if (element) parent.postMessage({ picked: Number(element.dataset.pw) }, '*');
}, true);
addEventListener('load', () => document.querySelector('h1')?.scrollIntoView({ block: 'start', container: 'nearest' }));`;

// Pages hide themselves, or lock their scrolling, until their scripts have run.
const STYLE = `html, body { display: block !important; visibility: visible !important; opacity: 1 !important; overflow: auto !important }
[data-pw] { cursor: crosshair !important; pointer-events: auto !important }
[data-pw-amount] { outline: 2px dashed #2456d6 !important; outline-offset: 1px }
[data-pw]:hover:not(:has(:hover)) { outline: 2px solid #2456d6 !important; background-color: #2456d622 !important }`;

// Without allow-same-origin the page has an origin of its own, so even a script that did run would find no token.
const POLICY = [
  'sandbox allow-scripts',
  "default-src 'none'",
  `script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`,
  "style-src 'unsafe-inline'",
  'img-src data:',
  'font-src data:',
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'self'",
].join('; ');

/** The picker's document, with the page's style sheets written into it. */
export function pickerDocument({ attributes, markup, styles }: View, stylesheets: string[]): string {
  const style = (css: string) => `<style>${css.replace(/<(?=\/style)/gi, '\\3c ')}</style>`;
  const head = `<meta charset="utf-8"><script>${SCRIPT}</script>${[...stylesheets, ...styles, STYLE].map(style).join('')}`;
  return `<!doctype html><html${attributes.html}><head>${head}</head><body${attributes.body}>${markup}`;
}

/** A frame cannot send a token, so the snapshot's id admits to its view. */
export const createPickerView = (store: Pick<ShopStore, 'snapshots' | 'now'>) => async (id: string) => ({
  html: found(await store.snapshots.get(id, store.now()), 'snapshot').view,
  policy: POLICY,
});

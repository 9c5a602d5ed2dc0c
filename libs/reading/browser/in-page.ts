// Code that runs in a shop's page. It is text, since the rest of the project is compiled without the DOM.

/** Timers that are longer are those of sliders and pop-ups. */
const SHORT_TIMER_MS = 3000;

/** Runs before the page's own scripts, and counts the short timers that they still wait for. */
export const COUNT_TIMERS = `(() => {
  const pending = new Set();
  const { setTimeout: set, clearTimeout: clear } = window;
  window.setTimeout = (act, delay, ...rest) => {
    const id = set(act, delay, ...rest);
    if (delay > 0 && delay <= ${SHORT_TIMER_MS}) {
      pending.add(id);
      set(() => pending.delete(id), delay);
    }
    return id;
  };
  window.clearTimeout = (id) => {
    pending.delete(id);
    clear(id);
  };
  let changes = 0;
  new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, characterData: true });
  Object.defineProperty(window, '__activity', { get: () => ({ timers: pending.size, changes }) });
})()`;

export const ACTIVITY = `({ ...window.__activity, isLoaded: document.readyState === 'complete' })`;

export interface Activity {
  timers?: number;
  changes?: number;
  isLoaded: boolean;
}

/**
 * The page as HTML that reads the way it looks: shadow trees stand in their hosts' place, fields have their
 * present values, and what styles hide or cross out says so itself. Null if that is over `maxChars`.
 */
export const snapshot = (maxChars: number) => String.raw`(() => {
  const escape = (text) => text.replace(/[&<>"]/g, (sign) => '&#' + sign.charCodeAt(0) + ';');
  const childrenOf = (node) => {
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    return slotted.length > 0 ? slotted : [...(node.shadowRoot ?? node).childNodes];
  };
  function write(node, isShown) {
    if (node.nodeType === Node.TEXT_NODE) return escape(node.data);
    if (node.nodeType !== Node.ELEMENT_NODE) return '';
    const tag = node.localName;
    if (/^(?:noscript|template|iframe)$/.test(tag)) return '';
    const attributes = new Map([...node.attributes].map(({ name, value }) => [name, value]));
    const look = isShown && !/^(?:head|script|style|link|meta|option)$/.test(tag) ? getComputedStyle(node) : null;
    const isHidden = look && (look.display === 'none' || (look.visibility === 'hidden' && !node.firstElementChild));
    const style = isHidden ? 'display:none' : look?.textDecorationLine.includes('line-through') && 'text-decoration:line-through';
    if (style) attributes.set('style', style + ';' + (attributes.get('style') ?? ''));
    for (const state of tag === 'option' ? ['selected'] : tag === 'input' ? ['checked'] : [])
      node[state] ? attributes.set(state, '') : attributes.delete(state);
    const opening = '<' + tag + [...attributes].map(([name, value]) => ' ' + name + '="' + escape(value) + '"').join('') + '>';
    if (/^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/.test(tag)) return opening;
    const content = /^(?:script|style)$/.test(tag)
      ? node.textContent.replace(/<\/(?=script|style)/gi, '<\\/')
      : childrenOf(node).map((child) => write(child, look && !isHidden)).join('');
    return opening + content + '</' + tag + '>';
  }
  const html = '<!doctype html>' + write(document.documentElement, true);
  return html.length > ${maxChars} ? null : html;
})()`;

import { load } from 'cheerio/slim';
import { query } from 'jsonpath-rfc9535';
import { RE2JS } from 're2js';
import type { Locator } from './rules.js';

/** Why a locator cannot be run, and which of its fields is at fault; null if it can. */
export function faultOfLocator({ css, json, regex, attribute }: Locator) {
  if (!css && !json && !regex) return { field: 'css', message: 'give css, json or regex' };
  if (css && json) return { field: 'json', message: 'cannot stand beside css' };
  if (attribute && !css) return { field: 'attribute', message: 'needs css' };
  // Both would run on a backtracking engine.
  if (json && /\b(?:match|search)\s*\(/.test(json))
    return { field: 'json', message: 'must not call match() or search(); use regex' };
  // Cheerio would build such a string as markup.
  if (css?.trim().startsWith('<')) return { field: 'css', message: 'must be a selector, not HTML' };
  const trials = {
    css: () => css && load('<p>a</p>')(css),
    json: () => json && query({}, json),
    regex: () => regex && RE2JS.compile(regex),
  };
  for (const [field, trial] of Object.entries(trials)) {
    try {
      trial();
    } catch (error) {
      return { field, message: `is not valid: ${(error as Error).message.slice(0, 200)}` };
    }
  }
  return null;
}

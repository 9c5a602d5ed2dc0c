import { shopOf } from '#base/urls';

/** What a browser asks for. */
export interface Asked {
  url: string;
  method: string;
  /** Names in lower case. */
  headers: Record<string, string>;
  body: string | undefined;
  /** Chromium's name for what it is, such as `Script` or `XHR`. */
  type: string;
  isOfMainFrame: boolean;
  /** The request that was redirected to this one, or to one before it. */
  first?: Asked | undefined;
}

/** Pages and data wait for the shop's turn, and robots.txt can forbid them. Assets are static files. */
export type Kind = 'page' | 'data' | 'asset';

/** They would count us as a visitor, and no price depends on them. */
const TRACKERS = new Set(
  `google-analytics.com googletagmanager.com googleadservices.com googlesyndication.com doubleclick.net facebook.net
  facebook.com hotjar.com clarity.ms bing.com criteo.com criteo.net tiktok.com pinterest.com snapchat.com segment.io
  segment.com nr-data.net sentry.io klaviyo.com taboola.com outbrain.com`.split(/\s+/),
);

/** Null for what is not loaded: images, fonts, media, frames, beacons, prefetches, trackers and changes. */
export function kindOf({ url, method, headers, type, isOfMainFrame }: Asked, pageUrl: string): Kind | null {
  const target = URL.parse(url);
  if (!target || !/^https?:$/.test(target.protocol) || !isOfMainFrame || !/^(?:GET|POST)$/.test(method))
    return null;
  if (TRACKERS.has(shopOf(target)) && shopOf(target) !== shopOf(pageUrl)) return null;
  if (/prefetch/.test(`${headers.purpose} ${headers['sec-purpose']}`) || headers['next-router-prefetch'])
    return null;
  if (headers.accept === 'text/event-stream') return null;
  if (type === 'Document') return 'page';
  if (!/^(?:Script|Stylesheet|XHR|Fetch)$/.test(type)) return null;
  const isCode = /^(?:Script|Stylesheet)$/.test(type);
  // A script with a query and no file name is made for the occasion, as JSONP is.
  const isFile = /\.(?:[cm]?js|css|wasm)$/.test(target.pathname);
  const isStatic = isCode ? isFile || !target.search : target.pathname.endsWith('.wasm');
  return isStatic && method === 'GET' ? 'asset' : 'data';
}

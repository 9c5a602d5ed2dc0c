import type { Offer } from '../offer.js';
import type { Span } from '../page/element.js';
import { runAt } from '../page/layout.js';
import type { Grounds } from '../scratch.js';
import { matchesPattern } from './match.js';
import { digestOf, mask, noiseIn } from './noise.js';
import type { Pattern, Stretch } from './pattern.js';

const ANCHOR_CHARS = 32;

export function learnPattern(bytes: Buffer, offer: Offer, { scene, zone, spans }: Grounds): Pattern | null {
  const { page, products } = scene;
  const { html, visible } = page;
  const raw = bytes.toString('latin1');
  const shown =
    visible.runs.length > 0
      ? [
          {
            start: zone.start === 0 ? 0 : runAt(visible, zone.start).sourceStart,
            end: zone.end === visible.text.length ? html.length : runAt(visible, zone.end).sourceEnd,
          },
        ]
      : [];
  const all: Span[] = [...shown, ...spans, ...products.map(({ span }) => span)].sort(
    (a, b) => a.start - b.start,
  );
  const opens = (text: string) => [...text.matchAll(/</g)].map(({ index }) => index);
  const [inText, inBytes] = [opens(html), opens(raw)];
  if (inText.length !== inBytes.length) return null;
  const kept = noiseIn(Object.values(offer).join(' '));
  const ranges: Span[] = [];
  for (const { start, end } of all) {
    const range = {
      start: inBytes[inText.findLastIndex((at) => at <= start)] ?? 0,
      end: inBytes[inText.findIndex((at) => at >= end)] ?? raw.length,
    };
    const last = ranges.at(-1);
    if (last && range.start <= last.end) last.end = Math.max(last.end, range.end);
    else ranges.push(range);
  }
  const stretches = ranges.map(({ start, end }): Stretch => {
    const masked = mask(raw.slice(start, end), kept);
    return [masked.slice(0, ANCHOR_CHARS).split('\0', 1)[0] ?? '', masked.length, digestOf(masked)];
  });
  return matchesPattern({ stretches, kept }, bytes) ? { stretches, kept } : null;
}

import type { Offer } from '../offer.js';
import type { Grounds } from '../scratch.js';
import { type Evidence, evidenceOf } from './evidence.js';
import { checksumOf, countJsonLd, matchesPattern } from './match.js';
import { mask, tokensIn } from './noise.js';
import type { Pattern, Stretch } from './pattern.js';

// Evidence this close together is one stretch, which keeps the pattern small.
const JOINED_GAP_CHARS = 400;
const MAX_STRETCHES = 60;
const ANCHOR_CHARS = 64;
const MAX_TAGS_BACK = 400;
const ANCHORS_TRIED = 40;
const MAX_KEPT_TOKENS = 20;

/** Null if the evidence is too scattered, or cannot be found again in the bytes, as in UTF-16. */
export function learnPattern(page: Uint8Array, offer: Offer, grounds: Grounds): Pattern | null {
  const bytes = Buffer.from(page.buffer, page.byteOffset, page.length);
  const { html, url } = grounds.scene.page;
  const { pieces, literals } = evidenceOf(grounds);
  const evidence = joined(pieces, html);
  const kept = [...new Set(tokensIn([...Object.values(offer), url?.search, url?.hash].join(' ')))];
  if (evidence.length > MAX_STRETCHES || kept.length > MAX_KEPT_TOKENS) return null;
  const raw = bytes.toString('latin1');
  const inBytes = byteOffsets(
    html,
    raw,
    evidence.flatMap(({ start, end }) => [start, end]),
  );
  if (!inBytes) return null;

  const placed = [
    ...evidence.map(({ start, end, isData }) =>
      stretchOf(raw, { start: inBytes.get(start) ?? 0, end: inBytes.get(end) ?? 0, isData }, kept),
    ),
    ...literals.map((literal) => literalStretch(raw, literal)),
  ];
  const stretches = placed.sort((first, second) => first.at - second.at).map(({ stretch }) => stretch);
  const pattern = { stretches, kept, jsonLdBlocks: countJsonLd(bytes) };
  return matchesPattern(pattern, bytes) ? pattern : null;
}

/** Widens each piece to run from one `<` to another, and joins neighbours of one kind. */
function joined(evidence: Evidence[], html: string): Evidence[] {
  const pieces: Evidence[] = [];
  for (const { start, end, isData, endsAtAside } of evidence.toSorted(
    (a, b) => Number(a.isData) - Number(b.isData) || a.start - b.start,
  )) {
    const last = pieces.at(-1);
    const next = html.indexOf('<', end);
    const piece = {
      start: Math.max(0, html.lastIndexOf('<', start)),
      end: next < 0 ? html.length : next,
      isData,
      endsAtAside,
    };
    const gapChars = isData || last?.endsAtAside ? 0 : JOINED_GAP_CHARS;
    if (last?.isData !== isData || piece.start > last.end + gapChars) pieces.push(piece);
    else if (piece.end > last.end) Object.assign(last, { end: piece.end, endsAtAside });
  }
  return pieces;
}

/** In the encodings that extend ASCII, the nth `<` of the text is the nth such byte. */
function byteOffsets(html: string, raw: string, offsets: number[]): Map<number, number> | null {
  const wanted = new Set(offsets);
  const found = new Map([
    [0, 0],
    [html.length, raw.length],
  ]);
  let [inText, inRaw] = [html.indexOf('<'), raw.indexOf('<')];
  while (inText >= 0 && inRaw >= 0) {
    if (wanted.has(inText)) {
      if (html[inText + 1] !== raw[inRaw + 1] && html.charCodeAt(inText + 1) < 0x80) return null;
      found.set(inText, inRaw);
    }
    inText = html.indexOf('<', inText + 1);
    inRaw = raw.indexOf('<', inRaw + 1);
  }
  return inText === inRaw ? found : null;
}

function stretchOf(raw: string, { start, end, isData }: Evidence, kept: string[]) {
  const text = raw.slice(start, end);
  const masked = mask(text, isData, kept);
  const { anchor, offset, tagsBack } = chooseAnchor(raw, start, text, (piece) => mask(piece, isData, kept));
  const stretch: Stretch = [
    anchor,
    tagsBack,
    isData,
    text.length,
    checksumOf(text),
    masked.length,
    checksumOf(masked),
  ];
  return { at: start + offset, stretch };
}

function literalStretch(raw: string, literal: string) {
  const stretch: Stretch = [
    literal,
    0,
    true,
    literal.length,
    checksumOf(literal),
    literal.length,
    checksumOf(literal),
  ];
  return { at: raw.indexOf(literal), stretch };
}

/** The first tag in a stretch whose opening, up to any noise, the page has not had before; else the longest. */
function chooseAnchor(raw: string, start: number, text: string, masked: (piece: string) => string) {
  if (start === 0) return { anchor: '', offset: 0, tagsBack: 0 };
  let best = { anchor: text.slice(0, 1), offset: 0, tagsBack: 0 };
  const tried = new Set<string>();
  for (
    let offset = 0, tagsBack = 0;
    offset >= 0 && tried.size < ANCHORS_TRIED && tagsBack < MAX_TAGS_BACK;
    tagsBack++
  ) {
    const next = text.indexOf('<', offset + 1);
    const opening = text.slice(offset, Math.min(next < 0 ? text.length : next, offset + 10 * ANCHOR_CHARS));
    const stable = masked(opening);
    let length = 0;
    while (length < ANCHOR_CHARS && opening[length] !== undefined && opening[length] === stable[length])
      length++;
    const candidate = { anchor: opening.slice(0, length), offset, tagsBack };
    if (length > 3 && !tried.has(candidate.anchor) && raw.indexOf(candidate.anchor) === start + offset)
      return candidate;
    tried.add(candidate.anchor);
    if (length > best.anchor.length) best = candidate;
    offset = next;
  }
  return best;
}

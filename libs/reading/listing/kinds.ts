import type { Element } from '#reading/page';

const MAX_KINDS = 40;
const MAX_DEPTH = 80;
const MAX_NAMES = 8;
const MAX_CLASS_CHARS = 600;
// What tells like tiles apart: their place in a row, their product's id, its state.
const PARTICULAR =
  /\d{2}|(?:odd|even)$|^(?:first|last|alt|active|sale|new|featured|(?:in|out-?of)-?stock|sold-?out)$|^(?:is|has|product_(?:cat|tag))-/;

const classesOf = ({ attribs }: Element) =>
  (attribs.class ?? '')
    .slice(0, MAX_CLASS_CHARS)
    .split(/\s+/)
    .filter((name) => name && !PARTICULAR.test(name));
const skeletonOf = ({ children }: Element) =>
  children
    .slice(0, MAX_NAMES)
    .map(({ tagName }) => tagName)
    .join();

const innerClassesOf = ({ children }: Element) => children.slice(0, MAX_NAMES).flatMap(classesOf).join();

function areAlike(first: Element, second: Element): boolean {
  if (first.tagName !== second.tagName) return false;
  const [ones, others] = [classesOf(first), classesOf(second)];
  const areTwins = first.parent === second.parent && skeletonOf(first) === skeletonOf(second);
  if (ones.length === 0 || others.length === 0) return ones.length === others.length || areTwins;
  const shared = ones.filter((name) => others.includes(name)).length;
  // Generated classes may differ from tile to tile, while those inside agree.
  return (
    2 * shared >= Math.min(ones.length, others.length) ||
    (areTwins && first.children.length > 1 && innerClassesOf(first) === innerClassesOf(second))
  );
}

/**
 * Sorts a page's elements into kinds, from the root down: children of one kind are of one kind if they are alike.
 * So the tiles of a grid come together even when each row has a box of its own.
 */
export function kindsOf(root: Element, enters: (element: Element) => boolean): Element[][] {
  const kinds = [[root]];
  for (const parents of kinds) {
    if ((parents[0] as Element).depth >= MAX_DEPTH) continue;
    const found: Element[][] = [];
    for (const child of parents.flatMap(({ children }) => children).filter(enters)) {
      const kind = found.find(([first]) => areAlike(first as Element, child));
      if (kind) kind.push(child);
      else if (found.length < MAX_KINDS) found.push([child]);
    }
    kinds.push(...found);
  }
  return kinds;
}

/** Siblings of a kind's members that are of their shape, though they lack a part. */
export function withLookAlikes(members: Element[]): Element[] {
  const [model] = members;
  const known = new Set(members);
  const parents = new Set(members.map(({ parent }) => parent));
  return [...parents]
    .flatMap((parent) => parent?.children ?? [])
    .filter((one) => known.has(one) || (model && areAlike(model, one)));
}

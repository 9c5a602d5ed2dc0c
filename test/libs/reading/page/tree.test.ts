import { type AnyNode, isTag, isText } from 'domhandler';
import fc from 'fast-check';
import { parseDocument } from 'htmlparser2';
import { expect, test } from 'vitest';
import { decodePage, decodeSource, loadPage, stateDocuments } from '#reading/page';

const read = (html: string) => loadPage(decodeSource(Buffer.from(html), undefined).text, null);

const pieces = fc.constantFrom(
  ...`<div>|</div>|<DIV class=a>|</ div >|<p>|</p>|<li>|<td>|<tr>|<option>|<input>|<br/>|</br>|<b/>|</b>|<svg>|</svg>|<g/>|<g / >|<a href="?a&amp;b&copy=1" href='2'>|<i a = 'ÿ>€' b c=d/>|<i é€="1" é£="2" éÿ=3>|<i é€>|<i é₹>|<i __proto__="x"y>|<script>|<script/>|</SCRIPT >|<style>|</style>|<title>|</title>|<textarea>|</textarea>|<!--|<!-->|-->|<!doctype x>|<?x>|<![CDATA[|]]>|< |>|"|&euro;|&amp |&#36;|ÿ|€|😀|a| |\n`.split(
    '|',
  ),
);
const soup = fc.array(pieces, { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));

function outlineByLibrary(html: string) {
  const outline = { elements: [], text: '' };
  function visit(node: AnyNode, depth: number) {
    if (isText(node) && !/^(?:script|style|title|textarea)$/.test(node.parent.name))
      outline.text += node.data;
    if (!isTag(node)) return;
    outline.elements.push([depth, node.name, Object.entries(node.attribs)]);
    for (const child of node.children) visit(child, depth + 1);
  }
  for (const node of parseDocument(html).children) visit(node, 1);
  return outline;
}

test('any markup gives the elements, attributes and text that htmlparser2 finds', () => {
  fc.assert(
    fc.property(soup, (html) => {
      const { elements, runs } = read(html);
      const expected = outlineByLibrary(html);
      const found = elements.slice(1).map(({ depth, tagName, attribs }) => [
        depth,
        tagName,
        // The library's plain objects cannot hold this one.
        Object.entries(attribs).filter(([name]) => name !== '__proto__'),
      ]);
      expect(found).toEqual(expected.elements);
      expect(runs.flatMap(({ text }) => text.match(/\S/g)).join('')).toBe(expected.text.replace(/\s/g, ''));
    }),
    { seed: 3, numRuns: 3000 },
  );
});

test('any stretch of the source is the same as in the decoded page', () => {
  const text = fc
    .array(fc.constantFrom('a', 'é', 'ÿ', '€', '\u013c', '😀', '\uFEFF'))
    .map((all) => all.join(''));
  fc.assert(
    fc.property(text, fc.array(fc.tuple(fc.nat(12), fc.nat(12))), (written, stretches) => {
      const bytes = Buffer.from(written);
      const { html } = decodePage(bytes, undefined);
      const source = decodeSource(bytes, undefined).text;
      expect(source.whole()).toBe(html);
      expect(source.narrow).not.toContain('<');
      for (const [start, length] of stretches)
        expect(source.slice(start, start + length)).toBe(html.slice(start, start + length));
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('an element without an end tag ends where the next one starts', () => {
  const html = '<ul>€<li>one<li>two</ul>';
  const [, , first] = read(html).elements;
  expect(html.slice(first.source.start, first.source.end)).toBe('<li>one');
});

test('reads the row of Next.js that follows a text without a line between them', () => {
  const rows = '1:T7,a\n€ b2:{"price":5}\n3:I["price"]\n4:[{"price":6}]\n';
  const page = read(`<script>self.__next_f.push([1,${JSON.stringify(rows)}])</script>`);
  expect(stateDocuments(page).map(({ root }) => root)).toEqual([{ price: 5 }, [{ price: 6 }]]);
});

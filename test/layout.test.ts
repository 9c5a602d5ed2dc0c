import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

const root = join(import.meta.dirname, '..');
const read = (file) => readFileSync(join(root, file), 'utf8');
const under = (folder, names) => names.split(' ').map((name) => `libs/${folder}${name}`);

/** Each imports only those after it. */
const ORDER = [
  ...under('', 'client store queue actions'),
  ...under(
    'features/',
    'audit reports repricing signs assortments catalogue discovery products shops watches comparison notify access events',
  ),
  ...under('reading/', 'lookup browser replay listing locators rules offer page model fetch'),
  ...under(
    'base/',
    'local-servers telemetry tables shapes paging schedule refusal urls money gtin text memo package',
  ),
];
const DRIVERS = { mongodb: 'libs/store', bullmq: 'libs/queue', ioredis: 'libs/queue' };

const unitOf = (file) => /^(?:libs\/(?:features|reading|base)|libs|apps)\/[^/]+/.exec(file)?.[0];
const IMPORT = /^(?:import|export) (type )?(?:[^;'"=()]* from )?'([^']+)';|\bimport\('([^']+)'\)/gm;

function importsOf(file, source = read(file)) {
  return [...source.matchAll(IMPORT)].map(([, type, stated, loaded]) => {
    const name = stated ?? loaded;
    const path = name.startsWith('.') ? join(dirname(file), name).replace(/\.js$/, '.ts') : null;
    return {
      file,
      name,
      isType: !!type,
      target: name.startsWith('#') ? `libs/${name.slice(1)}/index.ts` : path,
    };
  });
}

function faultOf({ file, name, target }) {
  const [from, to] = [unitOf(file), target && unitOf(target)];
  const owner = DRIVERS[name.split('/')[0]];
  if (owner && owner !== from) return `only ${owner} talks to ${name}`;
  if (!to || to === from) return null;
  if (to.startsWith('apps/')) return from === 'apps/cli' ? null : 'only the command imports an app';
  if (!name.startsWith('#') || target !== `${to}/index.ts`) return 'a lib is entered through its index';
  if (from === 'apps/api' && Object.values(DRIVERS).includes(to)) return 'the API calls only actions';
  return ORDER.indexOf(to) > ORDER.indexOf(from) ? null : 'imports point down';
}

const files = ['apps', 'libs']
  .flatMap((folder) => readdirSync(join(root, folder), { recursive: true }).map((name) => join(folder, name)))
  .filter((file) => /\.tsx?$/.test(file));

test('every lib has a place in the order, and in the tree that the docs show', () => {
  const libs = new Set(files.map(unitOf).filter((unit) => unit.startsWith('libs/')));
  expect([...libs].sort()).toEqual(ORDER.toSorted());
  for (const lib of ORDER) expect(read('docs/architecture.md')).toContain(` ${lib.split('/').at(-1)}/`);
});

test('no import breaks the layout', () => {
  const imports = files.flatMap((file) => importsOf(file));
  expect(imports.length).toBeGreaterThan(files.length);
  expect(imports.filter(faultOf).map((one) => `${one.file}, ${one.name}: ${faultOf(one)}`)).toEqual([]);
});

test.each([
  ['libs/reading/offer/a.ts', "import type {\n  Watch,\n} from '#features/watches';", 'imports point down'],
  ['libs/features/watches/a.ts', "export * from '#features/products';", 'imports point down'],
  [
    'libs/features/watches/a.ts',
    "import { a } from '../events/ids.js';",
    'a lib is entered through its index',
  ],
  ['libs/base/money/a.ts', "import type { Db } from 'mongodb';", 'only libs/store talks to mongodb'],
  ['apps/worker/a.ts', "await import('../api/server.js');", 'only the command imports an app'],
  ['apps/api/a.ts', "import type { Store } from '#store';", 'the API calls only actions'],
])('in %s, %j is refused', (file, source, fault) => {
  expect(importsOf(file, source).map(faultOf)).toEqual([fault]);
});

test('watches does not load the extractor', () => {
  const loaded = new Set(['libs/features/watches/index.ts']);
  for (const file of loaded)
    for (const { target, isType } of importsOf(file))
      if (target && !isType && existsSync(join(root, target))) loaded.add(target);
  const reading = new Set([...loaded].map(unitOf).filter((unit) => unit.startsWith('libs/reading/')));
  expect([...reading].sort()).toEqual(under('reading/', 'fetch model rules'));
});

test('the docs link only to files that the package holds, and to headings that they have', () => {
  const packed = [...JSON.parse(read('package.json')).files, 'README.md', 'LICENSE'];
  const pages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  const links = ['README.md', 'CHANGELOG.md', ...pages.map((name) => `docs/${name}`)].flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)].map(([, file, anchor]) => ({
      page,
      target: file ? join(dirname(page), file) : page,
      anchor,
    })),
  );
  expect(links).toContainEqual({ page: 'docs/guide.md', target: 'docs/repricing.md', anchor: 'rules' });
  const anchorsOf = (page) =>
    [...read(page).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const isHeld = (target) => packed.includes(target.split('/')[0]) && existsSync(join(root, target));
  expect(
    links.filter(({ target, anchor }) => !isHeld(target) || (anchor && !anchorsOf(target).includes(anchor))),
  ).toEqual([]);
});

import { NO_RULES, UNGUIDED } from '#reading/rules';
import { spellingOf } from '../../libs/reading/locators/finding.js';
import { learn } from '../../libs/reading/locators/learn.js';
import { openLesson } from '../../libs/reading/locators/lesson.js';
import { readLesson } from '../../libs/reading/locators/read.js';
import type { LabelledPage } from './corpus.js';

const percent = (share: number) => `${(100 * share).toFixed(1)}%`.padStart(7);
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Every way to choose `count` of the items, in every order. */
function choices<T>(items: T[], count: number): T[][] {
  if (count === 0) return [[]];
  return items.flatMap((item) =>
    choices(
      items.filter((other) => other !== item),
      count - 1,
    ).map((rest) => [item, ...rest]),
  );
}

/** Teaches each choice of pages by their prices alone, and reads the host's other pages with no automatic price. */
function trialsOf(pages, examples: number) {
  return choices(pages, examples).flatMap((teachers) => {
    const shop = teachers.reduce((rules, { lesson, prices }) => {
      const learned = learn(lesson, { field: 'price', value: prices[0] }, rules);
      return typeof learned === 'string' ? rules : learned;
    }, NO_RULES);
    return pages
      .filter((page) => !teachers.includes(page))
      .map(({ id, lesson, prices }) => {
        const { price } = readLesson(lesson, { ...UNGUIDED, shop, automatic: false }).offer;
        const verdict =
          price === null ? 'none' : prices.includes(spellingOf('price', price)) ? 'right' : 'wrong';
        return {
          verdict,
          about: `${id}, taught by ${teachers.map((one) => one.id).join(' and ')}, gave ${price ?? 'nothing'}`,
        };
      });
  });
}

export function reportTeaching(corpus: LabelledPage[]) {
  const hosts = new Map();
  for (const page of corpus.filter(({ labels }) => labels.price?.length)) {
    const host = `${new URL(page.labels.url).host} ${page.labels.repo}`;
    hosts.set(host, [...(hosts.get(host) ?? []), page]);
  }
  const results = [...hosts.values()]
    .filter((pages) => pages.length > 1)
    .map((pages) => {
      const lessons = pages.map(({ id, bytes, labels: { url, price } }) => ({
        id,
        lesson: openLesson(bytes, { url }, UNGUIDED),
        prices: price.map((amount) => spellingOf('price', amount)),
      }));
      return [trialsOf(lessons, 1), trialsOf(lessons, 2)];
    });

  console.log('\ntaught on   hosts    right    wrong');
  for (const [index, name] of ['one page', 'two pages'].entries()) {
    const byHost = results.map((trials) => trials[index]).filter((trials) => trials.length > 0);
    const share = (wanted) =>
      mean(byHost.map((trials) => mean(trials.map(({ verdict }) => Number(verdict === wanted)))));
    console.log(
      `${name.padEnd(10)} ${String(byHost.length).padStart(6)}  ${percent(share('right'))}  ${percent(share('wrong'))}`,
    );
  }
  for (const { verdict, about } of results.flat(2)) if (verdict !== 'right') console.log(`  miss: ${about}`);
}

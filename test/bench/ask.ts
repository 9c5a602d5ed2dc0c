import { MongoClient } from 'mongodb';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { openStore } from '#store';
import { TEST_KEY } from '../support/key.js';
import { withRig } from '../support/rig.js';
import { median, report, timeMs } from './measure.js';

const PAGES = 1_000_000;
const SHOPS = 2000;
const BATCH = 10_000;
const RUNS = 15;

/** The lookups of `/v1/ask` among a million pages, of which one shop has half. No page is fetched. */
export function askAmongMillion() {
  return withRig({}, async (rig) => {
    const store = openStore(rig.settings.MONGODB_URL, {
      keepPagesMs: 0,
      key: TEST_KEY,
      onWaiting: console.error,
    });
    await store.ready;
    const random = xoroshiro128plus(1);
    // A few words are in a tenth of all titles, and most in very few.
    const word = () => `w${Math.floor(20_000 ** (uniformInt(random, 0, 999_999) / 1e6))}`;
    for (let from = 0; from < PAGES; from += BATCH) {
      const pages = Array.from({ length: BATCH }, (_, at) => ({
        url: `https://${at % 2 ? 'megastore' : `store${((from + at) / 2) % SHOPS}`}.example/p/${from + at}`,
        title: Array.from({ length: 6 }, word).join(' '),
        siteName: null,
      }));
      await Promise.all(pages.map(store.titles.put));
    }
    const mongo = new MongoClient(rig.settings.MONGODB_URL);
    report('pages', `${await mongo.db().collection('titles').countDocuments()}`);
    const lookups = {
      'a misspelt shop': () => store.titles.shopsLike('megastor'),
      'a small shop': () => store.titles.pagesWith('store7.example', 'w1 w2'),
      'the large shop, a common and a rare word': () =>
        store.titles.pagesWith('megastore.example', 'w1 w9000'),
      'the large shop, its commonest word': () => store.titles.pagesWith('megastore.example', 'w1'),
      'the large shop, five of its commonest words': () =>
        store.titles.pagesWith('megastore.example', 'w1 w2 w3 w4 w5'),
    };
    for (const [name, lookUp] of Object.entries(lookups)) {
      const times = [];
      for (let run = 0; run < RUNS; run += 1) times.push(await timeMs(lookUp));
      report(name, `${median(times).toFixed(1)} ms`);
    }
    await Promise.all([mongo.close(), store.close()]);
  });
}

import { eachOf } from '#base/paging';
import {
  authorInWords,
  type Client,
  changeInWords,
  countsInWords,
  DEEDS,
  deedInWords,
  type Input,
  type ItemOf,
  targetInWords,
} from '#client';
import { plain } from '../terminal.js';
import { deliver, type ExportOptions } from './export.js';
import { clipped, type OutputOptions, printItems, shortTime, type Table } from './output.js';
import { findWatch, productWithSku } from './subjects.js';
import { chooseList, type ListChoice } from './watchlist.js';

const MAX_CHANGES_CHARS = 100;

type Options = ExportOptions &
  OutputOptions &
  Pick<Input<'listAudit'>, 'actor' | 'action' | 'since' | 'until'>;

const ENTRY: Table<ItemOf<'listAudit'>> = {
  'TIME (UTC)': ({ at }) => shortTime(at),
  WHO: ({ actor }) => clipped(authorInWords(actor)),
  WHAT: ({ action }) => deedInWords(action),
  ON: ({ target }) => clipped(targetInWords(target)),
  CHANGES: (entry) =>
    clipped(entry.changes.map(changeInWords).join('; ') || countsInWords(entry), MAX_CHANGES_CHARS),
};

async function filterFor(api: Client, subject: string | undefined, options: ListChoice) {
  if (!subject) return options.list ? { watchlistId: (await chooseList(api, options)).id } : {};
  const watch = await findWatch(api, subject, options);
  if (watch) return { watchId: watch.id };
  // A product or a watch that has been deleted is known only by its id.
  if (/^[0-9a-f]{24}$/.test(subject))
    for (const filter of [{ productId: subject }, { watchId: subject }])
      if ((await api.listAudit({ ...filter, limit: 1 })).items.length > 0) return filter;
  const list = await chooseList(api, options);
  const product = !/^https?:\/\//i.test(subject) && (await productWithSku(api, list.id, subject));
  if (product) return { productId: product.id };
  throw new Error(plain(`"${list.name}" has nothing with the id, URL or SKU "${subject}".`));
}

export async function audit(api: Client, subject: string | undefined, options: Options): Promise<void> {
  const { actor, action, since, until } = options;
  if (action && !Object.hasOwn(DEEDS, String(action)))
    throw new Error(`--action must be one of ${Object.keys(DEEDS).sort().join(', ')}.`);
  const filter = { ...(await filterFor(api, subject, options)), actor, action, since, until };
  if (options.output)
    return deliver((format) => api.exportAudit({ ...filter, format }), 'audit log', options);
  await printItems(
    eachOf((paging) => api.listAudit({ ...filter, ...paging })),
    ENTRY,
    options,
    'No entry matches.',
  );
}

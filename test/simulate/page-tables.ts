import type { PageRecord, PageRecords } from '#reading/lookup';

export interface PageTable extends PageRecords {
  /** Called when a lookup has answered with a price. */
  onHit(at: Date): Promise<void>;
}

/** The product's policy: use extends no validity. Lookups run in turn, so a put is always the latest. */
export function createPageTable(): PageTable {
  const records = new Map<string, PageRecord>();
  return {
    get: async (key) => records.get(key) ?? null,
    async put(key, record) {
      records.set(key, record);
    },
    onHit: () => Promise.resolve(),
  };
}

/** The variant: every hit makes the page's reading and pattern look new. */
export function renewOnHit(pages: PageRecords): PageTable {
  let askedKey = '';
  return {
    get(key) {
      askedKey = key;
      return pages.get(key);
    },
    put: pages.put,
    async onHit(at) {
      const record = await pages.get(askedKey);
      if (!record?.learned) throw new Error('A hit left no pattern to renew.');
      await pages.put(askedKey, {
        ...record,
        reading: { ...record.reading, observedAt: at },
        learned: { ...record.learned, madeAt: at, uses: 0 },
      });
    },
  };
}

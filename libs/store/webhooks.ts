import type { Webhook } from '#webhooks';
import { batchedFind } from './batch.js';
import type { Collections } from './collections.js';
import { fromStored, given, insertNew, type Listed, listById, type Paging } from './documents.js';

export function createWebhooks({ webhooks, deliveries }: Collections) {
  const find = batchedFind(webhooks);

  return {
    insert: (values: Webhook[]) => insertNew(webhooks, values),

    async get(id: string): Promise<Webhook | null> {
      const found = await find(id);
      return found && fromStored(found);
    },

    list: (filter: { watchlistId?: string | undefined }, paging: Paging): Promise<Listed<Webhook>> =>
      listById(webhooks, given(filter), paging, 'oldest-first'),

    ofWatchlists: (ids: string[]): Promise<Webhook[]> =>
      webhooks
        .find({ watchlistId: { $in: ids } }, { sort: { _id: 1 } })
        .map(fromStored)
        .toArray(),

    /** With `whileSecret`, only if that is still the webhook's secret. Null if nothing was changed. */
    async update(id: string, fields: Partial<Webhook>, whileSecret?: string): Promise<Webhook | null> {
      const filter = given({ _id: id, secret: whileSecret });
      const updated = await webhooks.findOneAndUpdate(filter, { $set: fields }, { returnDocument: 'after' });
      return updated && fromStored(updated);
    },

    async remove(id: string): Promise<void> {
      await deliveries.deleteMany({ webhookId: id });
      await webhooks.deleteOne({ _id: id });
    },
  };
}

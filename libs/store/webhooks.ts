import type { NotifyStore } from '#features/notify';
import type { Collections } from './collections.js';
import { findAll, findOne, fromStored, insertNew, listById } from './documents.js';
import { ofLists } from './owners.js';

export function createWebhooks({ webhooks, deliveries }: Collections): NotifyStore['webhooks'] {
  return {
    insert: (values) => insertNew(webhooks, values),
    get: (id) => findOne(webhooks, { _id: id }),
    list: (watchlistIds, paging) => listById(webhooks, ofLists(watchlistIds), paging, 'oldest-first'),
    ofWatchlists: (ids) => findAll(webhooks, { watchlistId: { $in: ids } }, { sort: { _id: 1 } }),

    async update(id, fields, asLongAs) {
      const filter = { _id: id, ...asLongAs };
      const updated = await webhooks.findOneAndUpdate(filter, { $set: fields }, { returnDocument: 'after' });
      return updated && fromStored(updated);
    },

    async hold(url, until) {
      await webhooks.updateMany({ url }, { $max: { heldUntil: until } });
    },

    async noteRefusal({ id, url, format }, refusal, { disables }) {
      const $set = { refusal, failure: null, ...(disables && { disabledAt: refusal.at }) };
      return (await webhooks.updateOne({ _id: id, url, format }, { $set })).matchedCount === 1;
    },

    async forgetTrouble(id) {
      await webhooks.updateOne({ _id: id, disabledAt: null }, { $set: { refusal: null, failure: null } });
    },

    async remove(id) {
      await deliveries.deleteMany({ webhookId: id });
      await webhooks.deleteOne({ _id: id });
    },
  };
}

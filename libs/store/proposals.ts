import type { Proposal } from '#discoveries';
import type { Collections } from './collections.js';
import { fromStored, given, idsUnder, insertNew, type Listed, listById, type Paging } from './documents.js';

export interface ProposalFilter {
  watchlistId: string;
  ids?: string[] | undefined;
  status?: Proposal['status'] | undefined;
  productId?: string | undefined;
  minScore?: number | undefined;
}

export function createProposals({ proposals }: Collections) {
  return {
    /** Returns those that are new. One that was made before keeps its status. */
    add: (some: Proposal[]) => insertNew(proposals, some),

    ofProduct: (productId: string): Promise<Proposal[]> =>
      proposals.find(idsUnder(productId)).map(fromStored).toArray(),

    /** Each product's together. */
    list: ({ ids, minScore, ...fields }: ProposalFilter, paging: Paging): Promise<Listed<Proposal>> =>
      listById(
        proposals,
        given({
          ...fields,
          _id: ids && { $in: ids },
          score: minScore === undefined ? undefined : { $gte: minScore },
        }),
        paging,
        'oldest-first',
      ),

    async decide(id: string, decision: Pick<Proposal, 'status' | 'watchId'>): Promise<void> {
      await proposals.updateOne({ _id: id }, { $set: decision });
    },
  };
}

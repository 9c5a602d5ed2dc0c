import DataLoader from 'dataloader';
import type { Collection, Filter } from 'mongodb';

// A round trip costs several times what one more document in it does, so calls wait a moment for company.
const GATHER_MS = 5;
const MAX_BATCH_SIZE = 500;

/** Turns a function of many inputs into one of a single input, whose calls are run together. */
export function batched<Input, Output>(
  run: (inputs: readonly Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  const loader = new DataLoader(run, {
    cache: false,
    maxBatchSize: MAX_BATCH_SIZE,
    batchScheduleFn: (dispatch) => setTimeout(dispatch, GATHER_MS),
  });
  return (input) => loader.load(input);
}

export function batchedFind<T extends { _id: string }>(collection: Collection<T>) {
  return batched(async (ids: readonly string[]) => {
    const filter = { _id: { $in: [...new Set(ids)] } } as Filter<T>;
    const found = (await collection.find(filter, { batchSize: ids.length + 1 }).toArray()) as T[];
    const byId = new Map(found.map((document) => [document._id, document]));
    return ids.map((id) => byId.get(id) ?? null);
  });
}

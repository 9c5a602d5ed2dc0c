import DataLoader from 'dataloader';
import type { Collection, Filter } from 'mongodb';

// A round trip costs several times what one more document in it does, so calls wait a moment for company:
// longer if the last batch had some.
const QUIET_GATHER_MS = 3;
const BUSY_GATHER_MS = 30;
const MAX_BATCH_SIZE = 500;

/** Turns a function of many inputs into one of a single input, whose calls are run together. */
export function batched<Input, Output>(
  run: (inputs: readonly Input[]) => Promise<Output[]>,
): (input: Input) => Promise<Output> {
  let gatherMs = QUIET_GATHER_MS;
  function runBatch(inputs: readonly Input[]) {
    gatherMs = inputs.length > 1 ? BUSY_GATHER_MS : QUIET_GATHER_MS;
    return run(inputs);
  }
  const loader = new DataLoader(runBatch, {
    cache: false,
    maxBatchSize: MAX_BATCH_SIZE,
    batchScheduleFn: (dispatch) => setTimeout(dispatch, gatherMs),
  });
  return (input) => loader.load(input);
}

export function batchedFind<T extends { _id: string }>(collection: Collection<T>, projection?: object) {
  return batched(async (ids: readonly string[]) => {
    const filter = { _id: { $in: [...new Set(ids)] } } as Filter<T>;
    const found = (await collection.find(filter, { batchSize: ids.length + 1, projection }).toArray()) as T[];
    const byId = new Map(found.map((document) => [document._id, document]));
    return ids.map((id) => byId.get(id) ?? null);
  });
}

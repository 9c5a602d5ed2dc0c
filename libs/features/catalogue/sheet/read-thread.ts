import { SheetError } from '#base/tables';
import { type ReadOptions, readSheet } from './read.js';

const BATCH_SIZE = 1000;

/** As JSON, so that the receiving thread unpacks a batch at a time, and is never held for long. */
function inBatches(values: object[]) {
  const batches = Array.from({ length: Math.ceil(values.length / BATCH_SIZE) }, (_, index) =>
    JSON.stringify(values.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE)),
  );
  return { count: values.length, batches };
}

export default async function read({ bytes, options }: { bytes: Uint8Array; options: ReadOptions }) {
  try {
    const sheet = await readSheet(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), options);
    return { sheet: { ...sheet, products: inBatches(sheet.products), watches: inBatches(sheet.watches) } };
  } catch (error) {
    // An error loses its class between threads.
    if (error instanceof SheetError) return { refusal: { message: error.message, kind: error.kind } };
    throw error;
  }
}

import { type PageOptions, readFromScratch } from '#extract';
import { createBytesFreer } from './free-bytes.js';

const free = createBytesFreer();

export default function read({ bytes, options }: { bytes: Uint8Array; options: PageOptions }) {
  const result = readFromScratch(bytes, options);
  free(bytes);
  return result;
}

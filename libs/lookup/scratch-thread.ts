import { type PageOptions, readFromScratch } from '#extract';

export default function read({ bytes, options }: { bytes: Uint8Array; options: PageOptions }) {
  return readFromScratch(bytes, options);
}

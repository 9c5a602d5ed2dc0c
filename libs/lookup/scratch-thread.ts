import { type PageOptions, readFromScratch } from '#extract';

export default function read({ bytes, options }: { bytes: Uint8Array; options: PageOptions }) {
  return readFromScratch(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), options);
}

// Smaller buffers can be views of a pool or of a socket's memory, which others still use.
const MIN_OWN_BYTES = 128 * 1024;

/**
 * Returns a function that frees a page's bytes at once, leaving the buffer empty. Left to the
 * collector, every hundred pages would force a full collection, which costs as much as fetching them.
 */
export function createBytesFreer(): (bytes: Uint8Array) => void {
  const { port1: nowhere } = new MessageChannel();
  nowhere.close();
  return ({ buffer, length }) => {
    if (length >= MIN_OWN_BYTES) nowhere.postMessage(null, [buffer as ArrayBuffer]);
  };
}

import { Fault } from './fault.js';
import { tidyHead } from './tidy-head.js';

/** Security policies and cookies of large shops pass Node's 16 KB; this is what Chromium accepts. */
export const MAX_HEADER_BYTES = 256 * 1024;

const LINE_FEED = 0x0a;
const CHUNK_SIZE = /^([0-9a-f]{1,12})[ \t]*(?:;.*)?\r?\n$/is;

type Place = 'head' | 'chunk-size' | 'chunk-end' | 'trailer';

/**
 * Returns a function that takes the bytes of one answer as they come, and emits them with the head and
 * the chunks' framing in their strict form. It throws a Fault for what browsers refuse too.
 */
export function createAnswerTidier(host: string, emit: (bytes: Buffer) => void): (bytes: Buffer) => void {
  let place: Place = 'head';
  /** Bytes that pass as they are before the next line is due. Infinity leaves the rest to the parser. */
  let plainBytes = 0;
  let line = '';
  let head = '';
  /** Of lines, since the last bytes of the body. */
  let framingBytes = 0;

  const emitText = (text: string) => emit(Buffer.from(text, 'latin1'));
  const invalid = () => new Fault('passing', `${host} sent invalid HTTP.`);

  function endHead(): void {
    const tidy = tidyHead(head, host);
    if (tidy instanceof Fault) throw tidy;
    head = '';
    // Interim answers say nothing of use, and undici refuses a 100.
    if (tidy.status >= 100 && tidy.status < 200 && tidy.status !== 101) return;
    if (tidy.isChunked) place = 'chunk-size';
    else plainBytes = Infinity;
    emitText(tidy.text);
  }

  function takeLine(text: string): void {
    const isBlank = text === '\r\n' || text === '\n';
    if (place === 'head') {
      if (isBlank && head === '') return;
      // Something other than a web server may never send a blank line.
      if (head === '' && !/HTTP/i.test(text)) throw invalid();
      head += text;
      if (isBlank) endHead();
    } else if (place === 'chunk-size') {
      const size = CHUNK_SIZE.exec(text)?.[1];
      if (!size) throw invalid();
      plainBytes = Number.parseInt(size, 16);
      place = plainBytes > 0 ? 'chunk-end' : 'trailer';
      emitText(`${size}\r\n`);
    } else if (isBlank) {
      if (place === 'trailer') plainBytes = Infinity;
      place = 'chunk-size';
      emitText('\r\n');
    } else if (place === 'chunk-end') throw invalid();
  }

  return function take(bytes) {
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      if (plainBytes > 0) {
        end = Math.min(bytes.length, start + plainBytes);
        plainBytes -= end - start;
        framingBytes = 0;
        emit(bytes.subarray(start, end));
        continue;
      }
      end = bytes.indexOf(LINE_FEED, start) + 1 || bytes.length;
      framingBytes += end - start;
      if (framingBytes > MAX_HEADER_BYTES)
        throw new Fault('lasting', `The request to ${host} failed: the headers of its answer are too large.`);
      line += bytes.toString('latin1', start, end);
      if (bytes[end - 1] !== LINE_FEED) continue;
      takeLine(line);
      line = '';
    }
  };
}

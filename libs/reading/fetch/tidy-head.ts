// undici's parser has no lenient mode, and Node's still refuses a repeated Content-Length and misreads
// "Name : value". So a head is read here as browsers read it, and undici gets it in the strict form.
import { Fault } from './fault.js';

export type TidyHead = { status: number; isChunked: boolean; text: string };

type Field = [name: string, value: string];

const STATUS_LINE = /^.{0,4}?HTTP\/(\d)(?:\.(\d))?[ \t]+(\d{3})(?!\d)/is;
const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const CONTROLS = /[^\t -~\x80-\xff]/g;
const FRAMING = ['content-length', 'transfer-encoding'];

/**
 * Takes a head as Latin-1 text. One that needed mending gets "Connection: close": whoever wrote or relayed
 * it may see its end elsewhere, and what is left over must never pass for the answer to the next request.
 */
export function tidyHead(text: string, host: string): TidyHead | Fault {
  const [first = '', ...lines] = text.split(/[\r\n]+/).filter(Boolean);
  const [, major, minor, status] = STATUS_LINE.exec(first) ?? [];
  if (!status) return new Fault('passing', `${host} sent invalid HTTP.`);
  const version = Number(`${major}.${minor ?? 0}`) > 1 ? '1.1' : '1.0';

  const fields = fieldsOf(lines);
  const listed = (wanted: string) =>
    fields.flatMap(([name, value]) => (name === wanted ? value.toLowerCase().split(',').map(trim) : []));
  const [length = '', ...otherLengths] = new Set(listed('content-length'));
  if (otherLengths.length > 0)
    return new Fault('passing', `${host} stated different lengths for one answer.`);
  const isChunked = listed('transfer-encoding').includes('chunked');
  const framing: Field[] = [];
  if (isChunked) framing.push(['transfer-encoding', 'chunked']);
  else if (/^\d+$/.test(length)) framing.push(['content-length', length]);

  const isRegular =
    first.startsWith(`HTTP/${version} ${status} `) &&
    text === `${[first, ...lines].join('\r\n')}\r\n\r\n` &&
    fields.length === lines.length &&
    !lines.some((line) => line.search(CONTROLS) >= 0 || !NAME.test(line.slice(0, line.indexOf(':')))) &&
    String(fields.filter(([name]) => FRAMING.includes(name))) === String(framing) &&
    !(isChunked && version === '1.0');
  const dropped = isRegular ? FRAMING : [...FRAMING, 'connection', 'proxy-connection'];
  const written = [...fields.filter(([name]) => !dropped.includes(name)), ...framing];
  if (!isRegular) written.push(['connection', 'close']);
  return {
    status: Number(status),
    isChunked,
    text: `HTTP/${version} ${status} \r\n${written.map(([name, value]) => `${name}: ${value}\r\n`).join('')}\r\n`,
  };
}

function fieldsOf(lines: string[]): Field[] {
  const unfolded: string[] = [];
  for (const line of lines)
    unfolded.push(/^[ \t]/.test(line) ? `${unfolded.pop() ?? ''} ${trim(line)}` : line);
  return unfolded.flatMap((line): Field[] => {
    const colon = line.indexOf(':');
    const name = line.slice(0, colon).trimEnd().toLowerCase();
    if (colon < 0 || !NAME.test(name)) return [];
    const value = line.slice(colon + 1);
    const printable = value.replace(CONTROLS, ' ');
    // Browsers keep no cookie that holds a control character.
    return name === 'set-cookie' && printable !== value ? [] : [[name, trim(printable)]];
  });
}

/** Spaces and tabs only: `String.trim` also takes 0xA0, which is the last byte of "à" in UTF-8. */
function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && ' \t'.includes(text.charAt(start))) start += 1;
  while (start < end && ' \t'.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(start, end);
}

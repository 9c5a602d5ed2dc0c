const OK = 'HTTP/1.1 200 OK\r\n';
const CHUNKED = 'Transfer-Encoding: chunked\r\n';
const sized = (lines) => `${OK}${lines}\r\nContent-Length: 4\r\n\r\ncake`;

/** Answers whose body a browser takes to be "cake", and whose head is not as the standard has it. */
export const IRREGULAR_HEADS = {
  'a control character in a cookie': sized('Set-Cookie: probe=a\x01b; path=/'),
  'a control character in another header': sized('X-Trace: a\x7f\x1bb'),
  'a space before the colon': `${OK}Content-Length : 4\r\n\r\ncake`,
  'a folded header': `${OK}X-Policy: a\r\n\tb\r\nContent-Length:\r\n 4\r\n\r\ncake`,
  'a space before the first header': sized(' X-Trace: a'),
  'a repeated length': sized('Content-Length: 4'),
  'a list of equal lengths': `${OK}Content-Length: 4, 4\r\n\r\ncake`,
  'a line without a colon': sized('Warning from PHP'),
  'names that are none': sized('X Trace: a\r\n: b\r\nPr\xe9is: c'),
  'bare line feeds': 'HTTP/1.1 200 OK\nContent-Length: 4\n\ncake',
  'a bare carriage return': sized('X-One: a\rX-Two: b'),
  'no reason phrase': 'HTTP/1.1 200\r\nContent-Length: 4\r\n\r\ncake',
  'a loose status line': ' http/1.1  200  OK\r\nContent-Length: 4\r\n\r\ncake',
  'another version': 'HTTP/2 200 OK\r\nContent-Length: 4\r\n\r\ncake',
  'chunks and a length': `${OK}Content-Length: 2\r\n${CHUNKED}\r\n4\r\ncake\r\n0\r\n\r\n`,
  'chunks announced twice': `${OK}${CHUNKED}${CHUNKED}\r\n4\r\ncake\r\n0\r\n\r\n`,
  'a transfer coding of "identity"': sized('Transfer-Encoding: identity'),
};

export const OTHER_IRREGULARITIES = {
  'a length that is no number': `${OK}Content-Length: four\r\n\r\ncake`,
  'a blank line first': `\r\n${sized('X-Trace: a')}`,
  'a 100 that nobody asked for': `HTTP/1.1 100 Continue\r\n\r\n${sized('X-Trace: a')}`,
  'loose chunks': `${OK}${CHUNKED}\r\n1  \r\nc\r\n3;a b\nake\n0\nbad trailer\n\n`,
  'more than the length': `${sized('X-Trace: a')}<!-- cached -->`,
};

export const REFUSED = {
  'different lengths': sized('Content-Length: 2'),
  'different lengths, one behind a space': sized('Content-Length : 2'),
  'a list of different lengths': `${OK}Content-Length: 2, 4\r\n\r\ncake`,
  'a chunk that is longer than its size': `${OK}${CHUNKED}\r\n2\r\ncake\r\n0\r\n\r\n`,
  'a chunk size that is no number': `${OK}${CHUNKED}\r\n0x4\r\ncake\r\n0\r\n\r\n`,
  'an irregular answer that breaks off': `${OK}Content-Length : 40\r\n\r\ncake`,
  'loose chunks that break off': `HTTP/1.1 200\n${CHUNKED}\n4\ncake\n`,
  'another protocol': '220 mail is ready\r\n',
};

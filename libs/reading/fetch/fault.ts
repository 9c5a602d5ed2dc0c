export type FaultKind =
  /** The address guard or robots.txt forbids the request. */
  | 'refused'
  /** Another attempt may well succeed. */
  | 'passing'
  /** Another attempt would end the same way. */
  | 'lasting'
  | 'deadline'
  | 'too-large'
  /** The download was broken off, since the process has no room for so large a page at the moment. */
  | 'no-room'
  /** The request cannot be written, which says nothing about the other side. */
  | 'malformed'
  /** The redirects loop, go on for too long or lead nowhere. */
  | 'redirects'
  /** The fetcher or poster was used after `close()`. */
  | 'closed';

/** Why a request gave no answer. The message is shown to users: it names the host, never a path or header. */
export class Fault extends Error {
  readonly kind: FaultKind;

  constructor(kind: FaultKind, message: string) {
    super(message);
    this.kind = kind;
  }
}

const CAUSES: [codes: RegExp, kind: FaultKind, cause: string][] = [
  [/^(ENOTFOUND|ENODATA)$/, 'lasting', 'its name does not resolve'],
  [/^EAI_/, 'passing', 'the name server gave no answer'],
  [/^ECONNREFUSED$/, 'passing', 'the connection was refused'],
  [/^E(HOST|NET)(UNREACH|DOWN)$/, 'passing', 'there is no route to it'],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, 'passing', 'the connection timed out'],
  [
    /^(ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)$/,
    'passing',
    'the connection closed before the answer was complete',
  ],
  [/CERT|^UNABLE_TO_/, 'lasting', 'its TLS certificate is not valid'],
  [/^ERR_(SSL|TLS)_|^EPROTO$/, 'lasting', 'the TLS handshake did not succeed'],
  [/^UND_ERR_HEADERS_OVERFLOW$/, 'lasting', 'the headers of its answer are too large'],
  [/^HPE_|^HTTPParserError$/, 'passing', 'it sent invalid HTTP, or stopped before the answer was complete'],
  [/^UND_ERR_(INVALID_ARG|NOT_SUPPORTED)$/, 'malformed', 'a request header is not valid'],
  [/^UND_ERR_(CLOSED|DESTROYED)$/, 'closed', 'the HTTP client is closed'],
];

// undici tells a proxy's status in its message alone.
const PROXY_REFUSAL = /^Proxy (?:response|Authentication Required) \((\d{3})\)/;

/** Words a socket's or undici's error anew, since their messages may quote the request. */
export function faultOf(error: NodeJS.ErrnoException, host: string): Fault {
  if (error instanceof Fault) return error;
  const status = PROXY_REFUSAL.exec(error.message)?.[1];
  if (status) return refusedByProxy(host, Number(status));
  const code = error.code ?? error.name;
  const [, kind = 'lasting', cause = 'a network error'] = CAUSES.find(([codes]) => codes.test(code)) ?? [];
  return new Fault(kind, `The request to ${host} failed: ${cause} (${code}).`);
}

export function refusedByProxy(host: string, status: number): Fault {
  const advice = status === 407 ? ' Check its user name and password.' : '';
  const kind = status >= 500 ? 'passing' : 'lasting';
  return new Fault(kind, `The request to ${host} failed: the proxy answered HTTP ${status}.${advice}`);
}

export function tooLarge(host: string, maxBytes: number): Fault {
  return new Fault('too-large', `The answer from ${host} is larger than the limit of ${maxBytes} bytes.`);
}

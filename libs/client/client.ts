import type { ImportProgress } from '#features/catalogue';
import { ApiError, foreign, succeeded } from './error.js';
import { createKeys, newKey } from './keys.js';
import { FILE_OPERATIONS, type FileOperation, type Operation, ROUTES } from './routes.js';
import type { Args, Options, Reply } from './types.js';

const UNDER_WAY_PAUSE_MS = 1000;
const CUT_OFF = 'The import was cut off. What it wrote stays, and it is safe to run again.';

export interface Outgoing {
  method: string;
  headers: Record<string, string>;
  body: string | Blob | undefined;
  signal: AbortSignal | undefined;
}

interface ClientOptions {
  /** Sends a request for a path of the service. */
  send(path: string, request: Outgoing): Promise<Response>;
  /** A browser has its cookie instead. */
  token?(): string | undefined;
  /** The error to throw instead, which knows where the client is used. It gets the token that was sent. */
  explain?(error: ApiError, token: string | undefined): Error;
}

interface Terms {
  signal?: AbortSignal | undefined;
  /** That of the subject, as the caller has seen it. */
  revision?: number | undefined;
}

type Methods = { [Name in Operation]: (...args: Args<Name>) => Promise<Reply<Name>> };

export function withQuery(path: string, query: object = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
  return given.length > 0
    ? `${path}?${new URLSearchParams(given.map(([name, value]): [string, string] => [name, String(value)]))}`
    : path;
}

async function replyOf<Body>(response: Response) {
  const { status } = response;
  const reply = status === 204 ? null : await response.json().catch(() => Promise.reject(foreign(status)));
  return { status, reply: reply as Body };
}

async function* linesOf({ body }: Response): AsyncGenerator<string> {
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    const lines = chunk.value.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield* lines;
  }
  if (rest) yield rest;
}

/** A method for each operation, such as `editWatch(id, { paused: true })`. A POST takes effect once. */
export function createClient({ send, token, explain = (error) => error }: ClientOptions) {
  const keyFor = createKeys();

  async function exchange<Result>(
    name: Operation,
    args: unknown[],
    read: (response: Response) => Promise<Result>,
    { signal, revision }: Terms = {},
  ): Promise<Result> {
    const [[method, template], rest] = [ROUTES[name], [...args]];
    const path = `/v1${template.replace(/:\w+/g, () => encodeURIComponent(rest.shift() as string))}`;
    const [input, options] = rest as (object | undefined)[];
    const address = withQuery(path, method === 'GET' ? input : options);
    const isFile = input instanceof Blob;
    const body = isFile ? input : method === 'GET' ? undefined : input && JSON.stringify(input);
    const keyed =
      method !== 'POST' ? null : isFile ? { key: newKey(), settle: null } : keyFor(`${address} ${body}`);
    const bearer = token?.();
    const headers = {
      'content-type': isFile ? 'application/octet-stream' : 'application/json',
      ...(isFile && { accept: 'application/x-ndjson' }),
      ...(bearer && { authorization: `Bearer ${bearer}` }),
      ...(revision !== undefined && { 'if-match': `"${revision}"` }),
      ...(keyed && { 'idempotency-key': keyed.key }),
    };
    for (;;) {
      try {
        const result = await read(await succeeded(send(address, { method, headers, body, signal })));
        keyed?.settle?.();
        return result;
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        if (!error.about.isUnderWay) {
          if (error.status >= 400 && error.status < 500) keyed?.settle?.();
          throw explain(error, bearer);
        }
        await new Promise((resolve) => setTimeout(resolve, UNDER_WAY_PAUSE_MS));
      }
    }
  }

  /** The reply with its status, which for some operations tells whether anything was made. */
  async function call<Name extends Operation>(name: Name, args: Args<Name>, terms?: Terms) {
    return exchange(name, args, replyOf<Reply<Name>>, terms);
  }

  function methodsOn(terms?: Terms) {
    const methods = (Object.keys(ROUTES) as Operation[]).map((name) => [
      name,
      async (...args: never) => (await call(name, args, terms)).reply,
    ]);
    return Object.fromEntries(methods) as Methods;
  }

  const files = Object.fromEntries(
    FILE_OPERATIONS.map((name) => [
      name,
      (...args: unknown[]) => exchange(name, args, async (response) => response),
    ]),
  ) as { [Name in FileOperation]: (...args: Args<Name>) => Promise<Response> };

  return {
    ...methodsOn(),
    /** The same methods, which fail with a 412 if their subject has been edited since it was read. */
    unlessChanged: ({ revision }: { revision: number }) => methodsOn({ revision }),
    call,

    ...files,

    importSheet(
      watchlistId: string,
      file: Blob,
      options: Options<'importSheet'>,
      onProgress: (progress: ImportProgress) => void,
      signal?: AbortSignal,
    ) {
      async function read(response: Response): Promise<Reply<'importSheet'>> {
        try {
          for await (const text of linesOf(response)) {
            const line = JSON.parse(text);
            if (line.progress) onProgress(line.progress);
            else if (line.detail) throw new ApiError(line.status, `${line.detail} ${CUT_OFF}`);
            else return line;
          }
        } catch (error) {
          if (error instanceof ApiError || signal?.aborted) throw error;
        }
        throw new Error(CUT_OFF);
      }
      return exchange('importSheet', [watchlistId, file, options], read, { signal });
    },
  };
}

export type Client = ReturnType<typeof createClient>;

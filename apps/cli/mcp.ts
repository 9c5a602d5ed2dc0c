import { finished } from 'node:stream/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createMcpServer } from '../api/mcp/server.js';
import type { Settings } from './settings.js';
import { connect } from './verbs/connection.js';

/** Serves MCP on standard input and output, for a running service, until the input ends. */
export async function mcp(settings: Settings): Promise<void> {
  const underWay = new Set<Promise<unknown>>();
  // The service, and its token with it, may first start after the assistant has.
  function call(send: (api: ReturnType<typeof connect>) => Promise<unknown>) {
    const answer = send(connect(settings)).finally(() => underWay.delete(answer));
    underWay.add(answer);
    return answer;
  }
  const server = createMcpServer({
    get: (path, query) => call((api) => api.get(path, query)),
    post: (path, body) => call(async (api) => (await api.post(path, body)).answer),
  });
  await server.connect(new StdioServerTransport());
  await finished(process.stdin);
  do {
    await Promise.allSettled(underWay);
    await new Promise(setImmediate);
  } while (underWay.size > 0);
}

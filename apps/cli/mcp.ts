import { finished } from 'node:stream/promises';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { createMcpServer } from '../api/mcp/server.js';
import type { Settings } from './settings.js';
import { connect } from './verbs/connection.js';

/** Serves MCP on standard input and output, for a running service, until the input ends. */
export async function mcp(settings: Settings): Promise<void> {
  const underWay = new Set<Promise<unknown>>();
  const server = createMcpServer(connect(settings), (work) => {
    const ended: Promise<unknown> = Promise.allSettled([work]).then(() => underWay.delete(ended));
    underWay.add(ended);
  });
  await server.connect(new StdioServerTransport());
  await finished(process.stdin);
  do {
    await Promise.allSettled(underWay);
    await new Promise(setImmediate);
  } while (underWay.size > 0);
}

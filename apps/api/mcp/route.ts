import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { FastifyPluginAsync, InjectOptions } from 'fastify';
import { Problem } from '../problem.js';
import { type Api, createMcpServer } from './server.js';

/** MCP over Streamable HTTP. It keeps no session, so any API process can answer any request. */
export const mcpRoute: FastifyPluginAsync = async (app) => {
  app.all('/mcp', { config: { role: 'read' }, schema: { hide: true } }, async (request, reply) => {
    if (request.method !== 'POST')
      throw new Problem(405, 'This server keeps no session; send each message by POST.', {
        headers: { allow: 'POST' },
      });

    async function call(path: string, options: InjectOptions) {
      const answer = await app.inject({
        ...options,
        url: `/v1${path}`,
        headers: { authorization: request.headers.authorization },
      });
      if (answer.statusCode >= 300) throw new Error(answer.json().detail);
      return answer.json();
    }
    const api: Api = {
      get: (path, query = {}) =>
        call(path, {
          query: Object.fromEntries(
            Object.entries(query).flatMap(([name, value]) =>
              value === undefined ? [] : [[name, String(value)]],
            ),
          ),
        }),
      post: (path, payload) => call(path, { method: 'POST', payload }),
    };

    const server = createMcpServer(api);
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    reply.hijack().raw.on('close', () => void server.close());
    await server.connect(transport as Parameters<typeof server.connect>[0]);
    await transport.handleRequest(request.raw, reply.raw, request.body);
  });
};

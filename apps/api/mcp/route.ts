import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import type { FastifyPluginAsync } from 'fastify';
import { createClient } from '#client';
import { bearerOf, callerOf } from '../access.js';
import { createMcpServer } from './server.js';

/** MCP over Streamable HTTP. It keeps no session, so any API process can answer any request. */
export const mcpRoute: FastifyPluginAsync = async (app) => {
  app.all('/mcp', { schema: { hide: true } }, async (request, reply) => {
    if (request.method !== 'POST') {
      reply.header('allow', 'POST');
      throw Object.assign(new Error('This server keeps no session; send each message by POST.'), {
        statusCode: 405,
      });
    }

    const api = createClient({
      token: () => bearerOf(request),
      async send(url, { method, headers, body }) {
        const remoteAddress = callerOf(request).address;
        const answer = await app.inject({ url, method: method as 'GET', headers, body, remoteAddress });
        return new Response(answer.body, {
          status: answer.statusCode,
          headers: answer.headers as Record<string, string>,
        });
      },
    });
    const server = createMcpServer(api);
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    reply.hijack().raw.on('close', () => void server.close());
    await server.connect(transport as Parameters<typeof server.connect>[0]);
    await transport.handleRequest(request.raw, reply.raw, request.body);
  });
};

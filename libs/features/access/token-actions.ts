import { z } from 'zod';
import { ROLES } from '#store';
import type { Routes } from '../../../apps/api/parts.js';
import { Problem } from '../../../apps/api/problem.js';
import { answers, byId, listOf, name, nothing, paging } from '../../base/shapes/fields.js';
import { hashToken, newToken } from './token.js';

const tags = ['Tokens'];
const role = z.enum(ROLES);
const tokenShape = z
  .object({ id: z.string(), name: z.string(), role, createdAt: z.date() })
  .meta({ id: 'Token' });

export const tokenRoutes: Routes = async (app, { store }) => {
  app.post(
    '/tokens',
    {
      schema: {
        tags,
        summary: 'Make a token',
        body: z.strictObject({ name, role }),
        response: answers({
          201: tokenShape.extend({ token: z.string().describe('Shown only this once.') }),
        }),
      },
    },
    async ({ body, attempt }, reply) => {
      const token = newToken(attempt.secret());
      const stored = { id: attempt.nextId(), ...body, hash: hashToken(token), createdAt: attempt.startedAt };
      await store.tokens.insert(stored);
      return reply.code(201).send({ ...stored, token });
    },
  );

  app.get(
    '/tokens',
    {
      config: { role: 'admin' },
      schema: {
        tags,
        summary: 'List tokens',
        querystring: paging,
        response: answers({ 200: listOf(tokenShape) }),
      },
    },
    ({ query }) => store.tokens.list(query),
  );

  app.delete(
    '/tokens/:id',
    { schema: { tags, summary: 'Revoke a token', params: byId, response: answers({ 204: nothing }) } },
    async ({ params }, reply) => {
      if (!(await store.tokens.remove(params.id))) throw new Problem(404, 'There is no such token.');
      return reply.code(204).send(null);
    },
  );
};

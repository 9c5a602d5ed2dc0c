import type { FastifyInstance, RouteOptions } from 'fastify';
import { z } from 'zod';
import type { Actions } from '#actions';
import { given } from '#base/shapes';
import { type Endpoint, FILE_OPERATIONS, type FileOperation, type Operation, ROUTES } from '#client';
import {
  type Actor,
  type Declaration,
  type Once,
  permit,
  type Unchanged,
  unchangedSince,
} from '#features/access';
import { pageAmount } from '#features/shops';
import { addExport, addImport } from './files.js';
import { type Owners, refuseOutOfReach } from './reach.js';
import { aboutOf } from './summaries.js';

const problem = {
  description: 'An error.',
  content: {
    'application/problem+json': {
      schema: z
        .object({
          type: z.string(),
          title: z.string(),
          status: z.number(),
          detail: z.string(),
          errors: z.array(z.object({ field: z.string(), message: z.string() })).optional(),
          amounts: z.array(pageAmount).optional().describe('Of a page on which an example was not found.'),
        })
        .meta({ id: 'Problem', description: 'An error, as RFC 9457 describes it.' }),
    },
  },
};

/** These say whether they have `created` anything, and answer 200 if not. */
const MAY_CREATE: Operation[] = ['addWatch', 'startDiscovery'];

type AnyAction = Declaration &
  ((
    actor: Actor,
    input: unknown,
    once?: Once,
    unchanged?: Unchanged,
  ) => Promise<{ created?: unknown; revision?: number } | undefined>);

const conditionalHeaders = z.looseObject({
  'if-match': z
    .string()
    .regex(
      /^(?:\*|(?:W\/)?"[^"]*"(?:\s*,\s*(?:W\/)?"[^"]*")*)$/,
      'must be an ETag with its quotes, such as "3"',
    )
    .optional()
    .describe('The `ETag` that you have read. 412 if there has been an edit since.'),
});

/** A proxy that compresses replies marks their tags as weak, so that mark counts for nothing. */
function conditionOf(ifMatch: string | undefined): Unchanged | undefined {
  const tags = ifMatch?.match(/"[^"]*"/g);
  return tags ? unchangedSince(tags.map((tag) => tag.slice(1, -1))) : undefined;
}

/** The route that translates between HTTP and an action. */
function routeOf(actions: Actions, owners: Owners, operationId: Operation) {
  const [method, path, status = 200]: Endpoint = ROUTES[operationId];
  const act = actions[operationId] as AnyAction;
  const { role, of, input, options, isConditional, output = z.null().describe('Done.') } = act;
  const mayCreate = MAY_CREATE.includes(operationId);
  const shapes = method === 'GET' ? { querystring: input } : { body: input, querystring: options };
  const response = { ...(mayCreate && { 200: output }), [status]: output, default: problem };
  return {
    method,
    url: `/v1${path}`,
    schema: {
      ...given({
        operationId,
        ...aboutOf(operationId),
        params: of,
        headers: isConditional && conditionalHeaders,
        ...shapes,
      }),
      response,
    },
    async onRequest({ actor, params }) {
      // The action would refuse too, but only after a body of many megabytes has been read.
      permit(actor, role);
      await refuseOutOfReach(owners, actor, operationId, params as object);
    },
    async handler({ actor, body, query, params, headers, keyed }, reply) {
      // Only what a shape has checked. The path goes before the rest: a profile's file names a shop too.
      const asked = Object.assign({}, shapes.body && body, shapes.querystring && query, params);
      const result = await act(actor, asked, keyed?.once, conditionOf(headers['if-match']));
      if (result?.revision !== undefined) reply.header('etag', `"${result.revision}"`);
      return reply.code(mayCreate && !result?.created ? 200 : status).send(result ?? null);
    },
  } satisfies RouteOptions;
}

const isFile = (name: Operation): name is FileOperation => FILE_OPERATIONS.some((one) => one === name);

export async function addOperations(app: FastifyInstance, actions: Actions, owners: Owners): Promise<void> {
  for (const name of Object.keys(ROUTES) as Operation[]) {
    if (name === 'importSheet')
      await app.register(async (own) => addImport(own, routeOf(actions, owners, name), actions));
    else if (isFile(name)) addExport(app, routeOf(actions, owners, name), actions[name]);
    else app.route(routeOf(actions, owners, name));
  }
}

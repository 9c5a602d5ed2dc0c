import type { FastifyPluginAsyncZod } from 'fastify-type-provider-zod';
import type { CheckWatches } from '#checks';
import type { AddressGuard } from '#fetch';
import type { PageReader } from '#lookup';
import type { Queues } from '#queue';
import type { Store } from '#store';
import type { Attempt } from '../../libs/features/access/once.js';
import type { SignInCodes } from '../../libs/features/access/sign-in.js';
import type { Relay } from '../../libs/features/events/relay.js';

declare module 'fastify' {
  interface FastifyRequest {
    /** Only on a POST. */
    attempt: Attempt;
  }
}

export interface ApiParts {
  store: Store;
  queues: Queues;
  reader: PageReader;
  relay: Relay;
  checkWatches: CheckWatches;
  guard: AddressGuard;
  minIntervalMs: number;
  signInCodes: SignInCodes;
  canEmail: boolean;
}

export type Routes = FastifyPluginAsyncZod<ApiParts>;

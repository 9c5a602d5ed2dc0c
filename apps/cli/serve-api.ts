import type { FastifyInstance } from 'fastify';
import { createActions } from '#actions';
import { createBeginKeyed, createProvider, type SignIn } from '#features/access';
import { createPriceFeed } from '#features/repricing';
import { createPickerView } from '#features/shops';
import { registerApi } from '../api/register.js';
import type { Parts } from './parts.js';
import type { Settings } from './settings.js';

export async function serveApi(
  server: FastifyInstance,
  parts: Parts,
  signIn: SignIn,
  { minIntervalMs, smtp, provider, adminToken = '' }: Settings,
) {
  const { store, log } = parts;
  await registerApi(server, {
    actions: createActions({ ...parts, minIntervalMs, canEmail: smtp !== null }),
    owners: store.owners,
    signIn,
    provider: provider && (await createProvider(provider, { adminToken, now: store.now, log })),
    beginKeyed: createBeginKeyed(store, log),
    pickerView: createPickerView(store),
    priceFeed: createPriceFeed(store),
  });
}

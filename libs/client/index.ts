export * from './audit-words.js';
export { type Client, createClient, type Outgoing, withQuery } from './client.js';
export { DECIDED, decideMany, type Verb } from './decisions.js';
export { ApiError, succeeded } from './error.js';
export { type Endpoint, FILE_OPERATIONS, type FileOperation, type Operation, ROUTES } from './routes.js';
export type { Args, Input, ItemOf, ListOperation, Options, Reply, SignedIn } from './types.js';

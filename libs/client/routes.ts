import type { Actions } from '#actions';

export type Endpoint = readonly [
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE',
  path: string,
  status?: number,
];

/** Where each action is served under `/v1`. Its name is the operation's id. */
export const ROUTES = {
  createWatchlist: ['POST', '/watchlists', 201],
  listWatchlists: ['GET', '/watchlists'],
  getWatchlist: ['GET', '/watchlists/:id'],
  editWatchlist: ['PATCH', '/watchlists/:id'],
  deleteWatchlist: ['DELETE', '/watchlists/:id', 204],
  checkWatchlist: ['POST', '/watchlists/:id/check', 202],

  addWatch: ['POST', '/watchlists/:id/watches', 201],
  addWatches: ['POST', '/watchlists/:id/watches/batch'],
  listWatches: ['GET', '/watchlists/:id/watches'],
  changeWatches: ['POST', '/watchlists/:id/watches/bulk'],
  getWatch: ['GET', '/watches/:id'],
  editWatch: ['PATCH', '/watches/:id'],
  deleteWatch: ['DELETE', '/watches/:id', 204],
  checkWatch: ['POST', '/watches/:id/check', 202],
  listWatchHistory: ['GET', '/watches/:id/history'],
  listChecks: ['GET', '/watches/:id/checks'],
  explainWatch: ['GET', '/watches/:id/explanation'],

  addProduct: ['POST', '/watchlists/:id/products', 201],
  listProducts: ['GET', '/watchlists/:id/products'],
  setPrices: ['PUT', '/watchlists/:id/prices'],
  getProduct: ['GET', '/products/:id'],
  editProduct: ['PATCH', '/products/:id'],
  deleteProduct: ['DELETE', '/products/:id', 204],
  getProductHistory: ['GET', '/products/:id/history'],
  getRates: ['GET', '/rates'],
  getOverview: ['GET', '/watchlists/:id/overview'],
  listUndercuts: ['GET', '/watchlists/:id/undercuts'],
  snoozeProducts: ['POST', '/watchlists/:id/snooze'],

  getPricing: ['GET', '/watchlists/:id/pricing'],
  replacePricing: ['PUT', '/watchlists/:id/pricing'],
  previewPricing: ['POST', '/watchlists/:id/pricing/preview'],
  listSuggestions: ['GET', '/watchlists/:id/suggestions'],
  getSuggestion: ['GET', '/products/:id/suggestion'],
  decideSuggestions: ['POST', '/watchlists/:id/suggestions/decisions'],
  exportPrices: ['GET', '/watchlists/:id/export/prices'],
  createPriceFeed: ['POST', '/watchlists/:id/pricing/feed', 201],
  deletePriceFeed: ['DELETE', '/watchlists/:id/pricing/feed', 204],

  getIndexReport: ['GET', '/watchlists/:id/reports/index'],
  getMovesReport: ['GET', '/watchlists/:id/reports/moves'],
  getMatrix: ['GET', '/watchlists/:id/reports/matrix'],
  listCuts: ['GET', '/watchlists/:id/reports/cuts'],
  listViolations: ['GET', '/watchlists/:id/reports/violations'],
  listViolators: ['GET', '/watchlists/:id/reports/violators'],
  getEvidence: ['GET', '/violations/:id/evidence'],

  importSheet: ['POST', '/watchlists/:id/import'],
  exportSheet: ['GET', '/watchlists/:id/export/:what'],

  addFeed: ['POST', '/watchlists/:id/feeds', 201],
  listFeeds: ['GET', '/watchlists/:id/feeds'],
  getFeed: ['GET', '/feeds/:id'],
  editFeed: ['PATCH', '/feeds/:id'],
  deleteFeed: ['DELETE', '/feeds/:id', 204],
  runFeed: ['POST', '/feeds/:id/run', 202],
  approveFeedRun: ['POST', '/feeds/:id/approve', 202],
  listFeedRuns: ['GET', '/feeds/:id/runs'],

  addAssortment: ['POST', '/watchlists/:id/assortments', 201],
  listAssortments: ['GET', '/watchlists/:id/assortments'],
  getAssortment: ['GET', '/assortments/:id'],
  editAssortment: ['PATCH', '/assortments/:id'],
  deleteAssortment: ['DELETE', '/assortments/:id', 204],
  runAssortment: ['POST', '/assortments/:id/run', 202],
  listAssortmentItems: ['GET', '/assortments/:id/items'],
  exportAssortment: ['GET', '/assortments/:id/export/:view'],

  readPrice: ['GET', '/price'],
  ask: ['GET', '/ask'],

  startDiscovery: ['POST', '/watchlists/:id/discoveries', 202],
  listDiscoveries: ['GET', '/watchlists/:id/discoveries'],
  getDiscovery: ['GET', '/discoveries/:id'],
  cancelDiscovery: ['POST', '/discoveries/:id/cancel'],
  listFindings: ['GET', '/discoveries/:id/findings'],
  watchFindings: ['POST', '/discoveries/:id/watches'],
  listProposals: ['GET', '/watchlists/:id/proposals'],
  decideProposals: ['POST', '/watchlists/:id/proposals/decisions'],

  listAudit: ['GET', '/audit'],
  exportAudit: ['GET', '/audit/export'],

  listEvents: ['GET', '/events'],
  getEvent: ['GET', '/events/:id'],
  replayEvent: ['POST', '/events/:id/replay', 202],

  addWebhook: ['POST', '/watchlists/:id/webhooks', 201],
  listWebhooks: ['GET', '/watchlists/:id/webhooks'],
  listAllWebhooks: ['GET', '/webhooks'],
  getWebhook: ['GET', '/webhooks/:id'],
  editWebhook: ['PATCH', '/webhooks/:id'],
  deleteWebhook: ['DELETE', '/webhooks/:id', 204],
  rotateSecret: ['POST', '/webhooks/:id/rotate-secret'],
  testWebhook: ['POST', '/webhooks/:id/test', 202],
  replayWebhook: ['POST', '/webhooks/:id/replay', 202],
  listDeliveries: ['GET', '/webhooks/:id/deliveries'],

  addDigest: ['POST', '/watchlists/:id/digests', 201],
  listDigests: ['GET', '/watchlists/:id/digests'],
  getDigest: ['GET', '/digests/:id'],
  editDigest: ['PATCH', '/digests/:id'],
  deleteDigest: ['DELETE', '/digests/:id', 204],
  sendDigest: ['POST', '/digests/:id/send', 202],

  confirmWatch: ['POST', '/watches/:id/confirm'],
  teachWatch: ['PUT', '/watches/:id/example'],
  forgetExamples: ['DELETE', '/watches/:id/example'],
  undoExample: ['POST', '/watches/:id/example/undo'],
  previewExample: ['POST', '/watches/:id/example/preview'],
  takeSnapshot: ['POST', '/watches/:id/snapshots', 201],

  listShops: ['GET', '/shops'],
  getShop: ['GET', '/shops/:shop'],
  getProfile: ['GET', '/shops/:shop/profile'],
  replaceProfile: ['PUT', '/shops/:shop/profile'],
  listProfileVersions: ['GET', '/shops/:shop/profile/versions'],
  rollBackProfile: ['POST', '/shops/:shop/profile/rollback'],
  exportProfile: ['GET', '/shops/:shop/profile/export'],
  importProfile: ['POST', '/shops/:shop/profile/import'],

  admitPerson: ['POST', '/people', 201],
  listPeople: ['GET', '/people'],
  getPerson: ['GET', '/people/:id'],
  editPerson: ['PATCH', '/people/:id'],
  removePerson: ['DELETE', '/people/:id', 204],
  readmitPerson: ['POST', '/people/:id/readmit'],

  createToken: ['POST', '/tokens', 201],
  listTokens: ['GET', '/tokens'],
  revokeToken: ['DELETE', '/tokens/:id', 204],
} as const satisfies Record<keyof Actions, Endpoint>;

export type Operation = keyof typeof ROUTES;

/** Those whose reply is a file. */
export const FILE_OPERATIONS = [
  'exportSheet',
  'exportAssortment',
  'exportPrices',
  'getEvidence',
  'exportAudit',
] as const;
export type FileOperation = (typeof FILE_OPERATIONS)[number];

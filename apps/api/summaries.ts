/** What the reference says of each operation, by tag: a summary, and after a line break its description. */
const BY_TAG = {
  Watchlists: {
    createWatchlist:
      'Create a watchlist\nIts watches are checked at once. Giving `webhooks` needs an admin token.',
    listWatchlists: 'List watchlists',
    getWatchlist: 'Get a watchlist',
    editWatchlist: 'Change, pause or resume a watchlist',
    deleteWatchlist: 'Delete a watchlist, with its watches, products, history, events and webhooks',
    checkWatchlist: 'Check all unpaused watches now',
  },
  Watches: {
    addWatch:
      'Add a watch\nIf the watchlist has the page already, the answer is 200 with that watch, unchanged.',
    addWatches: 'Add many watches',
    listWatches: "List or search a watchlist's watches",
    changeWatches: 'Pause, resume, check or delete many watches',
    getWatch: 'Get a watch',
    editWatch: 'Change, pause or resume a watch\nA new `url` keeps the history, and is checked at once.',
    deleteWatch: 'Delete a watch and its history\nIts events stay, and are still delivered.',
    checkWatch:
      'Check now\nThe page is fetched and read from scratch, also if the watch is paused. It is done when `checkedAt` changes. A new price is then `unconfirmed`, until a second check has shown it too.',
    listWatchHistory: 'List the changes of price and stock, newest first',
    listChecks: "List the recent checks of a watch's page, newest first",
    explainWatch:
      'Why this price: the candidates of the last reading from scratch, and the rule that decided each\nLater checks by pattern found the same. 404 if the page has had no such reading lately.',
  },
  Products: {
    addProduct: 'Add a product\nGive its id to a watch as `productId`, with `own` if the page is ours.',
    listProducts:
      'List products with their positions\nFilters and the order follow a change of price within seconds.',
    setPrices: 'Set many of our own prices',
    getProduct: 'Get a product with its position',
    editProduct: 'Change a product',
    deleteProduct: 'Delete a product\nIts watches stay, without a product.',
    getProductHistory:
      "Our prices and each competitor's, oldest first\nEach line starts with the price that held when the period began, and has its last 2000 changes at most.",
    getRates: 'Get the newest daily exchange rates',
    getOverview: 'Sum up where we stand in a market',
    listUndercuts:
      'Count the undercut products by brand, category or competitor\nThe 100 groups with most that are not snoozed. A product counts for each shop that undercuts it. A null `key` is no brand, or no category.',
    snoozeProducts:
      "Snooze or wake the undercut products that match\nEach wakes by itself when our price or the cheapest competitor's changes, or another goes lower.",
  },
  Repricing: {
    getPricing: "Get a watchlist's rules, with the counts of its suggestions",
    replacePricing: 'Replace the rules\nThe suggestions follow while `reviewing` counts down.',
    previewPricing: 'Try rules without saving them: what they suggest today, and a replay over the history',
    listSuggestions: 'List the suggestions of one status',
    getSuggestion: "Why a product's price is to change, or to stay",
    decideSuggestions:
      'Approve or reject suggestions, or take that back\nEach is worked out again first, and refused if its grounds have changed. The others are decided all the same.',
    exportPrices:
      'Export the approved prices that our shop does not show yet\nThe header `pricewatch-left-out` counts those for which the layout cannot be written safely, and `pricewatch-warning` then says why, percent-encoded.',
    createPriceFeed:
      'Make the secret address of the Merchant feed of approved prices\nAn earlier one stops working.',
    deletePriceFeed: 'Withdraw the address of that feed',
  },
  Reports: {
    getIndexReport: 'Our price index and share of cheapest, day by day',
    getMovesReport: 'Who moves first, how often and how deep',
    getMatrix: "Our prices beside each competitor's comparable one",
    listCuts: 'List our cuts, newest first, each with our lowest price of the 30 days before',
    listViolations: 'List the violations of minimum advertised prices that ran in a period, newest first',
    listViolators: 'Count those by seller\nThe 100 with most.',
    getEvidence:
      "Download a violation's page as it was fetched\nIt is a file, and is never served as a page.",
  },
  Spreadsheets: {
    importSheet:
      'Import products, watches or past prices from a spreadsheet, a shop’s export, a feed or a list of URLs\nThe body is the file, with any content type. With `Accept: application/x-ndjson` the answer is lines of `{ "progress": { "done", "total" } }`, and last the result or a problem.',
    exportSheet:
      'Export watches, positions, history, suggestions or a report\nEach takes the filters of its list or report. An export of watches, as CSV or XLSX, can be edited and imported again, and so can one of history.',
  },
  Feeds: {
    addFeed: 'Keep the products in step with a file at a URL\nIt runs at once, and then on its schedule.',
    listFeeds: "List a watchlist's feeds",
    getFeed: 'Get a feed, with its last run',
    editFeed: 'Edit a feed\nA new address, header or way of reading it starts a run.',
    deleteFeed: 'Delete a feed\nIts products stay as they are.',
    runFeed: 'Run a feed now',
    approveFeedRun:
      'Let a held run go ahead\nThe file is fetched again, and taken unless it would now be held for anything else.',
    listFeedRuns: "List a feed's runs of the last 90 days, newest first",
  },
  Assortments: {
    addAssortment: "Read a competitor's whole range on a schedule\nIts matches become proposals.",
    listAssortments: "List a watchlist's ranges",
    getAssortment: 'Get a range, with its progress and its last read',
    editAssortment: 'Edit a range',
    deleteAssortment: 'Delete a range\nIts proposals and their watches stay.',
    runAssortment: 'Read a range now',
    listAssortmentItems:
      'List what a shop sells, what is new or gone there, and what only they or only we sell',
    exportAssortment: 'Export one of those views',
  },
  Prices: {
    readPrice:
      "Read a page's price once\n503 with `Retry-After` if the shop's turn does not come in 30 seconds.",
    ask: "Ask for a product's price at a shop, both loosely named",
  },
  Discovery: {
    startDiscovery:
      "Search shops, find matches for products, or read a category\nIt runs as a job, behind each shop's checks. With `dryRun` it is only estimated.",
    listDiscoveries: 'List the discoveries of the last 30 days, newest first',
    getDiscovery: "Get a discovery's progress",
    cancelDiscovery: 'Stop a discovery',
    listFindings:
      "List the results of a search, or the products of a category\nA shop's appear when it is done.",
    watchFindings: 'Watch its findings',
    listProposals: "List proposed matches, each product's together",
    decideProposals:
      'Accept, reject or reopen proposals\nAn accepted one becomes a watch of its product. A rejected one is not proposed again, but can be reopened or accepted by its id. Reopening an accepted one takes its watch from the product, and deletes it if the proposal made it within the last hour.',
  },
  Events: {
    listEvents: 'List events, newest first',
    getEvent: 'Get an event',
    replayEvent:
      'Deliver an event again\nTo every webhook that it was meant for, or to the given one, under the same `webhook-id`. A disabled webhook is left out, and is a 409 if it is the given one.',
  },
  Webhooks: {
    addWebhook: 'Add a webhook',
    listWebhooks: "List a watchlist's webhooks",
    listAllWebhooks: 'List all webhooks',
    getWebhook: 'Get a webhook',
    editWebhook:
      'Change, pause, resume or enable a webhook\nDeliveries wait while it is paused. A new `url` also enables it and ends a hold.',
    deleteWebhook: 'Delete a webhook and its deliveries',
    rotateSecret: 'Make a new secret\nDuring `overlap`, each request is signed with the old secret too.',
    testWebhook: 'Send a `webhook.test` event',
    replayWebhook: 'Deliver all failed events again',
    listDeliveries: 'List deliveries and their attempts, newest first',
  },
  Digests: {
    addDigest: 'Schedule a digest',
    listDigests: "List a watchlist's digests",
    getDigest: 'Get a digest',
    editDigest: 'Change, pause or resume a digest',
    deleteDigest: 'Delete a digest',
    sendDigest:
      'Send a digest now\nIt ends the period, as a scheduled one does. `lastSentAt` or `lastError` tells how it went.',
  },
  Teaching: {
    confirmWatch:
      'Confirm a reading that has doubts\nIt counts from now on, and a drop that waited is announced. To correct it instead, give an example. 409 if the watch has no reading in doubt.',
    teachWatch:
      "Teach the right price, availability or title, or mark a price as wrong\nA value that is nowhere on the page gets a 422, with the page's `amounts`.",
    forgetExamples: "Forget a watch's own examples and selector",
    undoExample:
      "Undo the last of a watch's `lessons`\nThe page is read again, and the marks on its history follow. 409 if there is none.",
    previewExample:
      "Read some of the shop's other watches as they would be read after an example\nNothing is saved. Each page takes one of the shop's turns.",
    takeSnapshot:
      "Fetch a watch's page for the picker\nThe copy is kept for 30 minutes. `viewUrl` shows it in a sandbox, and needs no token.",
  },
  Shops: {
    listShops: "List shops, and whether each one's rate keeps up with its watches",
    getShop: "Get a shop's health, tier mix and repairs",
    getProfile: "Get a shop's profile\nVersion 0 is the empty one.",
    replaceProfile: "Replace a shop's profile\nA field that is left out gets its default.",
    listProfileVersions: "List the earlier versions of a shop's profile, newest first",
    rollBackProfile: 'Make a new version that is a copy of an earlier one',
    exportProfile: 'Export a profile, without secrets',
    importProfile:
      "Import an exported profile\nThe shop's own cookies, secret headers, proxy and renderer stay.",
  },
  People: {
    admitPerson:
      'Admit a person by their address\nIt serves the first account for which the provider has verified it.',
    listPeople: 'List people',
    getPerson: 'Get a person',
    editPerson: "Change a person's role or watchlists\nNobody can change their own.",
    removePerson: 'Remove a person\nTheir sessions and tokens end, and no claim lets them in again.',
    readmitPerson: 'Admit a removed person again\nTheir former sessions and tokens stay void.',
  },
  Audit: {
    listAudit: 'List who changed what, newest first\nOnly an admin sees the entries on tokens and people.',
    exportAudit: 'Export the audit log\nIt has a row for each changed field, also of a bulk action.',
  },
  Tokens: {
    createToken: 'Make a token',
    listTokens: 'List tokens',
    revokeToken: 'Revoke a token',
  },
};

type NamesIn<Group> = Group extends unknown ? keyof Group : never;

/** An operation that has no summary does not compile here. */
export function aboutOf(name: NamesIn<(typeof BY_TAG)[keyof typeof BY_TAG]>) {
  const [tag, group = {}] =
    Object.entries<Record<string, string>>(BY_TAG).find(([, one]) => name in one) ?? [];
  const [summary, description] = group[name]?.split('\n') ?? [];
  return { tags: [tag as string], summary, description };
}

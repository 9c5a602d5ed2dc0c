// Only names that belong to an advertising, mailing or analytics product. Generic ones (ref, tag, source,
// cid, campaign) stay: some shop names its article or its variant with each of them.
const TRACKING_PREFIXES = ['utm_', 'mtm_', 'hsa_', 'pd_rd_', 'pf_rd_'];

const TRACKING_NAMES = new Set(
  Object.values({
    google: 'gclid gclsrc dclid gbraid wbraid gad_source gad_campaignid srsltid _ga _gl',
    otherAdverts: 'msclkid yclid ysclid ttclid twclid li_fat_id epik rdt_cid sccid s_kwcid ef_id',
    meta: 'fbclid igshid igsh mibextid',
    mailings: 'mc_cid mc_eid _hsenc _hsmi __hstc __hssc __hsfp mkt_tok _kx vero_id vero_conv',
    matomo: 'pk_campaign pk_kwd pk_keyword pk_source pk_medium pk_content pk_cid',
    affiliates: 'irclickid irgwc cjevent awc ranmid raneaid ransiteid sscid tduid',
    shopifySearch: '_pos _sid _ss _psq _fid pr_prod_strat pr_rec_id pr_rec_pid pr_ref_pid pr_seq',
    ebay: '_trkparms _trksid mkevt mkcid mkrid',
  }).flatMap((names) => names.split(' ')),
);

export function isTrackingParameter(name: string): boolean {
  const lowerCase = name.toLowerCase();
  return TRACKING_NAMES.has(lowerCase) || TRACKING_PREFIXES.some((prefix) => lowerCase.startsWith(prefix));
}

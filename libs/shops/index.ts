export { afterRepair, type Damage, needsRepair, newShop, recovered, type Shop } from './health.js';

export {
  afterRepair,
  type Damage,
  needsRepair,
  newShop,
  recovered,
  type Shop,
} from '../features/shops/health/health.js';

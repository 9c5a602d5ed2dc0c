import { readGuided } from '#reading/locators';
import { UNGUIDED } from '#reading/rules';

/** As a worker's thread reads a page of a shop that has no profile. */
export const readFromScratch = (bytes, options = {}) => readGuided(bytes, options, UNGUIDED);

export * from '../reading/offer/extract.js';

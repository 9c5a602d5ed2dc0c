// Every locator is tried at each reading, and is stored with its shop or watch.
export const MAX_TEMPLATES = 8;
export const MAX_EXAMPLES = 20;
export const MAX_AVOIDED = 20;

// A shop's search form is stored with its profile.
export const MAX_FORM_FIELDS = 100;
export const MAX_FORM_OPTIONS = 1000;

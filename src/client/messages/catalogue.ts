import { en } from './en/index.ts';

export type Catalogue = typeof en;

// The server puts the app's locale on the page, so the language is known before any module asks for a word.
const isGerman = typeof document !== 'undefined' && /^de\b/.test(document.documentElement.lang);

/** Every word that the product itself says. An app's own words come from its definition. */
export const t: Catalogue = isGerman ? (await import('./de/index.ts')).de : en;

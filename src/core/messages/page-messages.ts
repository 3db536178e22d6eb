import type { Catalogue, Grammar } from './types.ts';

/** The topics that code in the browser reads. */
export const PAGE_TOPICS = ['ui', 'records', 'values', 'refusals'] as const;

/** What the server's script for a page sets as the global `ninefoldMessages`. */
export interface PageMessages {
  language: string;
  grammar: Grammar;
  catalogues: Record<string, Catalogue>;
}

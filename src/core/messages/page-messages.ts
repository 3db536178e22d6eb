import type { Catalogue, Grammar } from './types.ts';

/** The topics that code in the browser reads. */
export const PAGE_TOPICS = ['ui', 'records', 'values', 'refusals', 'reports'] as const;

/** The topics that only the builder reads. They come in a script of their own, which only admins load. */
export const BUILDER_TOPICS = [
  'editing',
  'expressions',
  'handbook',
  'plan',
  'builder',
  'builder-access',
  'builder-conditions',
  'builder-fields',
  'builder-formulas',
  'builder-rules',
  'builder-screens',
  'builder-tables',
  'builder-workflows',
] as const;

/** What the server's script for a page sets as the global `ninefoldMessages`. */
export interface PageMessages {
  language: string;
  grammar: Grammar;
  catalogues: Record<string, Catalogue>;
  /** The address of a module whose default export is the catalogues of `BUILDER_TOPICS`. */
  builderScript: string;
}

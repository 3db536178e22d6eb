import type { PageMessages } from '../../core/messages/page-messages.ts';
import type { Catalogue, Grammar, Topic } from '../../core/messages/types.ts';

// Stands in for src/core/messages/locale-files.ts. A page has one language, which the server loads before the app.

declare const ninefoldMessages: PageMessages;

export const LANGUAGES = [ninefoldMessages.language];

export function readCatalogue(_language: string, topic: Topic): Catalogue {
  const catalogue = ninefoldMessages.catalogues[topic];
  if (!catalogue) throw new Error(`The topic "${topic}" is not among PAGE_TOPICS.`);
  return catalogue;
}

export const readGrammar = (): Grammar => ninefoldMessages.grammar;

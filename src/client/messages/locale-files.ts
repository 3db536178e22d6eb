import type { PageMessages } from '../../core/messages/page-messages.ts';
import type { Catalogue, Grammar, Topic } from '../../core/messages/types.ts';

// Stands in for src/core/messages/locale-files.ts. A page has one language, which the server loads before the app.

declare const ninefoldMessages: PageMessages;

export const LANGUAGES = [ninefoldMessages.language];

export const FALLBACK_LANGUAGE = ninefoldMessages.language;

export function readCatalogue(_language: string, topic: Topic): Catalogue {
  const catalogue = ninefoldMessages.catalogues[topic];
  if (!catalogue) throw new Error(`The topic "${topic}" has not been loaded.`);
  return catalogue;
}

export const readGrammar = (): Grammar => ninefoldMessages.grammar;

export async function loadBuilderTopics(): Promise<void> {
  const loaded = (await import(/* @vite-ignore */ ninefoldMessages.builderScript)) as { default: object };
  Object.assign(ninefoldMessages.catalogues, loaded.default);
}

import { createHash } from 'node:crypto';
import { readCatalogue, readGrammar } from '../../core/messages/locale-files.ts';
import type { Catalogue, Topic } from '../../core/messages/types.ts';
import { BUILDER_TOPICS, PAGE_TOPICS, type PageMessages } from '../../core/messages/page-messages.ts';

export interface MessageScript {
  /** Holds a digest of the content, like the name of any other asset. */
  name: string;
  content: Buffer;
}

const scripts = new Map<string, { page: MessageScript; builder: MessageScript }>();

function scriptOf(language: string, text: string): MessageScript {
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 12);
  return { name: `messages.${language}.${digest}.js`, content: Buffer.from(text) };
}

/** The scripts that give a page its messages, in one of `LANGUAGES`. */
export function messageScripts(language: string): { page: MessageScript; builder: MessageScript } {
  if (!scripts.has(language)) {
    const read = (topics: readonly Topic[]): Record<string, Catalogue> =>
      Object.fromEntries(topics.map((topic) => [topic, readCatalogue(language, topic)]));
    const builder = scriptOf(language, `export default ${JSON.stringify(read(BUILDER_TOPICS))};`);
    const messages: PageMessages = {
      language,
      grammar: readGrammar(language),
      catalogues: read(PAGE_TOPICS),
      builderScript: `/-/assets/${builder.name}`,
    };
    const page = scriptOf(language, `globalThis.ninefoldMessages = ${JSON.stringify(messages)};`);
    scripts.set(language, { page, builder });
  }
  return scripts.get(language)!;
}

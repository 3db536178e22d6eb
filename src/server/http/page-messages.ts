import { createHash } from 'node:crypto';
import { readCatalogue, readGrammar } from '../../core/messages/locale-files.ts';
import { PAGE_TOPICS, type PageMessages } from '../../core/messages/page-messages.ts';

export interface Script {
  /** Holds a digest of the content, like the name of any other asset. */
  name: string;
  content: Buffer;
}

const scripts = new Map<string, Script>();

/** The script that gives a page its messages, in one of `LANGUAGES`. */
export function messagesScript(language: string): Script {
  if (!scripts.has(language)) {
    const catalogues = Object.fromEntries(
      PAGE_TOPICS.map((topic) => [topic, readCatalogue(language, topic)]),
    );
    const messages: PageMessages = { language, grammar: readGrammar(language), catalogues };
    const content = Buffer.from(`globalThis.ninefoldMessages = ${JSON.stringify(messages)};`);
    const digest = createHash('sha256').update(content).digest('hex').slice(0, 12);
    scripts.set(language, { name: `messages.${language}.${digest}.js`, content });
  }
  return scripts.get(language)!;
}

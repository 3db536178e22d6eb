import { findLanguage } from '../../../core/messages/languages.ts';
import { LANGUAGES } from '../../../core/messages/locale-files.ts';
import { grammarOf } from '../../../core/messages/topics.ts';
import type { LanguageChoice } from '../../../core/protocol/preferences.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import type { Connection, Database } from '../../db/database.ts';
import { storedLanguage, storeLanguage } from './store.ts';

/** The language that a person has chosen, if they have and this release has it. */
export async function chosenLanguage(connection: Connection, userId: string): Promise<string | undefined> {
  return findLanguage((await storedLanguage(connection, userId)) ?? '');
}

/** Each person's own settings. */
export class Preferences {
  constructor(private readonly database: Database) {}

  async language(userId: string): Promise<LanguageChoice> {
    const chosen = await this.database.lookUp((connection) => chosenLanguage(connection, userId));
    return {
      language: chosen ?? null,
      available: LANGUAGES.map((tag) => ({ tag, name: grammarOf(tag).name })),
    };
  }

  /** Null clears the choice. */
  async chooseLanguage(userId: string, language: string | null): Promise<LanguageChoice> {
    if (language !== null && !LANGUAGES.includes(language))
      throw badRequest(`In language: give one of ${LANGUAGES.join(', ')}, or null.`);
    await this.database.write((connection) => storeLanguage(connection, userId, language));
    return this.language(userId);
  }
}

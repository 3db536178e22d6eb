import { LANGUAGES } from './locale-files.ts';

/** The language that serves a tag: the folder `de-AT` if there is one, or else `de`. */
export function findLanguage(tag: string): string | undefined {
  const wanted = `${tag.toLowerCase()}-`;
  return LANGUAGES.filter((language) => wanted.startsWith(`${language.toLowerCase()}-`))
    .sort()
    .at(-1);
}

export const languageOf = (tag = 'en'): string => findLanguage(tag) ?? 'en';

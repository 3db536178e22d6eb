import { FALLBACK_LANGUAGE, LANGUAGES } from './locale-files.ts';

/** The language that serves a tag: the folder `de-AT` if there is one, or else `de`. */
export function findLanguage(tag: string): string | undefined {
  const wanted = `${tag.toLowerCase()}-`;
  return LANGUAGES.filter((language) => wanted.startsWith(`${language.toLowerCase()}-`))
    .sort()
    .at(-1);
}

const served = new Map<string, string>();

/**
 * Takes an app's locale or one of `LANGUAGES`. Results are cached without limit, so use `findLanguage` for
 * text from a caller.
 */
export function languageOf(tag = FALLBACK_LANGUAGE): string {
  if (!served.has(tag)) served.set(tag, findLanguage(tag) ?? FALLBACK_LANGUAGE);
  return served.get(tag)!;
}

/** Something that messages are made about. They are in its `language` if it has one, and else in that of its `locale`. */
export interface Localizable {
  locale?: string;
  language?: string;
}

/** The same app, field or file, for a reader of `language`. Its numbers and dates still follow its locale. */
export function inLanguage<Subject extends Localizable>(
  subject: Subject,
  language: string | undefined,
): Subject {
  return language === undefined || languageOf(language) === languageOf(subject.language ?? subject.locale)
    ? subject
    : { ...subject, language };
}

import type { Context } from 'hono';
import { accepts } from 'hono/accepts';
import { findLanguage } from '../../core/messages/languages.ts';

function acceptedLanguage(c: Context): string | undefined {
  const best = accepts(c, {
    header: 'Accept-Language',
    supports: [],
    default: '',
    match: (wanted) =>
      wanted
        .filter(({ q }) => q > 0)
        .sort((a, b) => b.q - a.q)
        .map(({ type }) => (type === '*' ? '' : findLanguage(type)))
        .find((language) => language !== undefined) ?? '',
  });
  return best || undefined;
}

/**
 * The language of a reply: the one that the person has `chosen`, or else the best that the request accepts. Undefined
 * stands for the app's. A request that names no language is a program's, whose replies a person's choice must not change.
 */
export function replyLanguage(c: Context, chosen?: string): string | undefined {
  const header = c.req.header('accept-language');
  return !header || header === '*' ? undefined : (chosen ?? acceptedLanguage(c));
}

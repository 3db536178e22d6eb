import { fieldOf } from '../../../core/definition/model.ts';
import { asText, or, self, textLiteral } from '../../../core/expression/build.ts';
import { matchesLoosely } from '../../../core/expression/text-matching.ts';
import { mentionedWords, mentionsIn, type TypedMention } from '../../../core/text/mentions.ts';
import { selectRecords } from '../../db/entities/select.ts';
import type { Reader } from './reader.ts';

const MOST_CANDIDATES = 5000;

/** The mentions in a text, among the people whose names the caller may read. Those known to be deactivated do not count. */
export async function findMentions({ caller, connection }: Reader, text: string): Promise<TypedMention[]> {
  const { user, locale } = caller.app;
  const words = mentionedWords(text);
  if (words.length === 0 || !caller.access.may('read', user)) return [];
  const name = asText(self(user));
  const found = await selectRecords(connection, caller.view, {
    entity: user,
    fields: [fieldOf(user, 'id'), fieldOf(user, 'active')],
    extras: [name],
    where: [or(words.map((word) => matchesLoosely('start', name, textLiteral(word), locale)))],
    limit: MOST_CANDIDATES,
  });
  const people = found
    .filter(({ row }) => row.active !== false)
    .map(({ row, extras }) => ({ id: row.id as string, name: extras[0] as string }));
  return mentionsIn(text, people);
}

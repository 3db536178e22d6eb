import type { Entity } from '../../../core/definition/model.ts';
import type { Person } from '../../../core/text/mentions.ts';
import { titlesOf } from '../../records/read/fetch.ts';
import { findMentions } from '../../records/read/mentioned.ts';
import type { Reader } from '../../records/read/reader.ts';
import { findComment } from './store.ts';

const QUOTED_CHARACTERS = 200;

/** The mentions that were typed by hand, besides those that are `known`. Each has its name as the text spells it. */
export async function typedMentions(
  reader: Reader,
  text: string,
  known: Person[],
): Promise<{ mentions: Person[]; ambiguous?: string[] }> {
  const [mentions, ambiguous] = [new Map<string, Person>(), [] as string[]];
  for (const { typed, people } of await findMentions(reader, text)) {
    if (known.some(({ id, name }) => name === typed || people.some((person) => person.id === id))) continue;
    if (people.length > 1) ambiguous.push(typed);
    else mentions.set(people[0]!.id, { id: people[0]!.id, name: typed });
  }
  return { mentions: [...mentions.values()], ...(ambiguous.length > 0 && { ambiguous }) };
}

/** "Ann mentioned you on Roof", with both names as the caller may read them. */
export async function mentionHeading(
  reader: Reader,
  entity: Entity,
  id: string,
  authorId: string,
): Promise<string> {
  const { app, messages } = reader.caller;
  const author = (await titlesOf(reader, app.user, [authorId]))[authorId] ?? null;
  return messages.mentioned({ author, record: (await titlesOf(reader, entity, [id]))[id] ?? entity.label });
}

export async function mentionMessage(
  reader: Reader,
  entity: Entity,
  id: string,
  commentId: string,
): Promise<string> {
  const { userId, text } = (await findComment(reader.connection, id, commentId))!;
  const characters = [...text.replace(/\s+/g, ' ')];
  const quote =
    characters.slice(0, QUOTED_CHARACTERS).join('') + (characters.length > QUOTED_CHARACTERS ? '…' : '');
  return `${await mentionHeading(reader, entity, id, userId)}: ${quote}`;
}

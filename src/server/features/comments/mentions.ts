import type { Entity } from '../../../core/definition/model.ts';
import { titlesOf } from '../../records/read/fetch.ts';
import type { Reader } from '../../records/read/reader.ts';
import { findComment } from './store.ts';

const QUOTED_CHARACTERS = 200;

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

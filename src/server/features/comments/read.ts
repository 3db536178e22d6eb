import type { Entity } from '../../../core/definition/model.ts';
import { firstAppMessages } from '../../../core/messages/topics.ts';
import type { Me } from '../../../core/protocol/app-view.ts';
import type { Comment } from '../../../core/protocol/comments.ts';
import { commentsOn, type StoredComment } from './store.ts';
import type { PageRequest } from '../../db/stores/paging.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import { mayReadPart } from '../../records/read/audiences.ts';
import { titlesOf } from '../../records/read/fetch.ts';
import type { Reader } from '../../records/read/reader.ts';

/** Stands for the author of a comment that was a note in a spreadsheet. No user has this id. */
export const SPREADSHEET = 'spreadsheet';

/** Comments are for those who are signed in, may read the record, and are among those whom its `comments` key means. */
export async function requireCommenter(reader: Reader, entity: Entity, id: string): Promise<Me> {
  const { caller, connection } = reader;
  await new UnitOfWork(caller, connection).visibleRow(entity, id);
  if (caller.actor.me && (await mayReadPart(reader, 'comments', entity, id))) return caller.actor.me;
  throw caller.forbidden(caller.messages.mayNotReadPart({ part: 'comments', label: entity.label }));
}

export async function describeComments(reader: Reader, comments: StoredComment[]): Promise<Comment[]> {
  const { app, actor, access } = reader.caller;
  const names = await titlesOf(
    reader,
    app.user,
    comments.map(({ userId }) => userId).filter((id) => id !== SPREADSHEET),
  );
  names[SPREADSHEET] = firstAppMessages(reader.caller.language).notesAuthor;
  return comments.map(({ userId, ...comment }) => {
    const mine = userId === actor.me?.id;
    const name = names[userId] ?? (mine ? actor.me!.name : null);
    return { ...comment, by: { id: userId, name }, can: { update: mine, delete: mine || access.isAdmin } };
  });
}

export async function commentsOf(
  reader: Reader,
  entity: Entity,
  id: string,
  page: PageRequest,
): Promise<Comment[]> {
  await requireCommenter(reader, entity, id);
  return describeComments(reader, await commentsOn(reader.connection, id, page));
}

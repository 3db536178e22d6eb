import type { Entity } from '../../../core/definition/model.ts';
import { looksLikeId } from '../../../core/fields/ref.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { Comment, NewComment } from '../../../core/protocol/comments.ts';
import { localized, refusalMessages } from '../../../core/messages/topics.ts';
import type { Person } from '../../../core/text/mentions.ts';
import { findComment, removeComment, storeComment, type StoredComment } from './store.ts';
import { appendToFeed } from '../../db/stores/feed.ts';
import { followComment } from '../../db/stores/notices.ts';
import { newId } from '../../records/ids.ts';
import { mayReadPart } from '../../records/read/audiences.ts';
import { describeComments, requireCommenter, SPREADSHEET } from './read.ts';
import { titlesOf } from '../../records/read/fetch.ts';
import { mentionHeading, typedMentions } from './mentions.ts';
import type { Reader } from '../../records/read/reader.ts';
import { UnitOfWork } from '../../records/unit-of-work.ts';
import type { IdempotencyKey } from '../../records/write/idempotency.ts';
import { recipientOf, sendNotice } from '../../records/write/notices.ts';
import type { Writer } from '../../records/write/writer.ts';

export { mentionMessage } from './mentions.ts';
export { commentsOf } from './read.ts';
export { commentReadersOf } from './readers.ts';

/** The record that a comment is on and, for one that exists, the comment's id. */
export interface CommentTarget {
  entity: Entity;
  id: string;
  comment?: string;
}

async function existing(
  reader: Reader,
  { id, comment }: CommentTarget,
  permission: keyof Comment['can'],
): Promise<StoredComment> {
  const found = looksLikeId(comment) ? await findComment(reader.connection, id, comment) : undefined;
  if (!found)
    throw new Refusal(
      'NOT_FOUND',
      localized((messages) => messages.noComment),
    );
  const [described] = await describeComments(reader, [found]);
  if (!described?.can[permission])
    throw reader.caller.forbidden(refusalMessages(reader.caller.language).notYourComment);
  return found;
}

/** Notifies someone of a mention, and returns whether they could be notified. */
async function tell(
  writer: Writer,
  { entity, id }: CommentTarget,
  userId: string,
  comment: StoredComment,
): Promise<boolean> {
  const [{ caller }, connection] = [writer, await writer.connection()];
  const recipient = await recipientOf(new UnitOfWork(caller, connection), userId);
  if (!recipient || !Object.hasOwn(await titlesOf(recipient, entity, [id]), id)) return false;
  if (!(await mayReadPart(recipient, 'comments', entity, id))) return false;
  const message = await mentionHeading(recipient, entity, id, comment.userId);
  await sendNotice(connection, recipient.caller.actor.me!, {
    message,
    at: caller.evalContext.now,
    record: { entity: entity.name, id },
    commentId: comment.id,
  });
  return true;
}

async function writeComment(
  writer: Writer,
  place: CommentTarget,
  { text, mentions: ids = [] }: NewComment,
): Promise<Comment> {
  const [{ caller }, reader, connection] = [writer, await writer.reader(), await writer.connection()];
  const { entity, id } = place;
  const { now } = caller.evalContext;
  const me = await requireCommenter(reader, entity, id);
  const before = place.comment === undefined ? null : await existing(reader, place, 'update');
  const named = Object.entries(await titlesOf(reader, caller.app.user, ids)).map(([id, name]) => ({
    id,
    name: name ?? '',
  }));
  const isNew = (user: Person): boolean => !before?.mentions.some((known) => known.id === user.id);
  const picked = [...(before?.mentions ?? []), ...named.filter(isNew)].filter(
    ({ name }) => name && text.includes(`@${name}`),
  );
  const typed = await typedMentions(reader, text, picked);
  const mentions = [...picked, ...typed.mentions];
  const comment = before
    ? { ...before, text, mentions, edited_at: now }
    : { id: newId(), userId: me.id, text, mentions, at: now, edited_at: null };
  await storeComment(connection, id, comment);
  if (before)
    await followComment(
      connection,
      comment.id,
      mentions.map((user) => user.id),
    );
  await appendToFeed(connection, [{ kind: 'comment', entity: entity.name, id }]);

  const unreached: string[] = [];
  for (const user of mentions.filter((one) => isNew(one) && one.id !== me.id))
    if (!(await tell(writer, place, user.id, comment))) unreached.push(user.name);
  return { ...(await describeComments(reader, [comment]))[0]!, unreached, ambiguous: typed.ambiguous };
}

/** Adds a comment or changes one. A repeat answers with the comment as it is now. */
export function saveComment(
  writer: Writer,
  place: CommentTarget,
  given: NewComment,
  key?: IdempotencyKey,
): Promise<Comment> {
  return writer.withIdempotencyKey(key, () => writeComment(writer, place, given), {
    keep: ({ id, mentions, unreached }) => ({
      id,
      unreached: mentions.filter(({ name }) => unreached?.includes(name)).map((user) => user.id),
    }),
    async answer({ id, unreached }) {
      const reader = await writer.reader();
      await requireCommenter(reader, place.entity, place.id);
      const stored = await existing(reader, { ...place, comment: id }, 'update');
      const names = stored.mentions.filter((user) => unreached.includes(user.id)).map(({ name }) => name);
      const { ambiguous } = await typedMentions(reader, stored.text, stored.mentions);
      return { ...(await describeComments(reader, [stored]))[0]!, unreached: names, ambiguous };
    },
  });
}

/** Keeps the notes of a spreadsheet's row as a comment on the record that this transaction made of it. */
export async function keepNotes(writer: Writer, recordId: string, text: string): Promise<void> {
  const at = writer.caller.evalContext.now;
  const comment = { id: newId(), userId: SPREADSHEET, text, mentions: [], at, edited_at: null };
  await storeComment(await writer.connection(), recordId, comment);
}

export function deleteComment(writer: Writer, place: CommentTarget, key?: IdempotencyKey): Promise<void> {
  const { entity, id } = place;
  return writer.withIdempotencyKey(key, async () => {
    const [reader, connection] = [await writer.reader(), await writer.connection()];
    await requireCommenter(reader, entity, id);
    const comment = await existing(reader, place, 'delete');
    await removeComment(connection, comment.id);
    await followComment(connection, comment.id, []);
    await appendToFeed(connection, [{ kind: 'comment', entity: entity.name, id }]);
  });
}

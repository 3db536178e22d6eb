import { z } from 'zod';
import type { EntityView } from './app-view.ts';
import { anId, boolean, maybeString, pageOf, PageQuery, string, strings, typedText } from './common.ts';
import { MAX_COMMENT_LENGTH } from './constants.ts';
import { defineRoutes } from './route.ts';

const NewComment = z.strictObject({
  text: typedText(MAX_COMMENT_LENGTH).min(1),
  /** `@` and a name mentions whoever has it. These ids say who is meant where several people do. */
  mentions: z.array(anId).max(50).optional(),
});
export type NewComment = z.infer<typeof NewComment>;

const Comment = z
  .object({
    id: string,
    text: string,
    at: string,
    edited_at: maybeString,
    /** `name` is null where the caller may not read that user. */
    by: z.object({ id: string, name: maybeString }),
    /** `name` is what follows the `@` in the text. */
    mentions: z.array(z.object({ id: string, name: string })),
    /** Its author edits and deletes it, and an admin deletes it. */
    can: z.object({ update: boolean, delete: boolean }),
    /** Only in the reply to a write: those newly mentioned who cannot read the comment, and so were not told. */
    unreached: strings.optional(),
    /** Only in the reply to a write: the names after an `@` that several people have, so that nobody was told. */
    ambiguous: strings.optional(),
  })
  .meta({ id: 'Comment' });
export type Comment = z.infer<typeof Comment>;

/** Who else reads a record's comments, as far as the caller can know. */
const CommentReaders = z
  .object({
    /** All who are signed in. The other members are then empty. */
    everyone: boolean,
    /** The labels of the roles all of whose holders do. */
    roles: strings,
    /** The names of people whom the record itself names, such as its owner. */
    people: strings,
    /** The labels of the roles some of whose holders may. */
    some_of: strings,
    /** Whether there may be more, whom the caller can name neither by name nor by role. */
    others: boolean,
  })
  .meta({ id: 'CommentReaders' });
export type CommentReaders = z.infer<typeof CommentReaders>;

const onRecord = { access: 'grants', perEntity: ({ comments }: EntityView) => comments } as const;

export const commentRoutes = defineRoutes('Comments', {
  /** Newest first. */
  'GET /records/:entity/:id/comments': {
    ...onRecord,
    id: 'comments',
    summary: 'List its comments',
    query: PageQuery,
    reply: pageOf(Comment),
  },
  'GET /records/:entity/:id/comments/readers': {
    ...onRecord,
    id: 'commentReaders',
    summary: 'Ask who reads its comments',
    reply: CommentReaders,
  },
  'POST /records/:entity/:id/comments': {
    ...onRecord,
    id: 'comment',
    summary: 'Comment on it',
    idempotent: true,
    body: NewComment,
    status: 201,
    reply: Comment,
  },
  'PUT /records/:entity/:id/comments/:comment': {
    ...onRecord,
    id: 'editComment',
    summary: 'Change your comment',
    idempotent: true,
    body: NewComment,
    reply: Comment,
  },
  'DELETE /records/:entity/:id/comments/:comment': {
    ...onRecord,
    id: 'deleteComment',
    summary: 'Delete a comment',
    idempotent: true,
  },
});

import { useQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { Comment, CommentReaders, NewComment } from '../../core/protocol/comments.ts';
import { hasCode } from './http.ts';
import { forgetUnanswered } from './idempotency.ts';
import { useLog } from './queries.ts';
import { refresh } from './query-client.ts';
import { call } from './call.ts';

/** The record that comments are on. */
export interface Thread {
  entity: string;
  id: string;
}

export const refreshComments = (): Promise<void> => refresh({ queryKey: ['comments'] });

export function useComments(thread: Thread): UseInfiniteQueryResult<Comment[]> {
  return useLog(['comments', thread], (after) =>
    call('GET /records/:entity/:id/comments', { params: thread, query: { after, limit: 10 } }),
  );
}

/** Who reads depends on the record, so it is asked again whenever records change. */
export function useCommentReaders(thread: Thread, enabled: boolean): CommentReaders | undefined {
  return useQuery({
    queryKey: ['records', thread.entity, 'comment readers', thread.id],
    queryFn: () => call('GET /records/:entity/:id/comments/readers', { params: thread }),
    enabled,
  }).data;
}

export async function editComment(thread: Thread, comment: string, body: NewComment): Promise<Comment> {
  const saved = await call('PUT /records/:entity/:id/comments/:comment', {
    params: { ...thread, comment },
    body,
  });
  await refreshComments();
  return saved;
}

/** However often one draft is sent, and however it is edited in between, it makes one comment. */
export async function addComment(thread: Thread, draft: string, body: NewComment): Promise<Comment> {
  try {
    const saved = await call('POST /records/:entity/:id/comments', {
      params: thread,
      body,
      draft: { name: draft },
    });
    await refreshComments();
    return saved;
  } catch (error) {
    // The first try arrived and its comment has been deleted since, so another try would be a new comment.
    if (hasCode(error, 'NOT_FOUND')) forgetUnanswered(draft);
    throw error;
  }
}

export async function deleteComment(thread: Thread, comment: string): Promise<void> {
  await call('DELETE /records/:entity/:id/comments/:comment', { params: { ...thread, comment } });
  await refreshComments();
}

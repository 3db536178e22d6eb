import { useQuery, type UseInfiniteQueryResult } from '@tanstack/react-query';
import type { Comment, CommentReaders, NewComment } from '../../core/protocol/together.ts';
import { hasCode, request } from './http.ts';
import { forgetUnanswered } from './idempotency.ts';
import { useLog } from './queries.ts';
import { refresh } from './query-client.ts';
import { recordPath } from './records.ts';

/** The record that comments are on. */
export interface Thread {
  entity: string;
  id: string;
}

const pathOf = ({ entity, id }: Thread, comment?: string): string =>
  `${recordPath(entity, id)}/comments${comment ? `/${encodeURIComponent(comment)}` : ''}`;

export const refreshComments = (): Promise<void> => refresh({ queryKey: ['comments'] });

export function useComments(thread: Thread): UseInfiniteQueryResult<Comment[]> {
  return useLog(['comments', thread], (after) =>
    request('GET', pathOf(thread), { query: { after, limit: 10 } }),
  );
}

/** Who reads depends on the record, so it is asked again whenever records change. */
export function useCommentReaders(thread: Thread, enabled: boolean): CommentReaders | undefined {
  return useQuery({
    queryKey: ['records', thread.entity, 'comment readers', thread.id],
    queryFn: () => request<CommentReaders>('GET', `${pathOf(thread)}/readers`),
    enabled,
  }).data;
}

export async function editComment(thread: Thread, id: string, body: NewComment): Promise<Comment> {
  const saved = await request<Comment>('PUT', pathOf(thread, id), { body });
  await refreshComments();
  return saved;
}

/** However often one draft is sent, and however it is edited in between, it makes one comment. */
export async function addComment(thread: Thread, draft: string, body: NewComment): Promise<Comment> {
  try {
    const saved = await request<Comment>('POST', pathOf(thread), { body, draft: { name: draft } });
    await refreshComments();
    return saved;
  } catch (error) {
    // The first try arrived and its comment has been deleted since, so another try would be a new comment.
    if (hasCode(error, 'NOT_FOUND')) forgetUnanswered(draft);
    throw error;
  }
}

export async function deleteComment(thread: Thread, id: string): Promise<void> {
  await request('DELETE', pathOf(thread, id));
  await refreshComments();
}

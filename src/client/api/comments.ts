import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { Comment, NewComment } from '../../core/protocol/together.ts';
import { request } from './http.ts';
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

/** With `id`, it replaces that comment. */
export async function saveComment(thread: Thread, body: NewComment, id?: string): Promise<Comment> {
  const saved = await request<Comment>(id ? 'PUT' : 'POST', pathOf(thread, id), { body });
  await refreshComments();
  return saved;
}

export async function deleteComment(thread: Thread, id: string): Promise<void> {
  await request('DELETE', pathOf(thread, id));
  await refreshComments();
}

import type { commentRoutes } from '../../../core/protocol/comments.ts';
import type { Handlers } from '../../http/app-scope.ts';
import { commentReadersOf, commentsOf, deleteComment, saveComment } from './service.ts';

export const commentHandlers: Handlers<typeof commentRoutes> = {
  'GET /records/:entity/:id/comments': ({ entity, params, query, pageOfLog, read }) =>
    pageOfLog(query, (page) => read(commentsOf, entity, params.id, page)),
  'GET /records/:entity/:id/comments/readers': ({ entity, params, read }) =>
    read(commentReadersOf, entity, params.id),
  'POST /records/:entity/:id/comments': ({ entity, params, body, write, idempotencyKey }) =>
    write(saveComment, { ...params, entity }, body, idempotencyKey(body)),
  'PUT /records/:entity/:id/comments/:comment': ({ entity, params, body, write, idempotencyKey }) =>
    write(saveComment, { ...params, entity }, body, idempotencyKey(body)),
  'DELETE /records/:entity/:id/comments/:comment': ({ entity, params, write, idempotencyKey }) =>
    write(deleteComment, { ...params, entity }, idempotencyKey()),
};

import { defineRoutes } from './route.ts';

/** The server-sent events of `GET /api/events`, by name, each with this JSON as its data. */
export interface Events {
  /** The first of every stream. Whatever changed before it is not told, so read again what you show. */
  ready: Record<string, never>;
  /** A readable record changed, or has just ceased to be readable. `id` is null where many of the entity did. */
  change: { entity: string; id: string | null };
  /** A readable record's comments changed. */
  comment: { entity: string; id: string };
  /** The caller's notices changed. */
  notice: Record<string, never>;
  /** For admins: a proposal has come or gone. */
  proposal: Record<string, never>;
  /** The definition or the caller's roles changed: read `/api/app` and all else again. */
  app: Record<string, never>;
}

export const liveRoutes = defineRoutes('General', {
  'GET /events': {
    access: 'grants',
    id: 'events',
    summary: 'Hear of changes',
    listed: ({ entities }) => entities.some(({ can }) => can.read),
    media: { 'text/event-stream': null },
  },
});

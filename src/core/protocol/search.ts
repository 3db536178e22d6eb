import { z } from 'zod';
import { boolean, maybeString, string } from './common.ts';
import { CriteriaQuery } from './records.ts';
import { defineRoutes } from './route.ts';

/** The first few readable records of each entity that has any. */
const SearchReply = z.object({
  groups: z.array(
    z.object({ entity: string, items: z.array(z.object({ id: string, title: maybeString })), more: boolean }),
  ),
});
export type SearchReply = z.infer<typeof SearchReply>;

export const searchRoutes = defineRoutes('General', {
  'GET /search': {
    access: 'grants',
    id: 'search',
    summary: 'Search everything',
    listed: ({ entities }) => entities.some(({ can }) => can.read),
    query: CriteriaQuery.pick({ search: true }),
    reply: SearchReply,
  },
});

import { z } from 'zod';
import { boolean, maybeString, param, string } from './common.ts';
import { CriteriaQuery, RecordJson } from './records.ts';
import { defineRoutes } from './route.ts';

const SearchItem = z.object({
  id: string,
  title: maybeString,
  /** Set where the text is the record's key, or another of its unique texts. Such records come first. */
  by_code: z.literal(true).optional(),
  /** With `details=true`: the fields that tell it from others. */
  record: RecordJson.optional(),
});

/** The first few readable records of each entity that has any. */
const SearchReply = z.object({
  groups: z.array(z.object({ entity: string, items: z.array(SearchItem), more: boolean })),
});
export type SearchReply = z.infer<typeof SearchReply>;

export const searchRoutes = defineRoutes('General', {
  'GET /search': {
    access: 'grants',
    id: 'search',
    summary: 'Search everything',
    listed: ({ entities }) => entities.some(({ can }) => can.read),
    query: CriteriaQuery.pick({ search: true }).extend({
      details: param.flag.describe('Adds record, with the fields that tell each from others.'),
    }),
    reply: SearchReply,
  },
});

import type { z } from 'zod';
import { pageOf, PageQuery } from './common.ts';
import { CriteriaQuery, RecordJson } from './records.ts';
import { defineRoutes } from './route.ts';

/** What the caller may restore, last deleted first, with titles. `updated_at` and `updated_by` tell of the deletion. */
const TrashPage = pageOf(RecordJson);
export type TrashPage = z.infer<typeof TrashPage>;

export const trashRoutes = defineRoutes('Trash', {
  'GET /trash/:entity': {
    access: 'grants',
    id: 'trash',
    summary: 'List those in the trash',
    perEntity: ({ can }) => can.delete && can.read,
    query: CriteriaQuery.pick({ search: true }).extend(PageQuery.shape),
    reply: TrashPage,
  },
});

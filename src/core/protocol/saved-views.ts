import { z } from 'zod';
import { boolean, listOf, param, string, typedText } from './common.ts';
import { defineRoutes } from './route.ts';

const NewView = z.strictObject({
  entity: string,
  /** The screen that it is a view of, or null for the entity's plain table. */
  screen: typedText(200).nullable().default(null),
  name: typedText(100).min(1),
  shared: boolean.default(false),
  /** The query of the table's address, without `?`. */
  query: typedText(20_000),
});
export type NewView = z.infer<typeof NewView>;

const SavedView = NewView.extend({
  id: string,
  /** A condition on a field that is hidden from the reader is withheld. */
  query: string,
  mine: boolean,
  /** Its author changes it, and so does an admin once it is shared. */
  can_change: boolean,
}).meta({ id: 'SavedView' });
export type SavedView = z.infer<typeof SavedView>;

const write = { access: 'user', idempotent: true, body: NewView, reply: SavedView } as const;

export const savedViewRoutes = defineRoutes('General', {
  /** The caller's own and the shared ones, by name. */
  'GET /views': {
    access: 'user',
    id: 'listViews',
    summary: 'List saved views',
    query: z.strictObject({ entity: param.text.describe('The entity whose views to list.') }),
    reply: listOf(SavedView),
  },
  'POST /views': { ...write, id: 'saveView', summary: 'Save a view', status: 201 },
  'PUT /views/:id': { ...write, id: 'changeView', summary: 'Change a view' },
  'DELETE /views/:id': { access: 'user', id: 'deleteView', summary: 'Delete a view', idempotent: true },
});

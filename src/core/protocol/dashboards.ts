import { z } from 'zod';
import { int, maybeString, string } from './common.ts';
import { CriteriaQuery, FieldValue } from './records.ts';
import { defineRoutes } from './route.ts';

const Figure = z.object({
  value: FieldValue,
  count: int,
  /** Where a field gives the currency or unit. It is null if the records have different ones, and then so is the value. */
  unit: maybeString.optional(),
  /** As `screen=…` on the list, aggregate and export routes, it selects the records behind this figure. */
  screen: string,
});
export type Figure = z.infer<typeof Figure>;

/** Worked out with the caller's read access. Groups with no records are absent. */
const TileReply = Figure.extend({
  /** In the order of their keys, or of a choice's values. Refs and texts come largest first. */
  groups: z.array(Figure.extend({ key: FieldValue, title: maybeString.optional() })),
  /** How many groups were left out, as too many to draw. */
  left_out: int,
});
export type TileReply = z.infer<typeof TileReply>;

export const dashboardRoutes = defineRoutes('General', {
  'GET /tiles/:name': {
    access: 'grants',
    id: 'tile',
    summary: "Get a dashboard's figure",
    listed: ({ screens }) => screens.some(({ type }) => type === 'dashboard'),
    query: z.object({ filter: CriteriaQuery.shape.filter }),
    reply: TileReply,
  },
});

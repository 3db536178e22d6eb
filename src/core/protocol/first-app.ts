/** What an inferred app gets beside its tables. The keys are those of app.yaml. */
import { z } from 'zod';
import { int, string, strings } from './common.ts';

/** A formula that counts or adds up one of a record's lists. */
export const ProposedTotal = z.object({
  field: string,
  label: string,
  type: z.enum(['integer', 'decimal']),
  scale: int.optional(),
  places: int.optional(),
  currency: string.optional(),
  unit: string.optional(),
  formula: string,
});
export type ProposedTotal = z.infer<typeof ProposedTotal>;

/** A screen that shows a table's records in another way than its grid. */
export const ProposedView = z.object({
  type: z.enum(['board', 'calendar']),
  label: string,
  by: string.optional(),
  card: strings.optional(),
  from: string.optional(),
  to: string.optional(),
  color: string.optional(),
});
export type ProposedView = z.infer<typeof ProposedView>;

export const OverviewTile = z.object({
  label: string,
  entity: string,
  sum: string.optional(),
  group: string.optional(),
});
export type OverviewTile = z.infer<typeof OverviewTile>;

export const DashboardTile = OverviewTile.extend({
  where: string.optional(),
  avg: string.optional(),
  min: string.optional(),
  max: string.optional(),
});
export type DashboardTile = z.infer<typeof DashboardTile>;

/** What a sheet of summaries or pivot tables becomes. */
export const ProposedDashboard = z.object({ label: string, tiles: z.array(DashboardTile) });
export type ProposedDashboard = z.infer<typeof ProposedDashboard>;

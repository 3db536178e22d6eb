import { z } from 'zod';
import { inSentence } from '../definition/names.ts';
import { int, maybeString, param, string } from './common.ts';
import { EXPORT_MEDIA_TYPES, TOTALS } from './constants.ts';
import { FieldSpec } from './fields.ts';
import { CriteriaQuery, FieldValue } from './records.ts';
import { defineRoutes } from './route.ts';
import { PERIODS } from './selection.ts';

/** What splits the rows or the columns. */
const GroupingView = z.object({
  label: string,
  /** How to show a key. */
  key: FieldSpec,
  /** Where a key is the first day of a period. */
  period: z.enum(PERIODS).nullable(),
});
export type GroupingView = z.infer<typeof GroupingView>;

/** A row or a column. A subtotal has only the keys that its parts share, and the total has none. */
const PivotHeading = z.object({
  keys: z.array(FieldValue),
  /** The target's title, where the last key is a ref. */
  title: maybeString.optional(),
});
export type PivotHeading = z.infer<typeof PivotHeading>;

const PivotCell = z.object({
  /** Its place among `columns`. */
  column: int,
  value: FieldValue,
  count: int,
  /** Where a field gives the currency or unit. It is null if the records have different ones, and then so is the value. */
  unit: maybeString.optional(),
});
export type PivotCell = z.infer<typeof PivotCell>;

const PivotRow = PivotHeading.extend({
  /** Only those with records, in the order of the columns. The last is the row's total. */
  cells: z.array(PivotCell),
});
export type PivotRow = z.infer<typeof PivotRow>;

/** Worked out with the caller's read access. Without records, it has no rows and no columns. */
const Pivot = z
  .object({
    total: z.enum([...TOTALS, 'count']),
    /** How to show a value. */
    value: FieldSpec,
    rows_by: z.array(GroupingView),
    columns_by: z.array(GroupingView),
    /** A subtotal stands before its parts, and the total last. */
    rows: z.array(PivotRow),
    /** A subtotal stands after its parts, and the total last. */
    columns: z.array(PivotHeading),
  })
  .meta({ id: 'Pivot' });
export type Pivot = z.infer<typeof Pivot>;

const PivotQuery = CriteriaQuery.extend({
  rows: param.texts.describe(
    'A field or an expression whose values are the rows, given once for each. Without it, columns and a total, those of the pivot or tile in screen.',
  ),
  columns: param.texts.describe('The same for the columns.'),
  sum: param.text.describe('The field to add up. With no total, the records are counted.'),
  avg: param.text.describe('The field to average.'),
  min: param.text.describe('The field to find the least of.'),
  max: param.text.describe('The field to find the greatest of.'),
});
export type PivotQuery = z.infer<typeof PivotQuery>;

export const pivotRoutes = defineRoutes('Records', {
  'GET /pivot/:entity': {
    access: 'grants',
    id: 'pivot',
    summary: ({ plural }) => `Total ${inSentence(plural)} by rows and columns`,
    perEntity: ({ can }) => can.read,
    query: PivotQuery,
    reply: Pivot,
  },
});

export const pivotExportRoutes = defineRoutes('Records', {
  'GET /pivot/:entity/export': {
    access: 'grants',
    id: 'exportPivot',
    summary: 'Download those totals as a file',
    perEntity: ({ can }) => can.read,
    query: PivotQuery.extend({
      format: z
        .enum(['csv', 'xlsx'], 'format is csv or xlsx.')
        .optional()
        .describe('csv (the default) or xlsx.'),
    }),
    media: { [EXPORT_MEDIA_TYPES.csv]: null, [EXPORT_MEDIA_TYPES.xlsx]: null },
  },
});

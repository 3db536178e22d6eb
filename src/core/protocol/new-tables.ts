import { z } from 'zod';
import { boolean, listOf, string, strings } from './common.ts';
import { AppliedEdit, ApplyRequest } from './definition.ts';
import { ImportResult, ReadingOptions } from './import-export.ts';
import { Corrections, Proposal } from './proposal.ts';
import { defineRoutes } from './route.ts';

const TablesRequest = z.strictObject({
  uploads: strings.min(1),
  /** The names of all of the app's entities, as it was before the new ones. `Proposal.existing` follows their order. */
  existing: strings.refine((names) => new Set(names).size === names.length, 'An entity is named twice.'),
  ...ReadingOptions.shape,
  corrections: Corrections.pick({
    dates: true,
    decimal: true,
    unmatched: true,
    split: true,
    tables: true,
  }).optional(),
});
export type TablesRequest = z.infer<typeof TablesRequest>;

/** A result for each new table, and then for each existing one that mending adds records to. There a refusal's `value` names the record. */
const FilledTables = listOf(ImportResult.extend({ plural: string })).extend(
  AppliedEdit.pick({ kept: true, unwritten: true }).partial().shape,
);
export type FilledTables = z.infer<typeof FilledTables>;

const access = { admin: 'add tables' };

/** Ask for a proposal, and send the same request again with the `change` that puts its tables into the definition. */
export const newTableRoutes = defineRoutes('Import and export', {
  'POST /tables/proposal': {
    access,
    id: 'proposeTables',
    summary: 'See the tables that the uploads would add',
    body: TablesRequest,
    streams: Proposal,
  },
  'POST /tables': {
    access,
    id: 'addTables',
    summary: "Add the uploads' tables with all their rows, or nothing",
    body: TablesRequest.extend({ change: ApplyRequest, confirm: boolean.optional() }),
    idempotent: true,
    streams: FilledTables,
  },
});

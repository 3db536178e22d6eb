import { z } from 'zod';
import { boolean, int, maybeString, string, strings } from './common.ts';
import { EXPORT_FORMATS, EXPORT_MEDIA_TYPES } from './constants.ts';
import { FieldSpec } from './fields.ts';
import { CriteriaQuery, FieldValues, ListQuery, RecordJson, ShapeQuery } from './records.ts';
import { defineRoutes } from './route.ts';
import { mayImport } from './uploads.ts';

/** Whether `03/04/2024` has the day or the month first. */
const DateOrder = z.enum(['dmy', 'mdy']);
export type DateOrder = z.infer<typeof DateOrder>;

/** Whether `1.250` is one and a quarter (`point`) or has a thousands separator (`comma`). */
const DecimalMark = z.enum(['point', 'comma']);
export type DecimalMark = z.infer<typeof DecimalMark>;

/** For the columns that their own values do not settle. */
export const SPELLING = { dates: DateOrder.optional(), decimal: DecimalMark.optional() };

/** How to read files where the guess is wrong. */
export const ReadingOptions = z.object({
  /** Of text files without a byte order mark: `utf-8`, `windows-1252`, `shift_jis` and so on. */
  encoding: string.max(50).optional(),
  /** The number of the header's row; 0 when there is none. */
  header_row: int.min(0).optional(),
});
export type ReadingOptions = z.infer<typeof ReadingOptions>;

/** Start with `upload` alone, and ask for a new preview after each change. */
const ImportRequest = z
  .strictObject({
    upload: string,
    ...ReadingOptions.shape,
    ...SPELLING,
    /** By default the sheet that is named like the entity, or else the one whose headers fit best. */
    sheet: string.optional(),
    /** For each of `ImportPreview.columns`, the field that it fills, or null to leave it out. By default, by header. */
    mapping: z.array(maybeString).optional(),
    /**
     * One of `ImportPreview.match_fields`: a field's name, or several joined by commas. A row whose values there are an
     * existing record's, in any letter case, changes that record, in the mapped fields only; any other row adds one.
     * Without it, every row adds one.
     */
    match: maybeString.optional(),
    /** Does everything, rules included, and then rolls it back. */
    dry_run: boolean.optional(),
    /** Accepts the warnings of the app's rules. */
    confirm: boolean.optional(),
  })
  .meta({ id: 'ImportRequest' });
export type ImportRequest = z.infer<typeof ImportRequest>;

const ImportPreview = z
  .object({
    /** The workbook's sheets that are not empty; none for a text file. */
    sheets: strings,
    sheet: maybeString,
    /** Null for a workbook. */
    encoding: maybeString,
    header_row: int.nullable(),
    /** How many records the file has. */
    rows: int,
    /** The file's columns in order: the header (or "Column 3"), the first few values, and the field that it fills. */
    columns: z.array(z.object({ header: string, samples: strings, field: maybeString })),
    /** The fields that the caller can fill. A ref is given by its target's key; `id` only serves for `match`. */
    fields: z.array(FieldSpec.pick({ name: true, label: true, type: true, required: true })),
    /** Of the mapped fields, those that identify a record: `id`, the unique ones, and sets such as `order,product`. */
    match_fields: strings,
    /** The first 20 records, as they would be read. A ref is the file's text, and so is a value that has an error. */
    sample: z.array(z.object({ row: int, values: FieldValues, errors: z.record(string, string) })),
    /** What must be settled before the import can run. `DATE_ORDER` asks for `dates`, `DECIMAL_MARK` for `decimal`. */
    problems: z.array(
      z.object({ code: z.enum(['DATE_ORDER', 'DECIMAL_MARK', 'BAD_MAPPING']), message: string }),
    ),
    /** Whole sentences on what is repaired, assumed or left out. Show them all. */
    notices: strings,
  })
  .meta({ id: 'ImportPreview' });
export type ImportPreview = z.infer<typeof ImportPreview>;

const RefusedRow = z
  .object({
    /** As a spreadsheet program numbers it; in a JSON file, the record's position from 1. */
    row: int,
    /** The column's header; null when the reason is about the whole row, or about a field that no column fills. */
    column: maybeString,
    field: maybeString,
    /** The cell, as the file has it. */
    value: maybeString,
    /** As in `Violation`, or `FORBIDDEN`. */
    code: string,
    message: string,
  })
  .meta({ id: 'RefusedRow' });
export type RefusedRow = z.infer<typeof RefusedRow>;

/** An import is all or nothing: with a refused or warned row, nothing has changed and the three counts are 0. */
export const ImportResult = z
  .object({
    /** True when the changes were kept: no row was refused or warned of, and it was no dry run. */
    saved: boolean,
    rows: int,
    created: int,
    updated: int,
    /** Matched records that had the row's values already. */
    unchanged: int,
    /** In the order of the rows; a row can have several. The import gives up at `MAX_REFUSED`. */
    refused: z.array(RefusedRow),
    /** Where only warnings stand in the way, the first `MAX_REFUSED` of them. With `confirm`, the same call goes through. */
    warned: z.array(RefusedRow),
    notices: strings,
  })
  .meta({ id: 'ImportResult' });
export type ImportResult = z.infer<typeof ImportResult>;

const importing = {
  access: 'grants',
  perEntity: mayImport,
  query: z.strictObject({}),
  body: ImportRequest,
} as const;

export const importExportRoutes = defineRoutes('Import and export', {
  /** It answers with an attachment, so a plain link downloads it. */
  'GET /export/:entity': {
    access: 'grants',
    id: 'export',
    summary: 'Download a list as a file',
    perEntity: ({ can }) => can.read,
    query: CriteriaQuery.extend({
      ...ShapeQuery.shape,
      sort: ListQuery.shape.sort,
      format: z
        .enum(EXPORT_FORMATS, `format is one of ${EXPORT_FORMATS.join(', ')}.`)
        .optional()
        .describe('csv (the default), xlsx or json.'),
    }),
    media: {
      [EXPORT_MEDIA_TYPES.csv]: null,
      [EXPORT_MEDIA_TYPES.xlsx]: null,
      [EXPORT_MEDIA_TYPES.json]: z.array(RecordJson),
    },
  },
  'POST /import/:entity/preview': {
    ...importing,
    id: 'previewImport',
    summary: 'See how an upload would be read',
    streams: ImportPreview,
  },
  'POST /import/:entity': {
    ...importing,
    id: 'import',
    summary: "Import all of an upload's rows, or none",
    idempotent: true,
    streams: ImportResult,
  },
});

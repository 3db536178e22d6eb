import type { Entity, Field } from '../../../core/definition/model.ts';
import { isDated, parseFieldValue, traitsOf } from '../../../core/fields/field-types.ts';
import type { ImportPreview } from '../../../core/protocol/import-export.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import { profileFiles, type ProfileOptions } from '../../../sheets/infer/profile-files.ts';
import { textOf, type InputFile } from '../../../sheets/read/source.ts';
import { withLinksInPlace } from '../../../sheets/table/cell-links.ts';
import {
  columnLabels,
  headerRecogniser,
  matchHeaders,
  RECORD_ID_HEADER,
} from '../../../sheets/table/column-mapping.ts';
import { withSpansApart } from '../../../sheets/table/date-spans.ts';
import { readRecords } from '../../../sheets/table/record-reader.ts';
import type { SheetColumn, SheetTable } from '../../../sheets/table/table.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import { AnomalyLog } from '../../../sheets/wording.ts';
import type { Caller } from '../../records/actor.ts';
import { canMatchOn, tableChoice, takesColumn, type ImportPlan } from './import-plan.ts';

const SAMPLE_RECORDS = 20;

export function requireMayImport(caller: Caller, entity: Entity): void {
  if (caller.isAnonymous || !(caller.access.may('create', entity) || caller.access.may('update', entity))) {
    throw caller.forbidden(sheetMessages(caller.language).mayNotImport({ plural: entity.plural }));
  }
}

/** Profiles the file's tables. The entity's field names help to find the header row. */
export async function profileForImport(
  file: InputFile,
  entity: Entity,
  options: ProfileOptions,
): Promise<SheetTable[]> {
  const fields = [...entity.fields.values()];
  const { files } = await profileFiles([file], { ...options, recognise: headerRecogniser(fields) });
  return files.flat().map((table) => {
    const named = matchHeaders(table, fields);
    const fieldOf = (column: SheetColumn): Field | null | undefined => named[table.columns.indexOf(column)];
    // A field for addresses takes a cell's link rather than its text, unless the link has a field of its own.
    const linked = withLinksInPlace(table, (column) => {
      const field = fieldOf(column);
      return Boolean(field && traitsOf(field).takesHyperlink) && !fieldOf(column.links!.beside);
    });
    return withSpansApart(linked, (column) => isDated(fieldOf(column) ?? { type: 'text' }));
  });
}

async function sampleOf({ table, bindings }: ImportPlan, timezone: string): Promise<ImportPreview['sample']> {
  const sample: ImportPreview['sample'] = [];
  for await (const records of readRecords(table, bindings, {
    clock: new WallClock(timezone),
    anomalies: new AnomalyLog(),
  })) {
    for (const { row, cells, values, faults } of records.slice(0, SAMPLE_RECORDS - sample.length)) {
      const errors: Record<string, string> = {};
      for (const { column, field } of bindings.filter(({ field }) => !field.target)) {
        const parsed = parseFieldValue(field, values[field.name], table.source.language);
        const message =
          faults?.find((fault) => fault.field === field.name)?.message ?? (parsed.ok ? null : parsed.message);
        if (message !== null) errors[field.name] = message;
        values[field.name] = parsed.ok && message === null ? parsed.value : textOf(cells[column.position]);
      }
      sample.push({ row, values, errors });
    }
    if (sample.length === SAMPLE_RECORDS) break;
  }
  return sample;
}

export async function previewImport(
  { access, app }: Caller,
  tables: SheetTable[],
  plan: ImportPlan,
): Promise<ImportPreview> {
  const { entity, table, mapping, problems, notices } = plan;
  const labels = columnLabels(table.columns);
  const mayWrite = (field: Field): boolean =>
    access.mayWrite('create', field) || access.mayWrite('update', field);
  const isKnown = (field: Field): boolean => mayWrite(field) || access.mayRead(field);
  const identifies = (field: Field): boolean =>
    (field.unique || field === entity.key || field.name === 'id') && canMatchOn(field);
  const offered = [...entity.fields.values()].filter(
    (field) =>
      takesColumn(field, false) &&
      (mayWrite(field) || mapping.includes(field) || (identifies(field) && isKnown(field))),
  );
  const identifying = [
    ...offered.filter(identifies).map((field) => [field]),
    ...entity.rules.flatMap((rule) => (rule.kind === 'unique' && !rule.when ? [rule.fields] : [])),
  ]
    .filter((fields) =>
      fields.every((field) => mapping.includes(field) && canMatchOn(field) && access.mayRead(field)),
    )
    .map((fields) => fields.map(({ name }) => name).join());
  return {
    sheets: tables.flatMap((one) => tableChoice(one) ?? []),
    sheet: tableChoice(table),
    encoding: table.source.encoding,
    header_row: table.headerRow,
    rows: table.rows,
    columns: table.columns.map(({ profile }, index) => ({
      header: labels[index] ?? '',
      samples: profile.samples,
      field: mapping[index]?.name ?? null,
    })),
    fields: offered.map((field) =>
      // Of a hidden field, the caller learns no more than a refused write would tell.
      isKnown(field)
        ? {
            name: field.name,
            label: field.system ? RECORD_ID_HEADER : field.label,
            type: field.type,
            required: field.required && mayWrite(field) && field.default === undefined && !field.initial,
          }
        : { name: field.name, label: field.name, type: 'text', required: false },
    ),
    match_fields: [...new Set(identifying)],
    sample: await sampleOf(
      { ...plan, bindings: plan.bindings.filter(({ field }) => isKnown(field)) },
      app.timezone,
    ),
    problems,
    notices,
  };
}

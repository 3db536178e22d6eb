import { isWritable, type Entity, type Field } from '../../../core/definition/model.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { ImportPreview, ImportRequest } from '../../../core/protocol/transfer.ts';
import { suggest } from '../../../core/suggest.ts';
import { sheetWords, type SheetWords } from '../../../core/words/topics.ts';
import { leftOutNotices, markerNotices } from '../../../sheets/infer/remarks.ts';
import { bindColumns, columnLabels, matchHeaders, namesSame } from '../../../sheets/table/column-mapping.ts';
import type { Binding } from '../../../sheets/table/record-reader.ts';
import { cited, columnName, dateOrderDoubt } from '../../../sheets/table/spelling.ts';
import type { Table } from '../../../sheets/table/table.ts';
import { listed, quoted } from '../../../sheets/wording.ts';
import type { Caller } from '../../records/actor.ts';

export interface ImportOptions extends Pick<
  ImportRequest,
  'sheet' | 'mapping' | 'match' | 'dates' | 'decimal'
> {
  /** See `WriteOptions`. */
  historical?: boolean;
}

/** How one table of a file goes into an entity. */
export interface ImportPlan {
  entity: Entity;
  table: Table;
  /** By column, the field that it fills. */
  mapping: (Field | null)[];
  bindings: Binding<Field>[];
  match: Field | null;
  historical: boolean;
  problems: ImportPreview['problems'];
  notices: string[];
}

/** Whether a column can be mapped to the field. A state or a number can, to be refused if it differs rather than lost. */
export function takesColumn(field: Field, historical: boolean): boolean {
  if (!field.system) return field.formula === undefined && field.type !== 'file';
  return field.name === 'id' || (historical && field.name.startsWith('created_'));
}

export function canMatchOn(field: Field): boolean {
  return !field.target && !field.multiple;
}

function fieldsNamedBy(table: Table, entity: Entity): (Field | null)[] {
  return matchHeaders(table, [...entity.fields.values()]);
}

function chooseTable(tables: Table[], entity: Entity, sheet: string | undefined): Table {
  const sheets = tables.flatMap(({ source }) => source.sheet ?? []);
  const fit = (table: Table): number => {
    const isNamed = [entity.name, entity.label, entity.plural].some((name) =>
      namesSame(name, table.source.sheet ?? ''),
    );
    const fields = fieldsNamedBy(table, entity).filter(Boolean).length;
    return fields + (isNamed && fields > 0 ? entity.fields.size : 0);
  };
  const table =
    sheet === undefined
      ? tables.toSorted((a, b) => fit(b) - fit(a))[0]
      : tables.find(({ source }) => source.sheet === sheet);
  if (table) return table;
  if (sheet === undefined) throw new Refusal('BAD_REQUEST', (locale) => sheetWords(locale).noCells);
  throw new Refusal(
    'BAD_REQUEST',
    `The file has no sheet ${quoted(sheet)} with cells. ${suggest(sheet, sheets) ?? ''}`.trim(),
  );
}

function statedMapping(
  table: Table,
  entity: Entity,
  names: (string | null)[],
  historical: boolean,
): (Field | null)[] {
  if (names.length !== table.columns.length) {
    throw new Refusal(
      'BAD_REQUEST',
      `mapping needs an entry for each of the ${table.columns.length} columns.`,
    );
  }
  return names.map((name) => {
    const field = name === null ? null : entity.fields.get(name);
    if (field === null || (field && takesColumn(field, historical))) return field;
    throw new Refusal(
      'BAD_REQUEST',
      `${entity.label} has no field ${quoted(name ?? '')} that a column can fill.`,
    );
  });
}

function mappingFaults(
  caller: Caller,
  { entity, table, mapping, match, historical }: Omit<ImportPlan, 'problems' | 'notices'>,
): string[] {
  const labels = columnLabels(table.columns);
  const { locale } = caller.app;
  const words = sheetWords(locale);
  const mapped = mapping.filter((field) => field !== null);
  if (mapped.every(({ system }) => system)) {
    return [words.nothingMapped(entity.plural, listed(labels.map(quoted), labels.length, locale))];
  }
  const { access } = caller;
  return mapping.flatMap((field, index) => {
    if (!field) return [];
    if (mapping.indexOf(field) < index)
      return [words.sameField(labels[mapping.indexOf(field)]!, labels[index]!)];
    const mayWrite = access.mayWrite('create', field) || access.mayWrite('update', field);
    // What the caller can read may come back as it is, when the row is matched.
    const isBarred = isWritable(field)
      ? !mayWrite && !(match && access.mayRead(field))
      : !access.mayRead(field);
    return isBarred && !historical ? [words.barred(labels[index]!)] : [];
  });
}

function spellingProblems({ column, field, spelling }: Binding<Field>): ImportPlan['problems'] {
  const { date, number } = column.profile;
  const name = columnName(column);
  if (['date', 'datetime'].includes(field.type) && spelling.dates === null && date.twofold) {
    return [{ code: 'DATE_ORDER', message: `${name}: ${dateOrderDoubt(date.twofold, column.locale)}` }];
  }
  if (['integer', 'decimal'].includes(field.type) && spelling.decimal === null && number.twofold) {
    const message = `${name}: ${sheetWords(column.locale).markDoubt(cited(number.twofold, column.locale))}`;
    return [{ code: 'DECIMAL_MARK', message }];
  }
  return [];
}

function whyUnused(field: Field | null | undefined): keyof SheetWords['unused'] {
  if (!field) return 'unknown';
  return field.type === 'file' ? 'file' : 'automatic';
}

function unusedNotices(
  table: Table,
  named: (Field | null)[],
  mapping: (Field | null)[],
  stated: boolean,
): string[] {
  return columnLabels(table.columns).flatMap((label, index) => {
    if (mapping[index] || table.columns[index]?.profile.filled === 0) return [];
    return [
      `${label}: ${sheetWords(table.source.locale).unused[stated ? 'stated' : whyUnused(named[index])]}`,
    ];
  });
}

function matchField(
  entity: Entity,
  mapping: (Field | null)[],
  name: string,
  words: SheetWords,
): Field | string {
  const field = entity.fields.get(name) ?? mapping.find((one) => one && namesSame(one.label, name));
  if (!field || !mapping.includes(field)) return words.matchUnfilled(quoted(name));
  return canMatchOn(field) ? field : words.matchUnfit(field.label);
}

/** `tables` are the file's, surveyed. */
export function planImport(
  caller: Caller,
  entity: Entity,
  tables: Table[],
  options: ImportOptions,
): ImportPlan {
  const { historical = false } = options;
  const { locale } = caller.app;
  const words = sheetWords(locale);
  const table = chooseTable(tables, entity, options.sheet);
  const named = fieldsNamedBy(table, entity);
  const mapping = options.mapping
    ? statedMapping(table, entity, options.mapping, historical)
    : named.map((field) => (field && takesColumn(field, historical) ? field : null));
  const { bindings, notices } = bindColumns(table, tables, mapping, options);
  const matched = options.match ? matchField(entity, mapping, options.match, words) : null;
  const plan = {
    entity,
    table,
    mapping,
    bindings,
    historical,
    match: typeof matched === 'string' ? null : matched,
  };
  const faults = [...mappingFaults(caller, plan), ...(typeof matched === 'string' ? [matched] : [])];
  const otherSheets = tables.filter((other) => other !== table).map(({ source }) => source.sheet ?? '');
  return {
    ...plan,
    problems: [
      ...faults.map((message) => ({ code: 'BAD_MAPPING' as const, message })),
      ...bindings.flatMap(spellingProblems),
    ],
    notices: [
      ...(otherSheets.length > 0
        ? [words.onlySheet(table.source.sheet ?? '', listed(otherSheets, otherSheets.length, locale))]
        : []),
      ...table.notices,
      ...leftOutNotices(table),
      ...unusedNotices(table, named, mapping, options.mapping !== undefined),
      ...markerNotices(bindings.map(({ column, spelling }) => ({ column, markers: spelling.markers }))),
      ...notices,
    ],
  };
}

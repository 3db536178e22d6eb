import { isWritable, type Entity, type Field } from '../../../core/definition/model.ts';
import { isFile, traitsOf } from '../../../core/fields/field-types.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import type { ImportPreview, ImportRequest } from '../../../core/protocol/import-export.ts';
import { suggest } from '../../../core/suggest.ts';
import { sheetMessages, type SheetMessages } from '../../../core/messages/topics.ts';
import { leftOutNotices, markerNotices } from '../../../sheets/infer/remarks.ts';
import type { SheetCell } from '../../../sheets/read/source.ts';
import { bindColumns, columnLabels, matchHeaders, namesSame } from '../../../sheets/table/column-mapping.ts';
import type { Binding } from '../../../sheets/table/record-reader.ts';
import { cited, columnName, dateOrderDoubt } from '../../../sheets/table/spelling.ts';
import type { SheetTable } from '../../../sheets/table/table.ts';
import { isErrorValue } from '../../../sheets/values/null-markers.ts';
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
  table: SheetTable;
  /** By column, the field that it fills. */
  mapping: (Field | null)[];
  bindings: Binding<Field>[];
  /** The fields by which a row is matched to a record; none when every row adds one. */
  match: Field[];
  historical: boolean;
  /** Gives the comment that a new record gets from its row, if any. */
  commentIn?: (cells: SheetCell[]) => string;
  problems: ImportPreview['problems'];
  notices: string[];
}

/**
 * Whether a column can be mapped to the field. A state or a sequence can be, so that a differing value is
 * refused and not silently dropped.
 */
export function takesColumn(field: Field, historical: boolean): boolean {
  if (!field.system) return field.formula === undefined && !isFile(field);
  return field.name === 'id' || (historical && field.name.startsWith('created_'));
}

/** A ref to the file's own table cannot serve, as its rows must be matched before they can be referred to. */
export function canMatchOn(field: Field): boolean {
  return field.target !== field.entity && !field.multiple;
}

function fieldsNamedBy(table: SheetTable, entity: Entity): (Field | null)[] {
  return matchHeaders(table, [...entity.fields.values()]);
}

/** What a person picks a table by: its sheet's name, and its own where the sheet has several. */
export function tableChoice({ source: { sheet, part } }: SheetTable): string | null {
  return part?.cells
    ? [sheet, part.name ? `${part.name} (${part.cells})` : part.cells].filter(Boolean).join(' › ')
    : sheet;
}

/** A cross-tab may fill a table that has its columns, or one that has a record for each of its cells. */
function chooseTable(tables: SheetTable[], entity: Entity, sheet: string | undefined): SheetTable {
  const fit = (table: SheetTable): number => {
    const { part, sheet: own, role } = table.source;
    const isNamed = [entity.name, entity.label, entity.plural].some((name) =>
      namesSame(name, part?.name ?? own ?? ''),
    );
    const fields = fieldsNamedBy(table, entity).filter(Boolean).length;
    // Among tables that fill as many fields, the one with the fewest other columns is meant.
    const surplus = (table.columns.length - fields) / 10_000 + (role ? 0.5 : 0);
    return fields + (isNamed && fields > 0 ? entity.fields.size : 0) - surplus;
  };
  const [table] = tables
    .filter(
      (one) =>
        sheet === undefined || [tableChoice(one), one.source.sheet, one.source.part?.name].includes(sheet),
    )
    .flatMap((one) => {
      const records = one.crossTab?.records;
      const period = records && fieldsNamedBy(records, entity)[one.crossTab!.periodColumn];
      return records && period ? [one, { ...records, crossTab: one.crossTab }] : [one];
    })
    .toSorted((a, b) => fit(b) - fit(a));
  if (table) return table;
  if (sheet === undefined) throw new Refusal('BAD_REQUEST', (language) => sheetMessages(language).noCells);
  const sheets = tables.flatMap((one) => tableChoice(one) ?? []);
  throw new Refusal(
    'BAD_REQUEST',
    `The file has no sheet ${quoted(sheet)} with cells. ${suggest(sheet, sheets) ?? ''}`.trim(),
  );
}

function statedMapping(
  table: SheetTable,
  entity: Entity,
  names: (string | null)[],
  historical: boolean,
): (Field | null)[] {
  // The columns for links and notes are added after the file's own, and a caller's mapping may leave them
  // out.
  if (names.length > table.columns.length || table.columns.slice(names.length).some(({ holds }) => !holds)) {
    throw new Refusal(
      'BAD_REQUEST',
      `mapping needs an entry for each of the ${table.columns.length} columns.`,
    );
  }
  return table.columns.map((_, index) => {
    const name = names[index] ?? null;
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
  const { language } = caller;
  const messages = sheetMessages(language);
  const mapped = mapping.filter((field) => field !== null);
  if (mapped.every(({ system }) => system)) {
    return [
      messages.nothingMapped({
        plural: entity.plural,
        columns: listed(labels.map(quoted), labels.length, language),
      }),
    ];
  }
  const { access } = caller;
  return mapping.flatMap((field, index) => {
    if (!field) return [];
    if (mapping.indexOf(field) < index)
      return [messages.sameField({ one: labels[mapping.indexOf(field)]!, other: labels[index]! })];
    const mayWrite = access.mayWrite('create', field) || access.mayWrite('update', field);
    // When rows are matched, a field that the caller can only read may be mapped, since its values may be
    // unchanged.
    const isBarred = isWritable(field)
      ? !mayWrite && !(match.length > 0 && access.mayRead(field))
      : !access.mayRead(field);
    return isBarred && !historical ? [messages.barred({ column: labels[index]! })] : [];
  });
}

function spellingProblems({ column, field, spelling }: Binding<Field>): ImportPlan['problems'] {
  const { date, number } = column.profile;
  const name = columnName(column);
  const { ambiguity } = traitsOf(field);
  if (ambiguity === 'DATE_ORDER' && spelling.dates === null && date.ambiguous) {
    return [{ code: 'DATE_ORDER', message: `${name}: ${dateOrderDoubt(date.ambiguous, column)}` }];
  }
  if (ambiguity === 'DECIMAL_MARK' && spelling.decimal === null && number.ambiguous) {
    const message = `${name}: ${sheetMessages(column).markDoubt({ cell: cited(number.ambiguous, column) })}`;
    return [{ code: 'DECIMAL_MARK', message }];
  }
  return [];
}

function whyUnused(field: Field | null | undefined): keyof SheetMessages['unused'] {
  if (!field) return 'unknown';
  return isFile(field) ? 'file' : 'automatic';
}

function unusedNotices(
  entity: Entity,
  table: SheetTable,
  named: (Field | null)[],
  mapping: (Field | null)[],
  stated: boolean,
): string[] {
  return columnLabels(table.columns).flatMap((label, index) => {
    const { profile, holds } = table.columns[index]!;
    if (mapping[index] || profile.filled === 0) return [];
    if (!named[index] && [...entity.lists.keys()].some((name) => namesSame(name, label)))
      return [`${label}: ${sheetMessages(table.source).unused.inverse}`];
    if (holds && !stated && !named[index])
      return [
        sheetMessages(table.source).unusedAdded({
          column: label,
          sample: quoted(profile.samples[0] ?? ''),
        }),
      ];
    return [`${label}: ${sheetMessages(table.source).unused[stated ? 'stated' : whyUnused(named[index])]}`];
  });
}

/** The fields that `match` names, by name or by label, or for each why it cannot serve. */
function matchFields(
  entity: Entity,
  mapping: (Field | null)[],
  match: string,
  messages: SheetMessages,
): (Field | string)[] {
  const named = (name: string): Field | null | undefined =>
    entity.fields.get(name) ?? mapping.find((one) => one && namesSame(one.label, name));
  const isOneLabel = mapping.some((one) => one?.label === match);
  return (isOneLabel ? [match] : match.split(',')).map((name) => {
    const field = named(name.trim());
    if (!field || !mapping.includes(field)) return messages.matchUnfilled({ field: quoted(name) });
    return canMatchOn(field) ? field : messages.matchUnfit({ field: field.label });
  });
}

/** `tables` are the profiled tables of the file. */
export function planImport(
  caller: Caller,
  entity: Entity,
  tables: SheetTable[],
  options: ImportOptions,
): ImportPlan {
  const { historical = false } = options;
  const { language } = caller;
  const messages = sheetMessages(language);
  const table = chooseTable(tables, entity, options.sheet);
  const named = fieldsNamedBy(table, entity);
  const mapping = options.mapping
    ? statedMapping(table, entity, options.mapping, historical)
    : named.map((field) => (field && takesColumn(field, historical) ? field : null));
  const { bindings, notices } = bindColumns(table, tables, mapping, options);
  const matched = options.match ? matchFields(entity, mapping, options.match, messages) : [];
  const matchFaults = matched.filter((one) => typeof one === 'string');
  const plan = {
    entity,
    table,
    mapping,
    bindings,
    historical,
    match: matchFaults.length > 0 ? [] : [...new Set(matched as Field[])],
  };
  const faults = [...mappingFaults(caller, plan), ...matchFaults];
  const others = tables.filter(
    (other) => other !== table && !(other.crossTab && other.crossTab === table.crossTab),
  );
  const names = {
    others: listed(
      others.map((other) => tableChoice(other) ?? ''),
      others.length,
      language,
    ),
  };
  const own = tableChoice(table) ?? '';
  return {
    ...plan,
    problems: [
      ...faults.map((message) => ({ code: 'BAD_MAPPING' as const, message })),
      ...bindings.flatMap(spellingProblems),
    ],
    notices: [
      ...(others.length === 0
        ? []
        : [
            table.source.part?.cells
              ? messages.layout.onlyTable({ table: own, ...names })
              : messages.onlySheet({ sheet: own, ...names }),
          ]),
      ...table.notices,
      ...leftOutNotices(table),
      ...unusedNotices(entity, table, named, mapping, options.mapping !== undefined),
      ...markerNotices(
        bindings.map(({ column, spelling }) => ({
          column,
          // An error value such as #N/A does not empty a field of a matched record. The import reports where
          // it kept the old value.
          markers: new Set([...spelling.markers].filter((text) => !(options.match && isErrorValue(text)))),
        })),
      ),
      ...notices,
    ],
  };
}

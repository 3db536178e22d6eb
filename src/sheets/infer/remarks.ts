import { isDated, isNumeric, valueKindOf } from '../../core/fields/field-types.ts';
import { firstAppMessages, sheetMessages, validationMessages } from '../../core/messages/topics.ts';
import { strayFormulaRemarks } from '../formulas/report.ts';
import { cited, columnName } from '../table/spelling.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import { looseText } from '../values/cell-reader.ts';
import { latestShortYear } from '../../core/values/date-text.ts';
import { listed, quoted } from '../wording.ts';
import { choiceValues, holdsWords } from './column-type.ts';
import { keptMarkers, type DraftColumn, type DraftTable } from './draft.ts';
import { mendRemarks } from './unmatched.ts';
import { THIS_YEAR } from '../values/this-year.ts';

/** Something to say about a column. All go into the definition's comments; a notable one is a notice as well. */
export interface Remark {
  text: string;
  notable?: boolean;
}

const LISTED_ROWS = 20;

export function leftOutNotices({ leftOut, source }: SheetTable): string[] {
  const messages = sheetMessages(source);
  const unused = leftOut.filter(({ kind }) => kind === 'unused');
  const others = leftOut.filter(({ kind }) => kind !== 'unused');
  const notices = others
    .slice(0, LISTED_ROWS)
    .map(({ row, kind, text }) => messages.leftOut({ row, why: messages.whyLeftOut[kind], text }));
  if (unused.length > 0)
    notices.push(
      messages.layout.unused({ count: unused.length, first: unused[0]!.row, last: unused.at(-1)!.row }),
    );
  const more = others.slice(LISTED_ROWS).map(({ row }) => row);
  return more.length > 0
    ? [...notices, messages.alsoLeftOut({ rows: listed(more, more.length, source) })]
    : notices;
}

function markerRemarks(draft: DraftColumn): Remark[] {
  const messages = sheetMessages(draft.column).remarks;
  const empties = [...draft.column.profile.markers.values()].filter(
    ({ text }) => draft.markers.has(text) && text !== 'NULL',
  );
  const doubtful = keptMarkers(draft).filter(({ text }) => /^n\/?a$/i.test(text));
  return [
    ...empties.map(({ text, count }) => ({ text: messages.marker({ marker: quoted(text), cells: count }) })),
    ...doubtful.map(({ text }) => ({ text: messages.keptMarker({ marker: quoted(text) }) })),
  ];
}

function numberRemarks({ column, decimal }: DraftColumn): Remark[] {
  const { symbols } = column.profile.number;
  const remarks: Remark[] = decimal.why ? [{ text: decimal.why, notable: decimal.assumed }] : [];
  if (symbols.has('$')) remarks.push({ text: sheetMessages(column).remarks.dollars });
  return remarks;
}

function dateRemarks({ column, dates, type }: DraftColumn, timezone: string): Remark[] {
  const { shortYear, local } = column.profile.date;
  const messages = sheetMessages(column).remarks;
  const remarks: Remark[] = dates.why ? [{ text: dates.why, notable: dates.assumed }] : [];
  if (shortYear) {
    const latest = latestShortYear(THIS_YEAR);
    remarks.push({
      text: messages.shortYear({ cell: cited(shortYear, column), from: latest - 99, to: latest }),
      notable: true,
    });
  }
  if (valueKindOf({ type }) === 'datetime' && local)
    remarks.push({ text: messages.clockTimes({ zone: timezone }) });
  return remarks;
}

/** Points out the first two values that are probably one value typed in two ways. */
export function twoSpellingsAmong(values: string[], column: SheetColumn): string[] {
  const seen = new Map<string, string>();
  for (const value of values.toSorted((a, b) => a.localeCompare(b, 'en'))) {
    const loose = looseText(value);
    const other = seen.get(loose);
    if (other !== undefined && value.length > 2)
      return [sheetMessages(column).remarks.twoSpellings({ one: quoted(other), other: quoted(value) })];
    seen.set(loose, value);
  }
  return [];
}

function nearDuplicateRemarks({ column, markers }: DraftColumn): Remark[] {
  const values = choiceValues(column, markers) ?? [];
  if (values.length >= column.profile.filled) return [];
  return twoSpellingsAmong(values, column).map((text) => ({ text, notable: true }));
}

function notesRemark({ column }: DraftColumn): string {
  return firstAppMessages(column).notesBecomeComments({ count: column.profile.filled });
}

export function columnRemarks(draft: DraftColumn, timezone: string): Remark[] {
  const { type, guess, target, column, parent } = draft;
  // Nothing that was guessed from its values holds for a formula.
  if (draft.formula?.carried) return [];
  if (draft === parent.notes) return [{ text: notesRemark(draft) }];
  const remarks: Remark[] = draft.linkEvidence.map((text) => ({ text, notable: !target }));
  const messages = sheetMessages(column).remarks;
  remarks.push(
    ...[...(draft.warnings ?? []), ...mendRemarks(draft)].map((text) => ({ text, notable: true })),
  );
  remarks.push(...strayFormulaRemarks(draft).map((text) => ({ text, notable: true })));
  if (draft === parent.owner) remarks.push({ text: messages.lines });
  if (draft === parent.key) remarks.push({ text: messages.unique({ rows: parent.table.rows }) });
  if (column.header === '' && parent.table.headerRow !== null)
    remarks.push({ text: messages.noHeader, notable: true });
  if (column.holds) remarks.push({ text: messages.added[column.holds], notable: true });
  if (column.unit !== '') remarks.push({ text: messages.unit({ unit: quoted(column.unit) }) });
  if (!target) {
    if (guess.evidence && type === guess.type) remarks.push({ text: guess.evidence, notable: guess.notable });
    if (isNumeric(draft)) remarks.push(...numberRemarks(draft));
    if (isDated(draft)) remarks.push(...dateRemarks(draft, timezone));
    if (holdsWords(type) && !column.validation?.list) remarks.push(...nearDuplicateRemarks(draft));
  }
  return [...remarks, ...markerRemarks(draft)];
}

/** One notice for each text that was read as an empty cell. */
export function markerNotices(columns: Pick<DraftColumn, 'column' | 'markers'>[]): string[] {
  const markers = new Set(columns.flatMap((draft) => [...draft.markers]));
  return [...markers].map((marker) => {
    const having = columns.filter((draft) => draft.markers.has(marker)).map(({ column }) => column);
    const cells = having.reduce((sum, { profile }) => sum + (profile.markers.get(marker)?.count ?? 0), 0);
    const source = having[0]!;
    return sheetMessages(source).readAsEmpty({
      marker: quoted(marker),
      cells,
      columns: listed(having.map(columnName), having.length, source),
    });
  });
}

/** A sheet for each month or branch is one table in an app, but only its author can say so. */
export function sameColumnsNotices(tables: DraftTable[]): string[] {
  const source = tables[0]?.table.source;
  const byHeaders = new Map<string, string[]>();
  for (const { columns, subject } of tables.filter(({ columns }) => columns.length > 2)) {
    const headers = JSON.stringify(columns.map(({ column }) => column.header));
    byHeaders.set(headers, [...(byHeaders.get(headers) ?? []), subject.plural]);
  }
  return [...byHeaders.values()]
    .filter((names) => names.length > 1)
    .map((names) =>
      sheetMessages(source).remarks.sameColumns({ tables: listed(names, names.length, source) }),
    );
}

export function tableNotices(draft: DraftTable, timezone: string): string[] {
  const { table, columns } = draft;
  const { remarks, unused } = sheetMessages(table.source);
  if (!draft.include && draft.leftOutBecause) return [draft.leftOutBecause];
  if (!draft.include && table.onlyHoldsLists) return [validationMessages(table.source).listsLeftOut];
  if (!draft.include && table.source.role === 'summary')
    return [sheetMessages(table.source).layout.summaryLeftOut];
  if (!draft.include)
    return [remarks.tableLeftOut({ rows: table.rows, isNotes: draft.correction.include !== false })];
  const dropped = draft.allColumns.filter((column) => !columns.includes(column) && column !== draft.notes);
  return [
    ...(table.rows === 0 ? [remarks.noRows] : []),
    ...(table.source.role ? [sheetMessages(table.source).layout.noTarget] : []),
    ...table.notices,
    ...leftOutNotices(table),
    ...markerNotices(columns.filter(({ formula }) => !formula?.carried)),
    ...(draft.notes ? [notesRemark(draft.notes)] : []),
    ...dropped.map(
      ({ column, leftOutBecause }) => `${columnName(column)}: ${leftOutBecause ?? unused.stated}`,
    ),
    ...columns.flatMap((column) =>
      columnRemarks(column, timezone)
        .filter(({ notable }) => notable)
        .map(({ text }) => `${columnName(column.column)}: ${text}`),
    ),
  ];
}

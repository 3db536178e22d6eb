/** A table with a column for each month or year, and the same as records: one for each of those cells. */
import { sheetMessages } from '../../core/messages/topics.ts';
import { readNumber } from '../../core/values/number-text.ts';
import { hasAny, headerWords, ID_WORDS } from '../header-words.ts';
import { isBlank, textOf, type SheetCell, type SheetRow } from '../read/source.ts';
import { overlap } from '../read/xlsx-references.ts';
import { notesText } from '../table/cell-notes.ts';
import { ColumnProfile } from '../table/column-profile.ts';
import { columnName } from '../table/spelling.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import { isMarker } from '../values/null-markers.ts';
import { listed } from '../wording.ts';
import type { Place } from './kinds.ts';
import { periodOf, type PeriodKind } from './periods.ts';

/** Why a cross-tab stays as it is, unless a person says otherwise. */
export type Doubt = 'formulas' | 'validation' | 'details' | 'values' | 'linked';

export interface CrossTab {
  wide: SheetTable;
  records: SheetTable;
  /** Which of the records' columns has the period. */
  periodColumn: number;
  doubt: Doubt | null;
}

interface Shape {
  kind: PeriodKind;
  /** By period, its column for each of the measures. */
  periods: Map<string, SheetColumn[]>;
  /** What the columns of a period hold, such as Plan and Actual. It is one empty text where they do not say. */
  measures: string[];
}

const FEWEST_PERIODS = 3;
const MOST_LABELS = 3;
const MOST_CELLS = 500_000;
/** The marks of a rota are few, unlike the texts of a table whose columns only happen to be named by dates. */
const MOST_MARKS = 12;

/** Reads `Jan`, `Jan Plan` and `Sales 2024`. */
function splitHeader(header: string): { period: string; measure: string; kind: PeriodKind } | null {
  const words = header.split(/[\s_]+/);
  const ways = [3, 2, 1].flatMap((count) => [
    [words.slice(0, count), words.slice(count)],
    [words.slice(-count), words.slice(0, -count)],
  ]);
  for (const [period = [], measure = []] of ways) {
    const kind = periodOf(period.join(' '))?.kind;
    if (kind) return { period: period.join(' '), measure: measure.join(' '), kind };
  }
  return null;
}

function shapeOf({ columns }: SheetTable): Shape | null {
  const split = columns.flatMap((column) => {
    const parts = column.holds ? null : splitHeader(column.header);
    return parts ? [{ ...parts, column }] : [];
  });
  const ofKind = (wanted: PeriodKind): typeof split => split.filter(({ kind }) => kind === wanted);
  const [across = []] = split.map(({ kind }) => ofKind(kind)).sort((a, b) => b.length - a.length);
  const measures = [...new Set(across.map(({ measure }) => measure))];
  const periods = new Map<string, SheetColumn[]>();
  for (const { period, column } of across.toSorted(
    (a, b) => measures.indexOf(a.measure) - measures.indexOf(b.measure),
  ))
    periods.set(period, [...(periods.get(period) ?? []), column]);
  const isRegular =
    new Set(across.map(({ period, measure }) => `${period}\n${measure}`)).size === across.length;
  // The fifth question of a survey is no quarter, and so neither are the first four.
  const isSurvey = columns.some(({ header }) => /^q ?(?:[5-9]|\d\d)\b/i.test(header));
  if (periods.size < FEWEST_PERIODS || !isRegular || periods.size * measures.length !== across.length)
    return null;
  const { kind } = across[0]!;
  return (kind === 'quarter' && isSurvey) || columns[0] === across[0]!.column
    ? null
    : { kind, periods, measures };
}

function amountOf(cell: SheetCell | undefined): number {
  if (isBlank(cell) || isMarker(textOf(cell).trim())) return 0;
  const number = readNumber(cell ?? '');
  return Number(number?.point ?? number?.comma ?? NaN);
}

/** The columns that add up the periods before them in every row: all of those, or the ones since the last such column. */
function totalColumns(table: SheetTable, { periods, measures }: Shape, rows: SheetRow[]): SheetColumn[] {
  const across = [...periods.values()].flat();
  const first = Math.min(...across.map(({ position }) => position));
  const totals: SheetColumn[] = [];
  for (const column of table.columns) {
    const { position, header, profile, holds } = column;
    if (
      across.includes(column) ||
      holds ||
      profile.filled === 0 ||
      (position < first && !/total|summe|gesamt/i.test(header))
    )
      continue;
    const since = Math.max(-1, ...totals.map((total) => total.position).filter((at) => at > first));
    const runs = measures.flatMap((_, index) => {
      const all = [...periods.values()].map((columns) => columns[index]!.position);
      return [all, all.filter((at) => since < at && at < position)];
    });
    const addsUp = (run: number[]): boolean =>
      rows.every(({ cells }) => {
        const sum = run.reduce((total, at) => total + amountOf(cells[at]), 0);
        return isBlank(cells[position]) || Math.abs(amountOf(cells[position]) - sum) < 0.011;
      });
    if (runs.some((run) => run.length > 1 && addsUp(run))) totals.push(column);
  }
  return totals;
}

function doubtAbout(
  place: Place,
  table: SheetTable,
  shape: Shape,
  labels: SheetColumn[],
  rows: SheetRow[],
): Doubt | null {
  const { sheet, reads } = place;
  const across = [...shape.periods.values()].flat();
  const positions = [...labels, ...across].map(({ position }) => position);
  const extent = { firstRow: rows[0]!.number, lastRow: rows.at(-1)!.number };
  const range = {
    ...extent,
    position: Math.min(...positions),
    lastPosition: Math.max(...table.columns.filter(({ holds }) => !holds).map(({ position }) => position)),
  };
  const totalRows = table.leftOut.filter(({ kind }) => kind === 'total').map(({ row }) => row);
  const isRead = reads
    .into(sheet, range)
    .some(
      ({ by, use }) => use === 'list' || (by && !(by.sheet === sheet && totalRows.includes(by.row.number))),
    );
  if (isRead || rows.some((row) => positions.some((at) => /[a-z]/i.test(row.formulas?.[at]?.text ?? ''))))
    return 'formulas';
  if (
    sheet.validations?.some(
      ({ type, ranges }) => type !== 'none' && ranges.some((one) => overlap(one, range)),
    )
  )
    return 'validation';

  const isNumeric = ({ profile }: SheetColumn): boolean =>
    profile.number.point.most || profile.number.comma.most;
  const isDetail = (column: SheetColumn, index: number): boolean =>
    column.holds === 'links' ||
    (isNumeric(column) &&
      index > 0 &&
      !hasAny(headerWords(column.header), ID_WORDS) &&
      !periodOf(column.profile.samples[0] ?? ''));
  if (labels.filter(({ holds }) => !holds).length > MOST_LABELS || labels.some(isDetail)) return 'details';

  const isAlike = shape.measures.every((_, index) => {
    const columns = [...shape.periods.values()]
      .map((all) => all[index]!)
      .filter(({ profile }) => profile.filled > 0);
    const texts = new Set(columns.flatMap(({ profile }) => [...(profile.values?.keys() ?? [])]));
    if (!columns.every(isNumeric))
      return (
        shape.kind !== 'quarter' && texts.size <= MOST_MARKS && texts.size * 2 <= columns.length * rows.length
      );
    const symbols = new Set(
      rows.flatMap(({ cells }) =>
        columns.flatMap(({ position }) => readNumber(cells[position] ?? '')?.symbol ?? []),
      ),
    );
    // Answers to the questions Q1 to Q4 are small numbers.
    const areAnswers =
      /^q ?\d$/i.test(columns[0]?.header ?? '') && [...texts].every((text) => /^(\d|10)$/.test(text));
    return (
      !areAnswers && symbols.size - Number(symbols.has('')) <= 1 && !(symbols.has('%') && symbols.size > 1)
    );
  });
  return isAlike ? null : 'values';
}

/** The records of a row. A row without any value gives one record, so that its labels are kept. */
function recordsOf(
  table: SheetTable,
  { periods, measures }: Shape,
  labels: SheetColumn[],
  row: SheetRow,
): SheetRow[] {
  const notes = table.source.notes?.get(row.number) ?? [];
  const isNoted = (column: SheetColumn): boolean =>
    notes.some(({ position }) => position === column.position);
  const filled = [...periods].filter(([, columns]) =>
    columns.some((column) => !isBlank(row.cells[column.position]) || isNoted(column)),
  );
  const across = new Set([...periods.values()].flat().map(({ position }) => position));
  return (filled.length > 0 ? filled : [['', []] as [string, SheetColumn[]]]).map(
    ([period, columns], index) => {
      const own = notes.filter(({ position }) =>
        across.has(position) ? columns.some((column) => column.position === position) : index === 0,
      );
      const cellOf = ({ position, holds }: SheetColumn): SheetCell =>
        holds === 'notes' ? notesText(own, table.columns) : (row.cells[position] ?? '');
      const values = measures.map((_, at) => (columns[at] ? cellOf(columns[at]) : ''));
      return { number: row.number, cells: [...labels.map(cellOf), period, ...values] };
    },
  );
}

function asRecords(
  table: SheetTable,
  shape: Shape,
  labels: SheetColumn[],
  totals: SheetColumn[],
  rows: SheetRow[],
): SheetTable {
  const { source } = table;
  const messages = sheetMessages(source).crossTab;
  const isMonthly = [...shape.periods.keys()].every((period) => /^\d{4}-\d\d-01$/.test(period));
  const [first] = [...shape.periods.values()] as [SheetColumn[]];
  const added = [
    { header: messages.period[isMonthly ? 'month' : shape.kind], unit: '' },
    ...shape.measures.map((measure, at) => ({ header: measure || messages.value, unit: first[at]!.unit })),
  ];
  const named = labels.map(({ header, unit, help, holds }, at) => ({
    header: header || (at === 0 ? messages.label : ''),
    unit,
    help,
    holds,
  }));
  const columns = [...named, ...added].map((about, position): SheetColumn => ({
    ...about,
    position,
    locale: source.locale,
    language: source.language,
    profile: new ColumnProfile(),
  }));
  let [count, valueless] = [0, 0];
  for (const { number, cells } of rows.flatMap((row) => recordsOf(table, shape, labels, row))) {
    for (const { position, profile } of columns) profile.add(cells[position], number);
    count++;
    if (cells[labels.length] === '') valueless++;
  }
  for (const { profile } of columns) profile.settle();

  const records: SheetTable['records'] = async function* (progress) {
    for await (const batch of table.records(progress))
      yield batch.flatMap((row) => recordsOf(table, shape, labels, row));
  };
  const periods = [...shape.periods.keys()];
  const helps = [...shape.periods.values()]
    .flat()
    .flatMap(({ header, help }) => (help ? [`${header}: ${help}`] : []));
  if (helps.length > 0) columns[labels.length]!.help = helps.join('\n');
  const notices = [
    messages.reshaped({
      first: periods[0]!,
      last: periods.at(-1)!,
      records: count - valueless,
      empty: rows.length * periods.length - count + valueless,
    }),
    ...(valueless > 0 ? [messages.valueless({ rows: valueless })] : []),
    ...(totals.length > 0
      ? [
          messages.totals({
            count: totals.length,
            columns: listed(totals.map(columnName), totals.length, source),
          }),
        ]
      : []),
  ];
  return {
    ...table,
    source: { ...source, isReshaped: true, read: (listener) => records(listener?.progress) },
    width: null,
    columns,
    rows: count,
    notices: [...table.notices, ...notices],
    records,
  };
}

/** Null for a table that is no cross-tab. */
export async function crossTabOf(place: Place, table: SheetTable): Promise<CrossTab | null> {
  const shape = table.exact || table.rows === 0 ? null : shapeOf(table);
  if (!shape || table.rows * table.columns.length > MOST_CELLS) return null;
  const rows: SheetRow[] = [];
  for await (const batch of table.records()) rows.push(...batch);
  const totals = totalColumns(table, shape, rows);
  const across = [...shape.periods.values()].flat();
  const labels = table.columns.filter((column) => !across.includes(column) && !totals.includes(column));
  if (labels.length === 0 || labels.length > 3 * MOST_LABELS) return null;
  const doubt = doubtAbout(place, table, shape, labels, rows);
  return {
    wide: table,
    records: asRecords(table, shape, labels, totals, rows),
    periodColumn: labels.length,
    doubt,
  };
}

/** Keeps a cross-tab wide where it is the only list of the things that another table names, such as its products. */
export function keepLinkedWide(tables: SheetTable[]): void {
  const listing = (table: SheetTable): Set<string>[] =>
    table.columns.flatMap(({ profile }) => {
      const isKey = profile.values && profile.filled === table.rows && profile.distinct.size === table.rows;
      return isKey && !profile.number.point.most ? [new Set(profile.values!.keys())] : [];
    });
  const plain = tables.filter(({ crossTab, source }) => !crossTab && !source.role);
  for (const { crossTab, ...wide } of tables) {
    if (!crossTab || crossTab.doubt) continue;
    const [keys] = listing(wide);
    const isNamed = plain.some((other) =>
      other.columns.some(({ profile }) => {
        const values = [...(profile.values?.keys() ?? [])];
        const isIn = (list: Set<string> | undefined): boolean => values.every((value) => list?.has(value));
        return values.length > 1 && isIn(keys) && !plain.some((third) => listing(third).some(isIn));
      }),
    );
    if (isNamed) crossTab.doubt = 'linked';
  }
}

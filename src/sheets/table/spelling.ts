import type { DateOrder, DecimalMark } from '../../core/protocol/import-export.ts';
import { hasDots } from '../../core/values/date-text.ts';
import { localeSpelling } from '../../core/values/locale-spelling.ts';
import { sheetMessages, type LanguageSource } from '../../core/messages/topics.ts';
import type { CellSpelling } from '../values/cell-reader.ts';
import { isCertainMarker, isProgramMarker } from '../values/null-markers.ts';
import { quoted } from '../wording.ts';
import type { ValueOccurrence } from './evidence.ts';
import type { SheetColumn, SheetTable } from './table.ts';

/** What the user has said, for the columns that their own values do not settle. */
export interface StatedSpelling {
  dates?: DateOrder;
  decimal?: DecimalMark;
}

/** `why` is set where the answer matters and could be wrong. */
export interface Settled<T> {
  value: T | null;
  why?: string;
  /** True when nothing in the file shows it. */
  assumed?: boolean;
}

export function cited({ text, row }: Pick<ValueOccurrence, 'text' | 'row'>, source?: LanguageSource): string {
  return sheetMessages(source).cited({ cell: quoted(text), row });
}

export function dateOrderDoubt(ambiguous: ValueOccurrence, source?: LanguageSource): string {
  return sheetMessages(source).dateDoubt({ cell: cited(ambiguous, source) });
}

export function columnName(column: SheetColumn): string {
  return column.header || sheetMessages(column).column({ number: column.position + 1 });
}

type Shown<T> = { value: T; witness: ValueOccurrence } | null;

export function orderShown({ profile: { date } }: SheetColumn): Shown<DateOrder> {
  if (!date.any.most) return null;
  if (date.mdy.firstMisfit && date.dmy.misfits < date.mdy.misfits)
    return { value: 'dmy', witness: date.mdy.firstMisfit };
  return date.dmy.firstMisfit ? { value: 'mdy', witness: date.dmy.firstMisfit } : null;
}

export function markShown({ profile: { number } }: SheetColumn): Shown<DecimalMark> {
  if (number.point.all && number.comma.firstMisfit)
    return { value: 'point', witness: number.comma.firstMisfit };
  if (number.comma.all && number.point.firstMisfit)
    return { value: 'comma', witness: number.point.firstMisfit };
  return null;
}

/** What the file's columns show, provided that they agree. */
function agreed<T>(
  file: SheetTable[],
  shownBy: (column: SheetColumn) => Shown<T>,
): { value: T; by: string } | null {
  const shown = file
    .flatMap((table) => table.columns)
    .flatMap((column) => {
      const one = shownBy(column);
      if (!one) return [];
      const cell = cited(one.witness, column);
      return [
        {
          value: one.value,
          by: sheetMessages(column).spelling.otherHas({ column: columnName(column), cell }),
        },
      ];
    });
  return shown.every(({ value }) => value === shown[0]?.value) ? (shown[0] ?? null) : null;
}

/**
 * Decides between day first and month first: by the column's values, then by what the user stated, then by
 * the file's other columns.
 */
export function settleDateOrder(
  column: SheetColumn,
  file: SheetTable[],
  stated: StatedSpelling,
): Settled<DateOrder> {
  const { ambiguous } = column.profile.date;
  const messages = sheetMessages(column).spelling;
  const said = (order: DateOrder, because: string): Settled<DateOrder> =>
    ambiguous ? { value: order, why: messages.order({ order, because }) } : { value: order };
  const own = orderShown(column);
  if (own) return said(own.value, messages.itHas({ cell: cited(own.witness, column) }));
  if (stated.dates) return said(stated.dates, messages.stated);
  if (ambiguous && hasDots(ambiguous.text))
    return {
      value: 'dmy',
      why: sheetMessages(column).dotsAssumed({ cell: cited(ambiguous, column) }),
      assumed: true,
    };
  const others = agreed(file, orderShown);
  return others ? said(others.value, others.by) : { value: null };
}

/** Whether `1.250` and `1,250` have a decimal mark or a thousands separator. */
export function settleDecimalMark(
  column: SheetColumn,
  table: SheetTable,
  file: SheetTable[],
  stated: StatedSpelling,
): Settled<DecimalMark> {
  const { ambiguous, point, comma } = column.profile.number;
  const messages = sheetMessages(column).spelling;
  const own = markShown(column);
  const said = (mark: DecimalMark, because: string): Settled<DecimalMark> => {
    const groups = ambiguous?.text.includes(mark === 'point' ? ',' : '.');
    if (!ambiguous || (!groups && mark === 'point')) return { value: mark };
    return {
      value: mark,
      why: messages.mark({ cell: cited(ambiguous, column), groups: groups === true, because }),
    };
  };
  if (own) return said(own.value, messages.alsoHas({ cell: cited(own.witness, column) }));
  if (stated.decimal) return said(stated.decimal, messages.stated);
  if (!point.all && point.fits !== comma.fits) return { value: point.fits > comma.fits ? 'point' : 'comma' };
  if (!ambiguous || !point.all) return { value: null };
  const others = agreed(file, markShown);
  if (others) return said(others.value, others.by);
  // Spreadsheet programs separate by semicolons where the comma is the decimal mark, but so do many other programs.
  if (table.source.delimiter === ';') return { value: null };
  // Where the app's own people write a decimal comma, only an export is known to have a point.
  if (!table.exact && column.locale && localeSpelling(column.locale).decimal === 'comma')
    return { value: null };
  const why = sheetMessages(column).thousandsAssumed({ cell: cited(ambiguous, column) });
  return { value: 'point', ...(ambiguous.text.includes(',') && { why }), assumed: true };
}

/**
 * The markers that mean "empty" in a column. Among numbers or dates all do. Among words, `NA` and the like do
 * only if the table's `valueColumns` have them too, and the words are not themselves such codes: NA is also
 * Namibia.
 */
export function settleMarkers(
  column: SheetColumn,
  holdsWords: boolean,
  valueColumns: SheetColumn[],
): CellSpelling['markers'] {
  const { markers, samples } = column.profile;
  const isCode = (marker: string): boolean =>
    marker === 'NA' && samples.length > 0 && samples.every((sample) => /^[A-Z][A-Z\d]$/.test(sample));
  const isEmpty = (marker: string): boolean =>
    isCertainMarker(marker) ||
    (isProgramMarker(marker) &&
      !isCode(marker) &&
      valueColumns.some(({ profile }) => profile.markers.has(marker)));
  return new Set([...markers.keys()].filter((marker) => !holdsWords || isEmpty(marker)));
}

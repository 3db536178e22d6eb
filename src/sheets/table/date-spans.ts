import { readClock } from '../../core/values/date-text.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { ColumnProfile } from './column-profile.ts';
import { columnName } from './spelling.ts';
import type { SheetColumn, SheetTable } from './table.ts';

const ARROW = '→';
const CLOCK_AT_END = / \d{1,2}:\d\d(?: ?[ap]m)?(?: \([^()]+\))?$/i;
const ZONE_AT_END = / \([^()]+\)$/;

/** Not translated, so that a later import finds the field that `init` made. */
const endHeader = (name: string): string => `${name} end`;

/** Notion writes a span as `March 4, 2024 → March 8, 2024`. Its end leaves out the day and the zone that its start has. */
function endsOf(cell: SheetCell | undefined): [start: SheetCell, end: SheetCell] {
  const text = textOf(cell);
  const at = text.indexOf(ARROW);
  if (at < 0) return [cell ?? '', ''];
  const [start, end] = [text.slice(0, at).trim(), text.slice(at + 1).trim()];
  const isClock = readClock(end.replace(ZONE_AT_END, '')) !== null;
  const dated = isClock ? `${start.replace(CLOCK_AT_END, '')} ${end}` : end;
  const lacksZone = CLOCK_AT_END.test(dated) && !ZONE_AT_END.test(dated);
  return [start, lacksZone ? dated + (ZONE_AT_END.exec(start)?.[0] ?? '') : dated];
}

/** Sets `span` on the columns whose cells are dates, some of them with an end. It takes one more reading if there are any. */
export async function findDateSpans(table: SheetTable): Promise<void> {
  const spans = table.columns
    .filter(({ profile }) => profile.date.any.firstMisfit?.text.includes(ARROW))
    .map((column) => ({ column, start: new ColumnProfile(), end: new ColumnProfile() }));
  if (spans.length === 0) return;
  for await (const rows of table.records()) {
    for (const { cells, number } of rows) {
      for (const { column, start, end } of spans) {
        const [first, last] = endsOf(cells[column.position]);
        start.add(first, number);
        end.add(last, number);
      }
    }
  }
  for (const { column, start, end } of spans) {
    for (const profile of [start, end]) profile.settle();
    if (start.date.any.all && end.date.any.all) column.span = { start, end };
  }
}

/** The table with some of its spans read as their starts, each followed by a column of their ends. */
export function withSpansApart(table: SheetTable, wanted: (column: SheetColumn) => boolean): SheetTable {
  const spans = table.columns.filter((column) => column.span && wanted(column));
  if (spans.length === 0) return table;
  const width = Math.max(...table.columns.map(({ position }) => position)) + 1;
  const columns = table.columns.flatMap((column): SheetColumn[] => {
    const { span, ...plain } = column;
    if (!span || !spans.includes(column)) return [column];
    const header = endHeader(columnName(column));
    return [
      { ...plain, profile: span.start },
      { ...plain, header, position: width + spans.indexOf(column), profile: span.end, holds: 'ends' },
    ];
  });
  const records: SheetTable['records'] = async function* (progress) {
    for await (const rows of table.records(progress)) {
      yield rows.map((row) => {
        const cells = [...row.cells];
        for (const [index, { position }] of spans.entries())
          [cells[position], cells[width + index]] = endsOf(row.cells[position]);
        return { ...row, cells };
      });
    }
  };
  return { ...table, columns, records, width: null };
}

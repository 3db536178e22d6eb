import { Readable } from 'node:stream';
import type { Entity } from '../../../core/definition/model.ts';
import { fieldFor, TEXT } from '../../../core/expression/types.ts';
import { figureLabel, groupingLabel, headingNames } from '../../../core/format/group-names.ts';
import { reportMessages } from '../../../core/messages/topics.ts';
import type { Pivot, PivotQuery, PivotRow } from '../../../core/protocol/pivots.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import type { ExportTable } from '../../../sheets/write/export-text.ts';
import { writeCsv } from '../../../sheets/write/write-csv.ts';
import { writeXlsx } from '../../../sheets/write/write-xlsx.ts';
import type { Caller } from '../../records/actor.ts';
import { pivotRecords } from '../../records/read/pivot.ts';
import type { Reader } from '../../records/read/reader.ts';
import { spooled } from './spool.ts';

/** Headings are text as the screen shows it, and figures are numbers. */
function pivotTable({ app, language }: Caller, entity: Entity, pivot: Pivot): ExportTable {
  const words = reportMessages(language);
  const text = fieldFor(TEXT);
  const { rows_by: rowsBy, columns_by: columnsBy, value } = pivot;
  /** A subtotal and the total say so where their next key would stand. */
  const closed = (names: string[], depth: number): string[] =>
    names.length < depth ? [...names, words.total] : names;
  const sides = rowsBy.length > 0 ? rowsBy.map((one) => groupingLabel(one, words)) : [entity.plural];
  const measure = value.measured_by && words.measure({ as: value.measured_by.as });
  const figures = headingNames(pivot.columns, columnsBy, app, words).flatMap((names) => {
    const header = closed(names, columnsBy.length).join(' / ') || figureLabel(pivot, words);
    return [
      { header, field: value },
      ...(measure ? [{ header: `${header} / ${measure}`, field: text }] : []),
    ];
  });

  const rowNames = headingNames(pivot.rows, rowsBy, app, words);
  function valuesOf({ cells }: PivotRow, index: number): FieldValue[] {
    const names = closed(rowNames[index]!, sides.length);
    const byColumn = new Map(cells.map((cell) => [cell.column, cell]));
    return [
      ...sides.map((_, level) => names[level] ?? null),
      ...pivot.columns.flatMap((_, column) => {
        const { value: figure = null, unit = '' } = byColumn.get(column) ?? {};
        return measure ? [figure, unit ?? words.mixed({ as: value.measured_by!.as })] : [figure];
      }),
    ];
  }
  function* rows(): Generator<FieldValue[][]> {
    for (const [index, row] of pivot.rows.entries()) yield [valuesOf(row, index)];
  }
  return {
    name: figureLabel(pivot, words),
    columns: [...sides.map((header) => ({ header, field: text })), ...figures],
    rows: Readable.from(rows()),
    clock: new WallClock(app.timezone),
  };
}

/** The file's content, in chunks that need no snapshot. */
export async function exportPivot(
  reader: Reader,
  entity: Entity,
  request: PivotQuery,
  format: 'csv' | 'xlsx',
): Promise<AsyncIterable<string | Buffer>> {
  const table = pivotTable(reader.caller, entity, await pivotRecords(reader, entity, request));
  return format === 'csv' ? writeCsv(table) : spooled(writeXlsx(table));
}

import type { FieldSpec } from '../../core/fields/field-spec.ts';
import { isFreeLine } from '../../core/fields/field-types.ts';
import type { FieldValue } from '../../core/protocol/records.ts';
import type { Adjustment } from '../../core/values/reading.ts';
import type { WallClock } from '../../core/values/wall-clock.ts';
import { sheetMessages } from '../../core/messages/topics.ts';
import { isBlank, textOf, type SheetCell, type ReadListener } from '../read/source.ts';
import { cellReader, type CellSpelling } from '../values/cell-reader.ts';
import type { AnomalyLog } from '../wording.ts';
import { columnName } from './spelling.ts';
import type { SheetColumn, SheetTable } from './table.ts';
import { inLanguage } from '../../core/messages/languages.ts';

/** A column, and the field that it fills. */
export interface Binding<Field extends FieldSpec = FieldSpec> {
  column: SheetColumn;
  field: Field;
  spelling: CellSpelling;
}

export interface SheetRecord {
  row: number;
  cells: SheetCell[];
  /** By field name, as `CellReader` gives them. */
  values: Record<string, FieldValue>;
  /** The cells that could not be read, whose values are null. */
  faults: { field: string | null; message: string }[] | null;
}

export interface RecordReading {
  clock: WallClock;
  /** Collects the values that could not be kept exactly as written. */
  anomalies: AnomalyLog;
  progress?: ReadListener['progress'];
}

function describe(adjustment: Adjustment, source: SheetColumn, { timezone }: WallClock): string {
  const messages = sheetMessages(source);
  if (adjustment.kind === 'signDropped') return messages.signDropped({ sign: adjustment.sign });
  return adjustment.kind === 'skippedTime'
    ? messages.skippedTime({ zone: timezone })
    : messages.anomalies[adjustment.kind];
}

export async function* readRecords(
  table: SheetTable,
  bindings: Binding[],
  { clock, anomalies, progress }: RecordReading,
): AsyncGenerator<SheetRecord[]> {
  let row = 0;
  // Cells beyond the header that no field takes are a sign that the row's cells have shifted.
  const width = Math.max(table.width ?? Infinity, ...bindings.map(({ column }) => column.position + 1));
  const readers = bindings.map(({ column, field, spelling }) => {
    const adjusted = (adjustment: Adjustment): void =>
      anomalies.note(`${columnName(column)}: ${describe(adjustment, column, clock)}`, row);
    return {
      name: field.name,
      position: column.position,
      isText: isFreeLine(field),
      read: cellReader(
        inLanguage(field, column.language),
        { ...spelling, units: column.profile.number.units },
        { clock, adjusted },
      ),
    };
  });
  const idPosition = table.exact ? readers.find(({ name }) => name === 'id')?.position : undefined;
  for await (const rows of table.records(progress)) {
    yield rows.map(({ number, cells }) => {
      row = number;
      const record: SheetRecord = { row, cells, values: {}, faults: null };
      if (cells.length > width && !cells.slice(width).every(isBlank))
        record.faults = [{ field: null, message: sheetMessages(table.source).slipped }];
      // An exported record comes back as it was stored, even with outer spaces that a program gave it.
      const isExported = idPosition !== undefined && !isBlank(cells[idPosition]);
      for (const { name, position, isText, read } of readers) {
        const parsed = read(cells[position] ?? '');
        const value = parsed.ok ? parsed.value : null;
        record.values[name] = isExported && isText && value !== null ? textOf(cells[position]) : value;
        if (!parsed.ok) (record.faults ??= []).push({ field: name, message: parsed.message });
      }
      return record;
    });
  }
}

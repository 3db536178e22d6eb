import type { DraftColumn, DraftTable } from '../../../sheets/infer/draft.ts';
import { keyTextOf } from '../../../sheets/infer/full-name.ts';
import { keyText } from '../../../sheets/values/cell-reader.ts';
import { newId } from '../../records/ids.ts';

const ID_LENGTH = newId().length;

/**
 * The ids that a table's records are going to have, so that refs to them can be written in any order. Typed arrays
 * hold a million of them in 30 MB, where a Map of strings would take five times that.
 */
export class PlannedIds {
  private readonly ids: Buffer;
  /** For each column that is referred to, the record that has each of its distinct values. */
  private readonly records = new Map<DraftColumn, { byValue: Uint32Array; byMarker: Map<string, number> }>();

  private constructor(rows: number, keys: DraftColumn[]) {
    this.ids = Buffer.alloc(rows * ID_LENGTH);
    for (const key of keys) {
      this.records.set(key, {
        byValue: new Uint32Array(key.column.profile.distinct.size),
        byMarker: new Map(),
      });
    }
  }

  static async of({ table }: DraftTable, keys: DraftColumn[]): Promise<PlannedIds> {
    const planned = new PlannedIds(table.rows, keys);
    let record = 0;
    for await (const rows of table.records()) {
      for (const { cells } of rows) {
        planned.ids.write(newId(), record * ID_LENGTH, 'latin1');
        for (const [key, { byValue, byMarker }] of planned.records) {
          const text = keyText(keyTextOf(key, cells));
          const index = key.column.profile.distinct.indexOf(text);
          if (index >= 0) byValue[index] = record;
          else byMarker.set(text, record);
        }
        record++;
      }
    }
    return planned;
  }

  /** The id of the table's record at this position, from 0. */
  at(record: number): string {
    return this.ids.toString('latin1', record * ID_LENGTH, (record + 1) * ID_LENGTH);
  }

  withValue(key: DraftColumn, written: string): string | undefined {
    const text = keyText(written);
    const records = this.records.get(key);
    const record = records?.byValue[key.column.profile.distinct.indexOf(text)] ?? records?.byMarker.get(text);
    return record === undefined ? undefined : this.at(record);
  }
}

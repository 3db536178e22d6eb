import { keyText, looseText } from '../values/cell-reader.ts';
import { isMultiple, namedBy, namesIn, refsOf, type DraftColumn, type DraftTable } from './draft.ts';
import { keyTextOf } from './full-name.ts';
import { mendsOf, partsOf } from './unmatched.ts';

/**
 * The ids that a table's records are going to have, so that refs to them can be written in any order. Typed arrays
 * hold a million of them in 30 MB, where a Map of strings would take five times that.
 */
class TableIds {
  private readonly ids: Buffer;
  /** For each column that is referred to, the record that has each of its distinct values. */
  private readonly records = new Map<DraftColumn, { byValue: Uint32Array; byMarker: Map<string, number> }>();

  private constructor(
    rows: number,
    keys: DraftColumn[],
    private readonly idLength: number,
  ) {
    this.ids = Buffer.alloc(rows * idLength);
    for (const key of keys) {
      this.records.set(key, {
        byValue: new Uint32Array(key.column.profile.distinct.size),
        byMarker: new Map(),
      });
    }
  }

  static async of(
    { table, existing }: DraftTable,
    keys: DraftColumn[],
    newId: () => string,
  ): Promise<TableIds> {
    const planned = new TableIds(table.rows, keys, newId().length);
    let record = 0;
    for await (const rows of table.records()) {
      for (const { cells } of rows) {
        planned.ids.write(existing?.ids[record] ?? newId(), record * planned.idLength, 'latin1');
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
    return this.ids.toString('latin1', record * this.idLength, (record + 1) * this.idLength);
  }

  withValue(key: DraftColumn, written: string): string | undefined {
    const text = keyText(written);
    const records = this.records.get(key);
    const record = records?.byValue[key.column.profile.distinct.indexOf(text)] ?? records?.byMarker.get(text);
    return record === undefined ? undefined : this.at(record);
  }
}

/** A record that is made only because a cell names it. */
export interface AddedRecord {
  id: string;
  texts: [column: DraftColumn, text: string][];
}

/** The ids of the records that links lead to, with those that mending adds. */
export class PlannedIds {
  private readonly tables = new Map<DraftTable, TableIds>();
  /** By the column that names them, and then by `looseText`, so that two spellings of a name make one record. */
  private readonly added = new Map<DraftColumn, Map<string, AddedRecord>>();

  static async of(tables: DraftTable[], newId: () => string): Promise<PlannedIds> {
    const planned = new PlannedIds();
    const refs = tables.flatMap(refsOf);
    const targets = [...new Set(refs.map(({ target }) => target!))];
    for (const draft of new Set(targets.map(({ parent }) => parent))) {
      const keys = targets.filter(({ parent }) => parent === draft);
      planned.tables.set(draft, await TableIds.of(draft, keys, newId));
    }
    for (const target of targets) {
      const records = new Map<string, AddedRecord>();
      for (const { text, mend } of refs.filter((ref) => ref.target === target).flatMap(mendsOf))
        if (mend === 'add' && !records.has(looseText(keyText(text))))
          records.set(looseText(keyText(text)), { id: newId(), texts: partsOf(target, text) });
      planned.added.set(target, records);
    }
    return planned;
  }

  /** The tables that links lead to. */
  get targets(): DraftTable[] {
    return [...this.tables.keys()];
  }

  /** The id of the table's record at this position, from 0. Undefined if no link leads to the table. */
  at(draft: DraftTable, record: number): string | undefined {
    return this.tables.get(draft)?.at(record);
  }

  addedTo(draft: DraftTable): AddedRecord[] {
    return [...this.added].flatMap(([{ parent }, records]) =>
      parent === draft ? [...records.values()] : [],
    );
  }

  /** What a ref's cell stands for: an id, a list of them, or null if it is to be left empty. */
  linkedBy(ref: DraftColumn, written: string): string | string[] | null {
    if (!ref.list) return this.idOf(ref, written);
    const ids = namesIn(ref, written).flatMap((name) => this.idOf(ref, name) ?? []);
    return isMultiple(ref) ? [...new Set(ids)] : (ids[0] ?? null);
  }

  private idOf(ref: DraftColumn, written: string): string | null {
    const target = ref.target!;
    const ids = this.tables.get(target.parent)!;
    const mend = ref.unmatched?.cells.get(keyText(written))?.mend;
    if (mend === 'empty') return null;
    if (mend === 'add') return this.added.get(target)!.get(looseText(keyText(written)))!.id;
    return mend ? ids.at(mend.position) : (ids.withValue(target, namedBy(ref, written)) ?? written);
  }
}

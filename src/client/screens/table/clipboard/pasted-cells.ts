import { isLink } from '../../../../core/fields/field-types.ts';
import type { AppView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import { findNamed } from '../../../fields/find-records.ts';
import { typedEntry, type Option } from '../../../fields/options.ts';
import type { Field } from '../../../model/app.ts';
import type { CellEdit, Edits } from '../edits/edits.ts';
import { scopeOf } from '../edits/ref-scope.ts';
import { pastedEntry, unmarked } from './cell-text.ts';

export interface PastedCell {
  record: RecordJson;
  field: Field;
  text: string;
  seen: Entry;
  /** Known where the text was copied from a like column on this page. It tells records of the same title apart. */
  entry?: Entry;
}

/** Turns pasted text into changes, looking up the records that it names. Only a whole name counts. */
export async function readPasted(app: AppView, edits: Edits, cells: PastedCell[]): Promise<CellEdit[]> {
  const nameIn = (cell: PastedCell): string =>
    isLink(cell.field) && !cell.entry ? unmarked(cell.text).trim() : '';
  const naming = cells.filter(nameIn);
  const found = new Map<Field, Map<string, Option[]>>();
  for (const field of new Set(naming.map((cell) => cell.field)))
    found.set(field, await findNamed(app, field, naming.filter((cell) => cell.field === field).map(nameIn)));

  const rows = new Map<RecordJson, Record<string, Entry>>();
  async function refEntry({ record, field, seen }: PastedCell, name: string): Promise<Entry> {
    let named = found.get(field)?.get(name) ?? [];
    // Of records with one title, the ref's `where` may leave one for this row.
    if (field.limited && named.length > 1) {
      const scope = scopeOf(edits, record, field, rows.get(record));
      named = (await findNamed(app, field, [name], { scope })).get(name) ?? [];
    }
    return typedEntry(field, name, { options: named, named }, 'leave', seen);
  }

  const changes: CellEdit[] = [];
  for (const cell of cells) {
    const { record, field, seen } = cell;
    const name = nameIn(cell);
    const entry = cell.entry ?? (name ? await refEntry(cell, name) : pastedEntry(field, cell.text, app));
    rows.set(record, { ...rows.get(record), [field.name]: entry });
    changes.push({ record, field: field.name, entry, seen });
  }
  return changes;
}

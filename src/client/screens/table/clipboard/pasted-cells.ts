import type { AppView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import type { Entry } from '../../../fields/field-ui.ts';
import type { Field } from '../../../model/app.ts';
import type { CellEdit, Edits } from '../edits/edits.ts';
import { scopeOf } from '../edits/ref-scope.ts';
import { folded, pastedEntry, unmarked } from './cell-text.ts';
import { findNamed, refEntry } from './find-refs.ts';

export interface PastedCell {
  record: RecordJson;
  field: Field;
  text: string;
  seen: Entry;
  /** Known where the text was copied from a like column on this page. It tells records of the same title apart. */
  entry?: Entry;
}

/** Turns pasted text into changes, looking up the records that it names. */
export async function readPasted(app: AppView, edits: Edits, cells: PastedCell[]): Promise<CellEdit[]> {
  const names = (cell: PastedCell): boolean =>
    cell.field.type === 'ref' && !cell.entry && cell.text.trim() !== '';
  const found = new Map<Field, Map<string, RecordJson[]>>();
  for (const field of new Set(cells.filter(names).map((cell) => cell.field))) {
    const texts = cells
      .filter((cell) => cell.field === field && names(cell))
      .map(({ text }) => unmarked(text));
    found.set(field, await findNamed(app, field, texts));
  }

  const changes: CellEdit[] = [];
  const rows = new Map<RecordJson, Record<string, Entry>>();
  for (const cell of cells) {
    const { record, field, seen } = cell;
    const text = unmarked(cell.text);
    let matches = found.get(field)?.get(folded(text));
    // Of records with one title, the ref's `where` may leave one for this row.
    if (names(cell) && field.limited && matches && matches.length > 1)
      matches = (await findNamed(app, field, [text], scopeOf(edits, record, field, rows.get(record)))).get(
        folded(text),
      );
    const unchanged = matches && matches.length > 1 && folded(seen.title ?? '') === folded(text);
    const read = (): Entry =>
      names(cell) ? refEntry(app, field, text, matches) : pastedEntry(field, cell.text, app);
    const entry = cell.entry ?? (unchanged ? seen : read());
    rows.set(record, { ...rows.get(record), [field.name]: entry });
    changes.push({ record, field: field.name, entry, seen });
  }
  return changes;
}

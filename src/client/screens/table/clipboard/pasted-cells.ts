import { isLink } from '../../../../core/fields/field-types.ts';
import type { AppView } from '../../../../core/protocol/app-view.ts';
import type { RecordJson } from '../../../../core/protocol/records.ts';
import { possibleNames, splitNames } from '../../../../core/values/name-lists.ts';
import { NO_ENTRY, type Entry } from '../../../fields/field-ui.ts';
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
  for (const field of new Set(naming.map((cell) => cell.field))) {
    const texts = naming.filter((cell) => cell.field === field).map(nameIn);
    found.set(field, await findNamed(app, field, field.multiple ? texts.flatMap(possibleNames) : texts));
  }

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

  /** If one name of a list fits no record, the whole text stays with the reason. */
  async function listEntry(cell: PastedCell, text: string): Promise<Entry> {
    const isKnown = (name: string): boolean => Boolean(found.get(cell.field)?.get(name)?.length);
    let entry = NO_ENTRY;
    for (const name of splitNames(text, isKnown)) {
      entry = await refEntry({ ...cell, seen: entry }, name);
      if (entry.fault) return { ...cell.seen, typed: text, fault: entry.fault };
    }
    return entry;
  }

  const changes: CellEdit[] = [];
  for (const cell of cells) {
    const { record, field, seen } = cell;
    const name = nameIn(cell);
    const linksOf = field.multiple ? listEntry : refEntry;
    const entry = cell.entry ?? (name ? await linksOf(cell, name) : pastedEntry(field, cell.text, app));
    rows.set(record, { ...rows.get(record), [field.name]: entry });
    changes.push({ record, field: field.name, entry, seen });
  }
  return changes;
}

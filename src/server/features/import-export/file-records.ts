import type { Entity } from '../../../core/definition/model.ts';
import { isEmpty } from '../../../core/fields/field-types.ts';
import type { SheetRecord } from '../../../sheets/table/record-reader.ts';
import { keyText } from '../../../sheets/values/cell-reader.ts';
import { idIn, isPadded, isTypedText, betterMatch, type RecordMatch } from './record-finder.ts';
import { TextIndex } from './text-index.ts';

/** The records of a file that is being imported, which rows may refer to before they are written. */
export class FileRecords {
  /** Maps the id that a record has in the file to its id in this app. */
  private readonly ids = new Map<string, string>();
  private readonly keys = new TextIndex();
  private readonly titles = new TextIndex();

  constructor(private readonly entity: Entity) {}

  add({ values }: SheetRecord, id: string): void {
    const { key, title } = this.entity;
    if (typeof values.id === 'string') this.ids.set(keyText(values.id), id);
    const written = String(values[key.name]);
    if (key.name !== 'id' && !isEmpty(values[key.name]))
      this.keys.add(id, isPadded(key, written) ? written : keyText(written));
    const text = title && title !== key && isTypedText(title) && values[title.name];
    if (typeof text === 'string') this.titles.add(id, text);
  }

  find(text: string): RecordMatch | null {
    const id = this.ids.get(idIn(text) ?? keyText(text));
    if (id) return { id, matchKind: 'key' };
    const padded = isPadded(this.entity.key, text) ? this.keys.find(text) : null;
    return betterMatch(padded?.exact ? padded : this.keys.find(keyText(text)), this.titles.find(text));
  }
}

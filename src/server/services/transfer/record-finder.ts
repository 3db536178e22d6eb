import { fieldOf, type Entity, type Field } from '../../../core/definition/model.ts';
import { parseFieldValue } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { cellReader, keyText } from '../../../sheets/values/cell-reader.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import type { Caller } from '../../records/actor.ts';
import { isOwnId } from '../../records/ids.ts';
import { recordsWith } from '../../records/read/look-up.ts';
import type { Reader } from '../../records/read/reader.ts';

const REMEMBERED = 100_000;

/** The value as the write path would store it; null if it would not. */
export function storedValue({ app }: Caller, field: Field, given: FieldValue | undefined): FieldValue {
  const parsed = parseFieldValue(field, given);
  const value = parsed.ok ? parsed.value : null;
  return field === app.user.key && typeof value === 'string' ? value.toLowerCase() : value;
}

/** Finds the records that a spreadsheet's cells name: by key, else by id, else by a title that only one record has. */
export class RecordFinder {
  private readonly known = new Map<string, string>();
  private readonly ways: { field: Field; valueOf: (text: string) => FieldValue }[];
  /** Whether any was found by its title. */
  usedTitles = false;

  constructor(
    caller: Caller,
    readonly entity: Entity,
  ) {
    const context = { clock: new WallClock(caller.app.timezone), adjusted: () => undefined };
    const by = (field: Field, tidy: (text: string) => string): (typeof this.ways)[number] => {
      const read = cellReader(field, { decimal: 'point', dates: null, markers: new Set() }, context);
      return {
        field,
        valueOf(text) {
          const parsed = read(tidy(text));
          return parsed.ok ? storedValue(caller, field, parsed.value) : null;
        },
      };
    };
    const { key, title } = entity;
    const byKey = key.system || key.target ? [] : [by(key, (text) => text), by(key, keyText)];
    const byId = {
      field: fieldOf(entity, 'id'),
      valueOf: (text: string) => (isOwnId(text.trim()) ? text.trim() : null),
    };
    this.ways = [
      ...byKey,
      byId,
      ...(title && title !== key && title.type !== 'integer' && !title.target ? [by(title, keyText)] : []),
    ];
  }

  /** The ids of those of the texts that name one record which the caller may read. */
  async find(reader: Reader, texts: string[]): Promise<ReadonlyMap<string, string>> {
    if (this.known.size > REMEMBERED) this.known.clear();
    let open = [...new Set(texts)].filter((text) => !this.known.has(text));
    for (const { field, valueOf } of this.ways) {
      const values = open.map(valueOf);
      const found = await recordsWith(reader, field, values);
      open = open.filter((text, index) => {
        const [only, other] = found.get(values[index] ?? null) ?? [];
        if (!only || other) return true;
        this.known.set(text, only.id as string);
        this.usedTitles ||= field !== this.entity.key && !field.system;
        return false;
      });
    }
    return this.known;
  }
}

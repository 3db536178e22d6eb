import { fieldOf, type Entity, type Field } from '../../../core/definition/model.ts';
import { asText, path, self, titlePath } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { isFreeLine, isInteger, isWrittenText, parseFieldValue } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { withoutOuterSpaces } from '../../../core/values/read-value.ts';
import { WallClock } from '../../../core/values/wall-clock.ts';
import { cellReader, keyText } from '../../../sheets/values/cell-reader.ts';
import type { Caller } from '../../records/actor.ts';
import { isOwnId } from '../../records/ids.ts';
import { recordsWith, textsOfAll } from '../../records/read/look-up.ts';
import type { Reader } from '../../records/read/reader.ts';
import { TextIndex, type TextMatch } from './text-index.ts';

const REMEMBERED = 100_000;

/** Whether people may type one value of the field in several spellings. */
export function isTypedText(field: Field): boolean {
  return isWrittenText(field) && field.name !== 'id';
}

/** A program or an earlier release may have stored a text with its outer spaces, beside the same text without them. */
export function isPadded(field: Field, text: string): boolean {
  return isFreeLine(field) && withoutOuterSpaces(text) !== text;
}

/** The value as the write path would store it; null if it would not. */
export function storedValue({ app }: Caller, field: Field, given: FieldValue | undefined): FieldValue {
  const parsed = parseFieldValue(field, given);
  const value = parsed.ok ? parsed.value : null;
  return field === app.user.key && typeof value === 'string' ? value.toLowerCase() : value;
}

/** The text that names a record in a cell when its title alone is ambiguous. */
export function titleWithId(title: string, id: string): string {
  return `${title} [${id}]`;
}

/** The id in a cell that holds one, alone or after a title. */
export function idIn(text: string): string | null {
  const trimmed = text.trim();
  const id = trimmed.endsWith(']') ? trimmed.slice(trimmed.lastIndexOf('[') + 1, -1) : trimmed;
  return isOwnId(id) ? id : null;
}

/** How a cell can match a record, the most reliable first. */
export const MATCH_KINDS = ['key', 'title', 'respelled key', 'respelled title'] as const;

export interface RecordMatch {
  /** Null when the cell fits several records. */
  id: string | null;
  matchKind: (typeof MATCH_KINDS)[number];
}

/** The more reliable of a text's match among keys and its match among titles. */
export function betterMatch(
  key: TextMatch | null | undefined,
  title: TextMatch | null | undefined,
): RecordMatch | null {
  if (key && (key.exact || !title?.exact))
    return { id: key.id, matchKind: key.exact ? 'key' : 'respelled key' };
  return title ? { id: title.id, matchKind: title.exact ? 'title' : 'respelled title' } : null;
}

/** Finds the records that a spreadsheet's cells name: by key or id, else by title, else by either in another spelling. */
export class RecordFinder {
  private readonly known = new Map<string, RecordMatch>();
  /** The searches for an exact value. */
  private readonly lookUps: { field: Field; valueOf: (text: string) => FieldValue }[];
  private keys?: TextIndex;
  private titles?: TextIndex;

  constructor(
    caller: Caller,
    readonly entity: Entity,
  ) {
    const context = { clock: new WallClock(caller.app.timezone), adjusted: () => undefined };
    const by = (field: Field, tidy: (text: string) => string): (typeof this.lookUps)[number] => {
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
    // A title such as a date can be written in many ways, so it is read as a value.
    const isValue = title && title !== key && !isTypedText(title) && !isInteger(title) && !title.target;
    this.lookUps = [
      { field: key, valueOf: (text) => (isPadded(key, text) ? storedValue(caller, key, text) : null) },
      ...(key.system || key.target ? [] : [by(key, (text) => text), by(key, keyText)]),
      { field: fieldOf(entity, 'id'), valueOf: idIn },
      ...(isValue ? [by(title, keyText)] : []),
    ];
  }

  /** What the texts name among the records that the caller may read. A text that names none is absent. */
  async find(reader: Reader, texts: string[]): Promise<ReadonlyMap<string, RecordMatch>> {
    if (this.known.size > REMEMBERED) this.known.clear();
    let open = [...new Set(texts)].filter((text) => !this.known.has(text));
    for (const { field, valueOf } of this.lookUps) {
      const values = open.map(valueOf);
      const found = await recordsWith(reader, field, values);
      const matchKind = field === this.entity.key || field.name === 'id' ? 'key' : 'title';
      open = open.filter((text, index) => {
        const [only, other] = found.get(values[index] ?? null) ?? [];
        if (only) this.known.set(text, { id: other ? null : (only.id as string), matchKind });
        return !only;
      });
    }
    for (const text of open) {
      const named = await this.search(reader, text);
      if (named) this.known.set(text, named);
    }
    return this.known;
  }

  private async search(reader: Reader, text: string): Promise<RecordMatch | null> {
    const { entity } = this;
    const { key } = entity;
    const titleField = titlePath(entity).at(-1);
    // Beside a key, a number that is also some record's title is more likely a key that is missing.
    if (titleField && entity.title !== key && (key.name === 'id' || !isInteger(titleField)))
      this.titles ??= await this.indexOf(reader, asText(self(entity)));
    const byTitle = this.titles?.find(text);
    if (!byTitle?.exact && isTypedText(key)) this.keys ??= await this.indexOf(reader, path(entity, [key]));
    return betterMatch(this.keys?.find(text), byTitle);
  }

  private async indexOf(reader: Reader, text: Expression): Promise<TextIndex> {
    const index = new TextIndex();
    for await (const page of textsOfAll(reader, this.entity, text))
      for (const [id, value] of page) index.add(id, value);
    return index;
  }
}

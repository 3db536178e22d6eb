import { fieldOf, type Row } from '../../../core/definition/model.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { sheetMessages } from '../../../core/messages/topics.ts';
import { isUnknown, textOf } from '../../../sheets/read/source.ts';
import type { SheetRecord } from '../../../sheets/table/record-reader.ts';
import { isOwnId, newId } from '../../records/ids.ts';
import { recordsWith, shortValuesOfAll, unusedIds } from '../../records/read/look-up.ts';
import type { Reader } from '../../records/read/reader.ts';
import type { ImportPlan } from './import-plan.ts';
import { isPadded, isTypedText, storedValue } from './record-finder.ts';
import { foldedText, TextIndex } from './text-index.ts';

/**
 * For a row: the existing record that it changes (with a version), the new record that it adds, or the reason
 * why neither is clear.
 */
export type RowIdentity =
  { id: string; version?: number; respelled?: boolean } | { fault: string; code: 'NOT_UNIQUE' | 'BAD_VALUE' };

/** The values to match on, as they are and in the spelling that ignores letter case and spacing. */
interface MatchKey {
  values: FieldValue[];
  exact: string;
  folded: string;
}

type RowMatch = { id: string; version: number; respelled: boolean } | 'several';

export class RowIdentities {
  /** The first row that matched each record, keyed by the record's id or, for a new one, by its folded key. */
  private readonly claimed = new Map<string, number>();
  private readonly keptIds = new Set<string>();
  private index?: TextIndex;

  constructor(private readonly plan: ImportPlan) {}

  /** The refs that rows are matched on must hold their targets' ids. */
  async of(reader: Reader, records: SheetRecord[]): Promise<RowIdentity[]> {
    const { match, bindings } = this.plan;
    const messages = sheetMessages(reader.caller.language);
    const label = match.map((field) => field.label).join(' + ');
    const positions = bindings
      .filter(({ field }) => match.includes(field))
      .map(({ column }) => column.position);
    const keys = records.map(({ values, faults }) =>
      match.length === 0 || faults?.some((fault) => match.some(({ name }) => name === fault.field))
        ? null
        : this.keyOf(match.map((field) => storedValue(reader.caller, field, values[field.name]))),
    );
    const padded = records.map((record, index) => this.paddedKey(reader, record, keys[index]));
    const matches = await this.matchesOf(
      reader,
      [...keys, ...padded].filter((key) => key !== null),
    );
    // An export's ids are kept where they are free, so that other exports' refs to them hold in a new app.
    const free = await unusedIds(reader, records.map(({ values }) => values.id).filter(isOwnId));

    return records.map(({ row, cells, values: { id } }, index): RowIdentity => {
      if (positions.some((position) => isUnknown(cells[position])))
        return { fault: messages.unknownMatch({ field: label }), code: 'BAD_VALUE' };
      const key = keys[index];
      const asWritten = padded[index] && matches.get(padded[index]);
      const found =
        asWritten && asWritten !== 'several' && !asWritten.respelled ? asWritten : key && matches.get(key);
      if (key) {
        const claim = found && found !== 'several' ? `#${found.id}` : `=${key.folded}`;
        const earlier = this.claimed.get(`=${key.folded}`) ?? this.claimed.get(claim);
        if (earlier !== undefined)
          return { fault: messages.sameAsRow({ row: earlier, field: label }), code: 'NOT_UNIQUE' };
        if (found === 'several')
          return { fault: messages.severalMatch({ field: label }), code: 'NOT_UNIQUE' };
        this.claimed.set(claim, row);
        if (found) return found;
      }
      if (!isOwnId(id) || !free.has(id) || this.keptIds.has(id)) return { id: newId() };
      this.keptIds.add(id);
      return { id };
    });
  }

  /** Call this once the rows so far are written: the database then knows their ids. */
  forgetWritten(): void {
    this.keptIds.clear();
  }

  /** Null when all of the values are empty. */
  private keyOf(values: FieldValue[]): MatchKey | null {
    if (values.every((value) => value === null)) return null;
    const texts = values.map((value) => String(value ?? ''));
    const folded = texts.map((text, at) => (isTypedText(this.plan.match[at]!) ? foldedText(text) : text));
    return { values, exact: texts.join('\0'), folded: folded.join('\0') };
  }

  /** The key with the outer spaces of the row's cells; null if they have none. */
  private paddedKey({ caller }: Reader, { cells }: SheetRecord, key?: MatchKey | null): MatchKey | null {
    if (!key) return null;
    const { match, bindings } = this.plan;
    const values = key.values.map((value, at) => {
      const { field, column } = bindings.find((binding) => binding.field === match[at])!;
      const text = textOf(cells[column.position]);
      return value !== null && isPadded(field, text) ? storedValue(caller, field, text) : value;
    });
    return values.some((value, at) => value !== key.values[at]) ? this.keyOf(values) : null;
  }

  private keyOfRecord(record: Row): MatchKey | null {
    return this.keyOf(this.plan.match.map(({ name }) => record[name] ?? null));
  }

  /** A record that has a key exactly comes before one that spells it otherwise. */
  private async matchesOf(reader: Reader, keys: MatchKey[]): Promise<Map<MatchKey, RowMatch>> {
    const matches = new Map<MatchKey, RowMatch>();
    const note = (key: MatchKey, record: Row): unknown => {
      const respelled = this.keyOfRecord(record)?.exact !== key.exact;
      return matches.set(key, { id: record.id as string, version: record.version as number, respelled });
    };
    const { entity, match } = this.plan;
    const [field, further] = match;
    if (field && !further && !field.target) {
      const found = await recordsWith(
        reader,
        field,
        keys.map(({ values }) => values[0]!),
      );
      for (const key of keys) {
        const [only, other] = found.get(key.values[0]!) ?? [];
        if (other) matches.set(key, 'several');
        else if (only) note(key, only);
      }
      if (!isTypedText(field)) return matches;
    }

    const ids = new Map<MatchKey, string>();
    for (const key of keys.filter((one) => !matches.has(one))) {
      const found = (this.index ??= await this.buildIndex(reader)).find(key.exact, key.folded);
      if (found?.id) ids.set(key, found.id);
      else if (found) matches.set(key, 'several');
    }
    const records = await recordsWith(reader, fieldOf(entity, 'id'), [...ids.values()], match);
    for (const [key, id] of ids) {
      // The index holds only hashes, which can collide, so the match is confirmed on the record itself.
      const [record] = records.get(id) ?? [];
      if (record && this.keyOfRecord(record)?.folded === key.folded) note(key, record);
    }
    return matches;
  }

  private async buildIndex(reader: Reader): Promise<TextIndex> {
    const index = new TextIndex();
    for await (const records of shortValuesOfAll(reader, this.plan.entity, this.plan.match)) {
      for (const record of records) {
        const key = this.keyOfRecord(record);
        if (key) index.add(record.id as string, key.exact, key.folded);
      }
    }
    return index;
  }
}

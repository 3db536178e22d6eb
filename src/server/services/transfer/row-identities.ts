import type { FieldValue } from '../../../core/protocol/records.ts';
import { sheetWords } from '../../../core/words/topics.ts';
import type { SheetRecord } from '../../../sheets/table/record-reader.ts';
import { isOwnId, newId } from '../../records/ids.ts';
import { recordsWith, unusedIds } from '../../records/read/look-up.ts';
import type { Reader } from '../../records/read/reader.ts';
import type { ImportPlan } from './import-plan.ts';
import { storedValue } from './record-finder.ts';

/** The record that a row changes, which has a version; the one that it adds; or why that cannot be told. */
export type Identity = { id: string; version?: number } | { fault: string };

export class RowIdentities {
  /** The row in which each value to match on was first seen. */
  private readonly matched = new Map<FieldValue, number>();
  private readonly keptIds = new Set<string>();

  constructor(private readonly plan: ImportPlan) {}

  async of(reader: Reader, records: SheetRecord[]): Promise<Identity[]> {
    const { match } = this.plan;
    const words = sheetWords(reader.caller.app.locale);
    const keys = records.map(({ values }) => match && storedValue(reader.caller, match, values[match.name]));
    const existing = match && (await recordsWith(reader, match, keys));
    // An export's ids are kept where they are free, so that other exports' refs to them hold in a new app.
    const free = await unusedIds(reader, records.map(({ values }) => values.id).filter(isOwnId));

    return records.map(({ row, values: { id } }, index): Identity => {
      const key = keys[index] ?? null;
      const earlier = this.matched.get(key);
      if (earlier !== undefined) return { fault: words.sameAsRow(earlier, match!.label) };
      if (key !== null) this.matched.set(key, row);
      const [found, other] = existing?.get(key) ?? [];
      if (other) return { fault: words.severalMatch(match!.label) };
      if (found) return { id: found.id as string, version: found.version as number };
      if (!isOwnId(id) || !free.has(id) || this.keptIds.has(id)) return { id: newId() };
      this.keptIds.add(id);
      return { id };
    });
  }

  /** Call this once the rows so far are written: the database then knows their ids. */
  forgetWritten(): void {
    this.keptIds.clear();
  }
}

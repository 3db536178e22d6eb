import { sameValue } from '../../core/fields/field-types.ts';
import type { EntityView } from '../../core/protocol/app-view.ts';
import type { FieldValue, RecordJson } from '../../core/protocol/records.ts';
import type { RecordBody } from '../api/records.ts';
import { named } from './app.ts';
import { cellAt, linesOf, type CellValue } from './values.ts';

export type Side = 'mine' | 'theirs';

/** A value that two people changed in different ways. `key` stays the same from one merge to the next. */
export type FieldConflict = { key: string; line?: { list: string; record: RecordJson } } & (
  | { kind: 'field'; field: string; mine: FieldValue; theirs: CellValue; before?: CellValue }
  | { kind: 'line'; removedBy: Side }
);

export interface Versions {
  entity: EntityView;
  /** The record as the person saw it when they began. */
  base: RecordJson;
  latest: RecordJson;
  /** The fields that the person may give to a new line of a list. */
  creatable: (list: string) => string[];
}

export interface Merged {
  /** What to write onto the latest version. */
  changes: RecordBody;
  /** The conflicts that `choices` does not settle. */
  conflicts: FieldConflict[];
  /** For each list in `changes`, the position that each line had in the person's own list. */
  origins: Map<string, (number | undefined)[]>;
}

const isChanged = (before: RecordJson, after: RecordJson, field: string): boolean =>
  !sameValue(cellAt(before, field)?.value, cellAt(after, field)?.value);

/** Applies one person's changes on top of what others have saved since. */
export function merge(versions: Versions, changes: RecordBody, choices: ReadonlyMap<string, Side>): Merged {
  const { entity, base, latest } = versions;
  const conflicts: FieldConflict[] = [];
  const origins: Merged['origins'] = new Map();

  function mineWins(fieldConflict: FieldConflict): boolean {
    if (!choices.has(fieldConflict.key)) conflicts.push(fieldConflict);
    return choices.get(fieldConflict.key) !== 'theirs';
  }

  function mergeFields(mine: RecordBody, before: RecordJson, after: RecordJson, list?: string): RecordBody {
    const line = list === undefined ? undefined : { list, record: after };
    const kept = (Object.entries(mine) as [string, FieldValue][]).filter(([field, value]) => {
      const theirs = cellAt(after, field);
      if (!theirs || !cellAt(before, field) || !isChanged(before, after, field)) return true;
      if (sameValue(value, theirs.value)) return false;
      const key = JSON.stringify([after.id, field, theirs.value]);
      return mineWins({
        kind: 'field',
        key,
        line,
        field,
        mine: value,
        theirs,
        before: cellAt(before, field),
      });
    });
    return Object.fromEntries(kept);
  }

  function mergeLines(list: string, mine: RecordBody[]): RecordBody[] {
    const byId = (record: RecordJson): Map<unknown, RecordJson> =>
      new Map(linesOf(record, list)?.map((line) => [line.id, line]));
    const [was, now] = [byId(base), byId(latest)];
    const survives = (record: RecordJson, removedBy: Side): boolean =>
      mineWins({ kind: 'line', key: `${record.id} ${removedBy}`, line: { list, record }, removedBy }) !==
      (removedBy === 'mine');

    const own = mine.flatMap((line, origin): { line: RecordBody; origin?: number }[] => {
      const [before, after] = [was.get(line.id), now.get(line.id)];
      if (!before) return [{ line, origin }];
      if (after) return [{ line: mergeFields(line, before, after, list), origin }];
      const edits = Object.entries(line).filter(([name]) => name !== 'id');
      if (edits.length === 0 || !survives(before, 'theirs')) return [];
      const held = versions.creatable(list).flatMap((name) => {
        const cell = cellAt(before, name);
        return cell ? [[name, cell.value] as const] : [];
      });
      return [{ line: Object.fromEntries([...held, ...edits]), origin }];
    });
    const others = [...now.values()].filter((after) => {
      const before = was.get(after.id);
      if (mine.some(({ id }) => id === after.id)) return false;
      return !before || (isChanged(before, after, 'version') && survives(after, 'mine'));
    });
    origins.set(
      list,
      own.map(({ origin }) => origin),
    );
    return [...own.map(({ line }) => line), ...others.map(({ id }) => ({ id }))];
  }

  const entries = Object.entries(changes);
  const lists = entries.filter(([name]) => named(entity.lists, name));
  const fields = Object.fromEntries(entries.filter((entry) => !lists.includes(entry)));
  return {
    changes: {
      ...mergeFields(fields, base, latest),
      ...Object.fromEntries(lists.map(([list, lines]) => [list, mergeLines(list, lines as RecordBody[])])),
    },
    conflicts,
    origins,
  };
}

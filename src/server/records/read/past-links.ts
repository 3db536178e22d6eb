import type { Entity } from '../../../core/definition/model.ts';
import { isLinkList, sameValueOf } from '../../../core/fields/field-types.ts';
import { idsIn } from '../../../core/fields/ref.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { isOwnId } from '../ids.ts';
import { readableAmong } from './links.ts';
import type { PastEntry } from './past-names.ts';
import type { Reader } from './reader.ts';

/**
 * Takes the links to records that the caller may not read out of the entries' past lists, and drops a change that
 * touched only those. If a list's field has changed its type or its target since, nothing says whose ids it holds, so
 * they stay only as far as they are readable records of the present target.
 */
export async function withoutHiddenPastLinks(
  reader: Reader,
  entity: Entity,
  entries: PastEntry[],
): Promise<PastEntry[]> {
  if (reader.caller.access.isAdmin) return entries;
  const shown = entries.map((entry) => ({ ...entry, changes: { ...entry.changes } }));
  for (const field of entity.fields.values()) {
    const { name, target } = field;
    const changing = shown.filter(
      ({ changes, retyped }) =>
        Object.hasOwn(changes, name) &&
        (reader.caller.access.hidesLinks(field) ||
          (retyped.includes(name) && (isLinkList(field) || changes[name]!.some(Array.isArray)))),
    );
    if (changing.length === 0) continue;
    const ids = changing.flatMap(({ changes }) => changes[name]!.flatMap(idsIn)).filter(isOwnId);
    const readable = target ? await readableAmong(reader, target, ids) : new Set();
    const isShown = (item: unknown): boolean => !isOwnId(item) || readable.has(item);
    const visible = (value: FieldValue): FieldValue =>
      Array.isArray(value) ? value.filter(isShown) : isShown(value) ? value : null;
    for (const { changes } of changing) {
      const [before, after] = [visible(changes[name]![0]), visible(changes[name]![1])];
      if (sameValueOf(field, before, after)) delete changes[name];
      else changes[name] = [before, after];
    }
  }
  return shown;
}

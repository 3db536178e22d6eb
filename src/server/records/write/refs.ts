import { fieldOf, type Entity, type Input } from '../../../core/definition/model.ts';
import { aboutValue, isLinkList } from '../../../core/fields/field-types.ts';
import { idsIn, MOST_LINKS } from '../../../core/fields/ref.ts';
import { recordMessages } from '../../../core/messages/topics.ts';
import type { Reason } from '../access-checks.ts';
import type { UnitOfWork } from '../unit-of-work.ts';

export interface RefUse {
  field: Input;
  id: string;
}

/** One use for each record that the value links to. There are none if the field is no ref. */
export function refUsesIn<F extends Input>(field: F, value: unknown): { field: F; id: string }[] {
  return field.target ? idsIn(value).map((id) => ({ field, id })) : [];
}

export function tooManyLinks(field: Input, value: unknown, language: string): Reason | null {
  if (!isLinkList(field) || idsIn(value).length <= MOST_LINKS) return null;
  const fault = recordMessages(language).value.mostLinks({ most: MOST_LINKS });
  return { code: 'BAD_VALUE', message: aboutValue(field, fault, language) };
}

/** The list that a caller gives, with the stored links that they were not shown put back in their places. */
export function withHiddenLinks(given: string[], stored: string[], shown: string[]): string[] {
  const [whole, known] = [[...given], new Set([...shown, ...given])];
  for (const [place, id] of stored.entries()) if (!known.has(id)) whole.splice(place, 0, id);
  return whole;
}

/** The same words for a record that does not exist and for one that the caller may not read. */
export function noSuchTarget(field: Input, language: string): Reason {
  return {
    code: 'BAD_VALUE',
    message: recordMessages(language).noSuchTarget({ field: field.label, target: field.target!.label }),
  };
}

/**
 * The refs whose target the caller cannot read or, with `unrestricted`, does not exist. It makes one query
 * for each entity.
 */
export async function danglingRefs<T extends RefUse>(
  unitOfWork: UnitOfWork,
  uses: T[],
  scope: 'caller' | 'unrestricted',
): Promise<T[]> {
  const wanted = new Map<Entity, Set<string>>();
  for (const { field, id } of uses)
    wanted.set(field.target!, (wanted.get(field.target!) ?? new Set<string>()).add(id));
  for (const [entity, ids] of wanted) {
    const query = { entity, ids: [...ids], fields: [fieldOf(entity, 'id')] };
    const found = await (scope === 'caller'
      ? unitOfWork.selectVisible(query)
      : unitOfWork.selectUnrestricted(query));
    for (const { id } of found) ids.delete(id as string);
  }
  return uses.filter(({ field, id }) => wanted.get(field.target!)?.has(id));
}

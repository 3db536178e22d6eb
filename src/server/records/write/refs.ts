import { fieldOf, type Entity, type Input } from '../../../core/definition/model.ts';
import { recordMessages } from '../../../core/messages/topics.ts';
import type { Reason } from '../access-checks.ts';
import type { UnitOfWork } from '../unit-of-work.ts';

export interface RefUse {
  field: Input;
  id: string;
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

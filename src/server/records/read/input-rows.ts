import { fieldOf, type Input } from '../../../core/definition/model.ts';
import { evaluate } from '../../../core/expression/evaluate.ts';
import { RecordValue } from '../../../core/expression/values.ts';
import { visibleSource } from '../messages.ts';
import type { UnitOfWork } from '../unit-of-work.ts';

export const MOST_ROWS = 1000;

/**
 * The ids of the records that a table of inputs offers on the record `self`, in order. For a caller they are worked out
 * with that caller's read access, so the table reveals nothing.
 */
export async function offeredRows(
  unitOfWork: UnitOfWork,
  { table, target }: Input,
  self: RecordValue,
  scope: 'caller' | 'unrestricted',
): Promise<string[]> {
  const environment = unitOfWork.environment({ self: new RecordValue(self.entity, self.id) });
  const source = scope === 'caller' ? visibleSource(unitOfWork) : unitOfWork;
  const listed = (await evaluate(table!.rows, { ...environment, source })) as (RecordValue | null)[];
  const ids = [...new Set(listed.flatMap((record) => record?.id ?? []))];
  const query = { entity: target!, ids, fields: [fieldOf(target!, 'id')] };
  const found = await (scope === 'caller'
    ? unitOfWork.selectVisible(query)
    : unitOfWork.selectUnrestricted(query));
  const existing = new Set(found.map(({ id }) => id));
  return ids.filter((id) => existing.has(id));
}

import type { Field } from '../../core/definition/model.ts';
import { integerLiteral, reduce } from '../../core/expression/build.ts';
import { someNode, withOperands, type Expression } from '../../core/expression/expression.ts';
import { INTEGER } from '../../core/expression/types.ts';
import { isInteger } from '../../core/fields/field-types.ts';
import { perObject } from '../../core/per-object.ts';
import { advanceSeries, lastInSeries } from '../db/stores/sequences.ts';
import type { UnitOfWork } from './unit-of-work.ts';

/*
 * A running number is an integer whose `initial` goes on from the field's own highest value, such as
 * `coalesce(db.order.max(r, r.number), 0) + 1`. Expressions do not see the trash, so by itself that would give a
 * deleted record's number again.
 */

/** The series name for running numbers. No sequence can have it, since a sequence's pattern always has a counter. */
const SERIES = '';

function isHighestOf(field: Field, node: Expression): boolean {
  const list = node.kind === 'reduce' && node.operation === 'max' ? node.operands[0] : null;
  if (list?.kind !== 'each' || list.operation !== 'map') return false;
  const [records, value] = list.operands;
  return (
    records.kind === 'table' &&
    value.kind === 'field' &&
    value.field === field &&
    value.operands[0].kind === 'variable'
  );
}

const isRunningNumber = perObject(
  (field: Field) =>
    isInteger(field) &&
    field.initial !== undefined &&
    someNode(field.initial, (node) => isHighestOf(field, node)),
);

/** No index orders the trash, so a transaction searches it once, however many records it adds. */
const searchedTrash = perObject<UnitOfWork, Map<Field, number | null>>(() => new Map());

async function highestInTrash(unitOfWork: UnitOfWork, field: Field): Promise<number | null> {
  const known = searchedTrash(unitOfWork);
  if (!known.has(field)) {
    const [highest] = await unitOfWork.selectUnrestricted({
      entity: field.entity,
      fields: [field],
      trash: 'only',
      sort: [{ path: [field], descending: true }],
      limit: 1,
    });
    known.set(field, (highest?.[field.name] as number | null | undefined) ?? null);
  }
  return known.get(field) ?? null;
}

/** The field's `initial`. For a running number, the highest value includes those in the trash and all that were given. */
export async function initialOf(unitOfWork: UnitOfWork, field: Field): Promise<Expression> {
  const initial = field.initial!;
  if (!isRunningNumber(field)) return initial;
  const given = await lastInSeries(await unitOfWork.connection(), field, SERIES);
  const used = [given, await highestInTrash(unitOfWork, field)].filter((number) => number !== null);
  const widened = (node: Expression): Expression =>
    isHighestOf(field, node)
      ? reduce('max', {
          kind: 'list',
          operands: [node, ...used.map(integerLiteral)],
          type: { kind: 'list', of: INTEGER },
        })
      : withOperands(node, node.operands.map(widened));
  return widened(initial);
}

/** Notes the value that `initial` gave, so that it is not given again after its record is renumbered or a backup is restored. */
export async function noteInitial(unitOfWork: UnitOfWork, field: Field, value: unknown): Promise<void> {
  if (isRunningNumber(field) && typeof value === 'number')
    await advanceSeries(await unitOfWork.connection(), field, SERIES, value);
}

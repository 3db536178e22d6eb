import { each, equal, field, recordType, reduce } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import { perObject } from '../per-object.ts';
import { isRef, type Entity, type Ref } from './model.ts';

/** The ref that arranges an entity's records as a tree. */
export const treeOf = perObject(
  (entity: Entity): Ref | null => [...entity.fields.values()].filter(isRef).find(({ tree }) => tree) ?? null,
);

/** The records above this one, nearest first. */
export const ancestorsOf = (record: Expression, ref: Ref): Expression => ({
  kind: 'tree',
  direction: 'ancestors',
  ref,
  operands: [field(record, ref)],
  type: { kind: 'list', of: recordType(ref.entity) },
});

export const isBelow = (record: Expression, other: Expression, ref: Ref): Expression =>
  reduce(
    'any',
    each('filter', ancestorsOf(record, ref), (above) => equal(above, other)),
  );

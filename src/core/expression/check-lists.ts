import { each, itemType, not } from './build.ts';
import { coerce } from './coerce.ts';
import type { Expression } from './expression.ts';
import { fail, type Located } from './faults.ts';
import { commonType, describeType, type Type } from './types.ts';

/** One list after the other. Null is the empty list. */
export function appended(lists: [Expression, Expression], at: Located): Expression {
  const [a, b] = lists;
  const of = commonType(itemType(a), itemType(b));
  if (!of || lists.some(({ type }) => type.kind !== 'list' && type.kind !== 'null')) {
    const hint = 'To add one item to a list, write list + [item].';
    fail(
      'TYPE_MISMATCH',
      at,
      `These do not go together: ${describeType(a.type)} and ${describeType(b.type)}.`,
      hint,
    );
  }
  const type: Type = { kind: 'list', of };
  const [first, second] = lists.map((list) =>
    list.type.kind === 'null' ? coerce(list, type, at) : each('map', list, (item) => coerce(item, of, at)),
  );
  return { kind: 'append', operands: [first!, second!], type };
}

/** `test ? a : b` for lists. */
export function eitherList(test: Expression, [a, b]: Expression[], at: Located): Expression {
  const where = (list: Expression, condition: Expression): Expression =>
    list.type.kind === 'list' ? each('filter', list, () => condition) : list;
  return appended([where(a!, test), where(b!, not(test))], at);
}

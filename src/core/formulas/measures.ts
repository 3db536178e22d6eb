/** Numbers that we hold in another unit than a spreadsheet does: percentages, and lengths of time. */
import { fill, match, treeOf, type Tree } from './tree.ts';
import { numberValue, type Value } from './values.ts';

export const SECONDS_PER_DAY = 86_400;

/** A field in per cent holds 15 where a spreadsheet holds 0.15, and so does every value that is like it. */
export const isPercent = ({ like }: Pick<Value, 'like'>): boolean => like?.unit === '%';

const digits = (number: number): Tree => treeOf('number', String(number));

/** Multiplies before it divides, since a quotient is rounded: a third times 3 is then 1. */
export function exactProduct(left: Tree, right: Tree): Tree {
  const asQuotient = (tree: Tree): Tree[] | null => {
    const hours = match('hours_between(_1, _2)', tree);
    return hours ? [fill('seconds_between(_1, _2)', ...hours), digits(3600)] : match('_1 / _2', tree);
  };
  const [first, second] = [asQuotient(left), asQuotient(right)];
  if (first) return fill('_1 / _2', exactProduct(first[0]!, right), first[1]!);
  return second ? fill('_1 / _2', exactProduct(left, second[0]!), second[1]!) : fill('_1 * _2', left, right);
}

/** A length of time as a plain number of the units of which a day has so many. */
export function inUnits(value: Value, perDay: number): Value {
  const own = value.perDay ?? 1;
  const plain = { ...value, perDay: undefined, like: undefined, least: undefined, number: undefined };
  if (own === perDay) return { ...value, perDay: undefined };
  if (own < perDay)
    return value.number
      ? numberValue(value.number.times(perDay / own).toFixed(), value.at)
      : { ...plain, tree: exactProduct(value.tree, digits(perDay / own)) };
  const ends = own / perDay === 3600 ? match('seconds_between(_1, _2)', value.tree) : null;
  const tree = ends
    ? fill('hours_between(_1, _2)', ...ends)
    : fill('_1 / _2', value.tree, digits(own / perDay));
  return { ...plain, tree, scale: undefined };
}

/** The number that a spreadsheet holds. */
export function asFraction(value: Value): Value {
  if (value.perDay) return inUnits(value, 1);
  return isPercent(value)
    ? { ...value, tree: fill('_1 / 100', value.tree), like: undefined, scale: undefined, number: undefined }
    : value;
}

export const inPercent = (value: Value): Value =>
  value.number
    ? numberValue(value.number.times(100).toFixed(), value.at)
    : { ...value, tree: fill('_1 * 100', value.tree) };

/** Brings numbers that are added, compared or chosen between to one measure. */
export function inOneMeasure(values: Value[]): Value[] {
  const perDay = Math.max(...values.map((value) => value.perDay ?? 0));
  if (perDay > 0)
    return values.map((value) =>
      value.kind ? { ...inUnits(value.perDay ? value : asFraction(value), perDay), perDay } : value,
    );
  const like = values.find(isPercent)?.like;
  if (!like) return values;
  if (!values.every((value) => isPercent(value) || value.number || !value.kind))
    return values.map(asFraction);
  return values.map((value) => (value.number ? { ...inPercent(value), like } : value));
}

/** A validation's condition as a tree of our language. */
import Big from 'big.js';
import { format } from 'numfmt';
import { isDecimal, valueKindOf } from '../../core/fields/field-types.ts';
import { fill, match, namesOf, treeOf, withArgs, type Tree } from '../../core/formulas/tree.ts';
import { SECONDS_IN } from '../../core/values/duration-text.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { durationUnit } from '../infer/duration-column.ts';
import type { SheetValidation } from '../read/validation.ts';
import { declaredOptions } from './declared-type.ts';

/** The signs by which a value is compared with each bound. */
export const SIGNS: Record<SheetValidation['operator'], string[]> = {
  between: ['>=', '<='],
  notBetween: ['<', '>'],
  equal: ['=='],
  notEqual: ['!='],
  greaterThan: ['>'],
  lessThan: ['<'],
  greaterThanOrEqual: ['>='],
  lessThanOrEqual: ['<='],
};

const DAY_SECONDS = 86_400;
const DAYS_TO_1904 = 1462;
const LAST_DAY = 2_958_465;
const LARGEST = new Big('1e15');

export const [TRUE, FALSE] = [treeOf('id', 'true'), treeOf('id', 'false')];
export const textTree = (text: string): Tree => treeOf('text', text);
export const numberTree = (number: Big): Tree => treeOf('number', number.toFixed());

export function joined(op: '&&' | '||', parts: Tree[]): Tree {
  const [neutral, decisive] = op === '&&' ? ['true', 'false'] : ['false', 'true'];
  const is = (name: string) => (part: Tree) => part.op === 'id' && part.name === name;
  const flat = (part: Tree): Tree[] => (part.op === op ? part.args.flatMap(flat) : [part]);
  const [first = treeOf('id', neutral), ...rest] = parts.flatMap(flat).filter((part) => !is(neutral)(part));
  return parts.find(is(decisive)) ?? rest.reduce((before, part) => treeOf(op, '', before, part), first);
}

/**
 * A number of the sheet as a value of the column. Where it lies beyond all values, as the bounds of "any number" and
 * "any date" do, it is `'below'` or `'above'`.
 */
export function literalFor(column: DraftColumn, text: string, date1904: boolean): Tree | 'below' | 'above' {
  const number = new Big(text);
  const kind = valueKindOf(column);
  if (kind === 'number') {
    if (number.abs().gte(LARGEST)) return number.lt(0) ? 'below' : 'above';
    const unit = durationUnit(column) ?? (column.column.expected?.duration.unit || null);
    if (unit)
      return numberTree(
        number.times(DAY_SECONDS).round(3).div(SECONDS_IN[unit]).round(declaredOptions(column).scale),
      );
    const isPercent = isDecimal(column) && declaredOptions(column).unit === '%';
    return numberTree(
      number
        .prec(15)
        .times(isPercent ? 100 : 1)
        .round(12),
    );
  }
  const serial = number.toNumber() + (date1904 && kind !== 'time' ? DAYS_TO_1904 : 0);
  const clock = textTree(format('hh:mm:ss', Math.abs(serial) % 1).replace(/:00$/, ''));
  if (kind === 'time') return serial < 0 ? 'below' : serial >= 1 ? 'above' : fill('time(_1)', clock);
  if (serial <= 1 || serial >= LAST_DAY) return serial <= 1 ? 'below' : 'above';
  const day = fill('date(_1)', textTree(format('yyyy-mm-dd', Math.floor(serial))));
  return Number.isInteger(serial) ? day : fill('datetime(_1, time(_2))', day, clock);
}

export function compared(value: Tree, sign: string, bound: ReturnType<typeof literalFor>): Tree {
  if (typeof bound !== 'string') return treeOf(sign, '', value, bound);
  return sign === '!=' || sign.startsWith(bound === 'below' ? '>' : '<') ? TRUE : FALSE;
}

/** The stored fields of its own record that a condition reads. */
export function fieldsIn(tree: Tree, fields: ReadonlySet<string>): string[] {
  if (tree.op === 'id') return fields.has(tree.name) ? [tree.name] : [];
  return [...new Set(tree.args.flatMap((arg) => fieldsIn(arg, fields)))];
}

/** An IF that gives TRUE or FALSE has a spelling that the builder can show as sentences. */
const PLAIN_CHOICES = Object.entries({
  '_1 ? true : false': '_1',
  '_1 ? false : true': '!_1',
  '_1 ? true : _2': '_1 || _2',
  '_1 ? _2 : true': '!_1 || _2',
  '_1 ? _2 : false': '_1 && _2',
  '_1 ? false : _2': '!_1 && _2',
});

/** The condition without its provisions for empty cells, where these fields are known to have values. */
export function whereFilled(tree: Tree, filled: string[]): Tree {
  const node = withArgs(
    tree,
    tree.args.map((arg) => whereFilled(arg, filled)),
  );
  const isFilled = (part: Tree | undefined): boolean =>
    filled.includes((part && namesOf(part)?.join('.')) ?? '');
  const [first, second, third] = node.args;
  if (node.op === 'call' && node.name === 'coalesce' && isFilled(first)) return first!;
  if (isFilled(match('_1 == null', node)?.[0])) return FALSE;
  if (isFilled(match('_1 != null', node)?.[0])) return TRUE;
  if (node.op === '&&' || node.op === '||') return joined(node.op, node.args);
  const known = first?.op === 'id' ? { true: true, false: false }[first.name] : undefined;
  if (node.op === '!_' && known !== undefined) return known ? FALSE : TRUE;
  if (node.op === '?:' && known !== undefined) return known ? second! : third!;
  for (const [choice, plain] of PLAIN_CHOICES) {
    const parts = match(choice, node);
    if (parts) return fill(plain, ...parts);
  }
  return node;
}

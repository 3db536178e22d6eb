/** Writes conditions as expressions. It needs no parser, so that every table's filter can use it. */
import type { FieldSpec } from '../fields/field-spec.ts';
import { isEmpty, valueKindOf } from '../fields/field-types.ts';
import { looksLikeId } from '../fields/ref.ts';
import { canonicalDate, canonicalDatetime, canonicalTime } from '../fields/times.ts';
import {
  GAP,
  NO_VALUE,
  QUOTED,
  type Clause,
  type ItemTest,
  type ListTerm,
  type Term,
  type Test,
} from './model.ts';
import { LENGTH_SIGNS, operandField, OPPOSITES, SIGNS, TEXT_METHODS } from './operators.ts';
import { fieldOfTerm, newItemName, plainField, withItem, type Vocabulary } from './vocabulary.ts';

const CANONICAL = { date: canonicalDate, time: canonicalTime, datetime: canonicalDatetime };

export const AMOUNT = plainField('integer', { required: true });

/** The text without what stands in quotes and brackets. */
function outermost(text: string): string {
  const inner = /\([^()[\]]*\)|\[[^()[\]]*\]/g;
  let rest = text.replace(QUOTED, 'x');
  while (rest.search(inner) >= 0) rest = rest.replace(inner, 'x');
  return rest;
}

/** Adds parentheses if the text has an operator that binds more weakly than its surroundings. */
function enclosed(text: string, weaker: RegExp): string {
  // A comment runs to the end of its line.
  if (text.replace(QUOTED, '').includes('//')) return `(${text}\n)`;
  return weaker.test(outermost(text)) ? `(${text})` : text;
}

const negated = (text: string): string => `!${enclosed(text, /[^\w.]/)}`;

export function quoted(text: string): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return text.includes("'") ? `"${escaped}"` : `'${escaped.replaceAll('\\"', '"')}'`;
}

/** A gap stands for a value that is missing, or that the field cannot hold. */
function printValue(value: unknown, field: FieldSpec): string {
  if (isEmpty(value)) return GAP;
  const [text, kind] = [String(value), valueKindOf(field)];
  switch (kind) {
    case 'number':
      return /^-?\d+(\.\d+)?$/.test(text) ? text : GAP;
    case 'boolean':
      return String(text === 'true');
    case 'record':
      return looksLikeId(text) ? quoted(text) : GAP;
    case 'text':
      return field.values?.every((choice) => choice.value !== text) ? GAP : quoted(text);
    case 'date':
    case 'time':
    case 'datetime':
      return CANONICAL[kind](text) ? `${kind}(${quoted(text)})` : GAP;
  }
}

const printValues = (value: unknown, field: FieldSpec): string[] =>
  (isEmpty(value) ? [null] : [value].flat()).map((item) => printValue(item, field));

function printItemTest(vocabulary: Vocabulary, list: string, { item, where }: ItemTest): string {
  return `(${item}, ${printClause(withItem(vocabulary, list, item), where) || GAP})`;
}

function printList(vocabulary: Vocabulary, { operation, path, of, only }: ListTerm): string {
  const list = only ? `${path}.filter${printItemTest(vocabulary, path, only)}` : path;
  if (operation === 'filter') return list;
  const item = only?.item ?? newItemName(vocabulary, path);
  return operation === 'size' ? `${list}.size()` : `${list}.${operation}(${item}, ${item}.${of})`;
}

/** `field` says how a typed value is spelled. */
export function printTerm(vocabulary: Vocabulary, term: Term, field: FieldSpec): string {
  switch (term.kind) {
    case 'value':
      return field.multiple
        ? `[${printValues(term.value, field).join(', ')}]`
        : printValue(term.value, field);
    case 'formula':
      return term.text.trim() || GAP;
    case 'list':
      return printList(vocabulary, term);
    case 'path': {
      const { path, shift } = term;
      return shift
        ? `${path} ${shift.sign} ${shift.unit}(${printTerm(vocabulary, shift.amount, AMOUNT)})`
        : path;
    }
  }
}

/**
 * "Start is today" is about the day of Start. The language takes a date for its first instant, which gives the same
 * answer only for "before" and "on or after".
 */
export function comparesDays(vocabulary: Vocabulary, { subject, operator, operand }: Test): boolean {
  if (vocabulary.isFilter || !subject || !(operand?.kind === 'path' || operand?.kind === 'list'))
    return false;
  const [left, right] = [subject, operand].map((term) => fieldOfTerm(vocabulary, term));
  return (
    ['is', 'not', 'after', 'until'].includes(operator) &&
    Boolean(left && right && valueKindOf(left) === 'datetime' && valueKindOf(right) === 'date')
  );
}

function printTest(vocabulary: Vocabulary, test: Test): string {
  const { subject, operator, operand = NO_VALUE } = test;
  const field = subject && fieldOfTerm(vocabulary, subject);
  if (!field) return GAP;
  const left = printTerm(vocabulary, subject, field);
  const expected = operandField(vocabulary, field, operator) ?? field;
  const right = enclosed(printTerm(vocabulary, operand, expected), /[|&?=<>]|\bin\b/);
  const items = operand.kind === 'value' ? printValues(operand.value, expected) : [right];
  const isSingle =
    operand.kind === 'value' ? items.length === 1 : fieldOfTerm(vocabulary, operand)?.multiple !== true;
  if (isIn(SIGNS, operator))
    return `${comparesDays(vocabulary, test) ? `date(${left})` : left} ${SIGNS[operator]} ${right}`;
  if (isIn(LENGTH_SIGNS, operator)) return `${left}.size() ${LENGTH_SIGNS[operator]} ${right}`;
  if (isIn(TEXT_METHODS, operator)) return `${left}.${TEXT_METHODS[operator]}(${right})`;
  switch (operator) {
    case 'yes':
      return left;
    case 'empty':
      return field.multiple ? `${left}.size() == 0` : `${left} == null`;
    case 'filled':
      return field.multiple ? `${left}.size() > 0` : `${left} != null`;
    case 'changed':
    case 'unchanged':
      return `${left} ${operator === 'changed' ? '!=' : '=='} old.${left}`;
    case 'new':
    case 'existing':
      return `old ${operator === 'new' ? '==' : '!='} null`;
    case 'any':
      return isSingle ? `${left} == ${items[0]}` : `${left} in ${right}`;
    case 'none':
      return isSingle ? `${left} != ${items[0]}` : `!(${left} in ${right})`;
    case 'has_any':
    case 'has_all':
      return items.map((item) => `${item} in ${left}`).join(operator === 'has_any' ? ' || ' : ' && ');
    case 'has_role':
      return items.map((role) => `has_role(${role})`).join(' || ');
    case 'some_item':
    case 'every_item':
      if (!test.each) return GAP;
      return `${left}.${operator === 'some_item' ? 'exists' : 'all'}${printItemTest(vocabulary, left, test.each)}`;
    case 'lacks':
    case 'unlike':
    case 'has_none':
    case 'no':
    case 'no_item':
    case 'lacks_role':
      return negated(printTest(vocabulary, { ...test, operator: OPPOSITES[operator] }));
  }
}

const isIn = <Table extends object>(table: Table, key: PropertyKey): key is keyof Table => key in table;

/** Empty for a group with nothing in it. What has not been changed since it was read keeps its spelling. */
export function printClause(vocabulary: Vocabulary, clause: Clause): string {
  if (clause.kind === 'text') return clause.text.trim() || GAP;
  if (clause.source !== undefined) return clause.source;
  if (clause.kind === 'test') return printTest(vocabulary, clause);
  const parts = clause.clauses.map((part) => printClause(vocabulary, part)).filter(Boolean);
  // `&&` binds first, but people read it more easily in parentheses.
  const weaker = clause.any ? /&&|\?/ : /\|\||\?/;
  const text =
    parts.length === 1
      ? parts[0]!
      : parts.map((part) => enclosed(part, weaker)).join(clause.any ? ' || ' : ' && ');
  return clause.denied && text ? negated(text) : text;
}

/** A value for a field, as in a step. There a record's id does not stand for the record, and so is looked up. */
export function printValueTerm(vocabulary: Vocabulary, term: Term, field: FieldSpec): string {
  if (term.kind !== 'value' || !field.to) return printTerm(vocabulary, term, field);
  const item = newItemName(vocabulary, field.to);
  return `db.${field.to}.filter(${item}, ${item}.id == ${printValue(term.value, field)}).first()`;
}

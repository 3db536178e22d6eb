import Big from 'big.js';
import type { Entity, Field } from '../definition/model.ts';
import type { Expression, Reduction } from './expression.ts';
import { FUNCTIONS, type FunctionName } from './functions.ts';
import { BOOLEAN, INTEGER, NULL, scaleOf, TEXT, typeOfField, type Type } from './types.ts';
import type { Value } from './values.ts';

export function literal(value: Value, type: Type): Expression {
  return { kind: 'literal', operands: [], value, type };
}

export const NULL_LITERAL = literal(null, NULL);
export const TRUE = literal(true, BOOLEAN);
export const FALSE = literal(false, BOOLEAN);

export function integerLiteral(value: number): Expression {
  return literal(new Big(value), INTEGER);
}

export function textLiteral(value: string): Expression {
  return literal(value === '' ? null : value, TEXT);
}

export function isNullLiteral(expression: Expression): boolean {
  return expression.kind === 'literal' && expression.value === null;
}

export function variable(name: string, type: Type): Expression {
  return { kind: 'variable', operands: [], name, type };
}

export function recordType(entity: Entity): Type {
  return { kind: 'record', entity };
}

export function self(entity: Entity): Expression {
  return variable('self', recordType(entity));
}

export function field(record: Expression, of: Field): Expression {
  return { kind: 'field', operands: [record], field: of, type: typeOfField(of) };
}

/** `self.a.b` for the path `[a, b]`. */
export function path(entity: Entity, fields: Field[]): Expression {
  return fields.reduce(field, self(entity));
}

export function table(entity: Entity): Expression {
  return { kind: 'table', operands: [], entity, type: { kind: 'list', of: recordType(entity) } };
}

export function not(operand: Expression): Expression {
  return { kind: 'not', operands: [operand], type: BOOLEAN };
}

function connect(kind: 'and' | 'or', operands: Expression[], none: Expression): Expression {
  if (operands.length <= 1) return operands[0] ?? none;
  // Halving keeps the tree shallow however many operands there are.
  const half = operands.length >> 1;
  const sides: [Expression, Expression] = [
    connect(kind, operands.slice(0, half), none),
    connect(kind, operands.slice(half), none),
  ];
  return { kind, operands: sides, type: BOOLEAN };
}

export const and = (operands: Expression[]): Expression => connect('and', operands, TRUE);
export const or = (operands: Expression[]): Expression => connect('or', operands, FALSE);

export function equal(left: Expression, right: Expression, nullsEqual = false): Expression {
  return { kind: 'equal', operands: [left, right], nullsEqual, type: BOOLEAN };
}

export function oneOf(item: Expression, options: Expression[]): Expression {
  return options.length === 0 ? FALSE : { kind: 'one_of', operands: [item, ...options], type: BOOLEAN };
}

export function call(name: FunctionName, operands: Expression[], type?: Type): Expression {
  const { result } = FUNCTIONS[name];
  return { kind: 'call', name, operands, type: type ?? (result === 'number' ? INTEGER : { kind: result }) };
}

export function itemType(list: Expression): Type {
  return list.type.kind === 'list' ? list.type.of : NULL;
}

let itemsNamed = 0;

/** Each item variable has a name of its own, so moving an expression into another cannot capture one. */
export function itemVariable(list: Expression): Expression & { kind: 'variable' } {
  return { kind: 'variable', operands: [], name: `#${++itemsNamed}`, type: itemType(list) };
}

export function each(
  operation: 'filter' | 'map' | 'sort_by',
  list: Expression,
  body: (item: Expression) => Expression,
): Expression {
  const item = itemVariable(list);
  const result = body(item);
  const type: Type = operation === 'map' ? { kind: 'list', of: result.type } : list.type;
  return { kind: 'each', operation, operands: [list, result], variable: item.name, type };
}

export function reduce(operation: Reduction, list: Expression): Expression {
  const type = operation === 'size' ? INTEGER : operation === 'any' ? BOOLEAN : itemType(list);
  return { kind: 'reduce', operation, operands: [list], type };
}

/** The path from a record to the plain value that names it. The loader refuses titles that go round in a circle. */
export function titlePath(entity: Entity): Field[] {
  const title = entity.title;
  if (!title) return [];
  if (!title.target) return [title];
  const rest = titlePath(title.target);
  return rest.length > 0 ? [title, ...rest] : [];
}

/** A value as text; a record as its title. */
export function asText(value: Expression): Expression {
  const { type } = value;
  switch (type.kind) {
    case 'text':
      return { ...value, type: TEXT };
    case 'record': {
      const toTitle = titlePath(type.entity);
      return toTitle.length > 0 ? asText(toTitle.reduce(field, value)) : literal(null, TEXT);
    }
    case 'number':
      return call('number_text', [value, integerLiteral(scaleOf(type) ?? -1)]);
    case 'list':
      return { kind: 'join', operands: [each('map', value, asText), textLiteral(', ')], type: TEXT };
    case 'null':
      return literal(null, TEXT);
    default:
      return call(`${type.kind}_text`, [value]);
  }
}

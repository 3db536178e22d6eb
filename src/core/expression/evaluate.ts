import Big from 'big.js';
import type { Field, Row } from '../definition/model.ts';
import { emailKey } from '../text/email.ts';
import { CALENDARS } from './calendars.ts';
import { closeOver, needsEvaluatorPerRow, sqlFirst } from './close.ts';
import { contextValue, type Environment } from './environment.ts';
import {
  comparesEmails,
  isQuery,
  type Comparison,
  type Expression,
  type ExpressionOf,
  type Reduction,
} from './expression.ts';
import type { PlainValue } from './function-type.ts';
import { FUNCTIONS } from './functions.ts';
import { inRange } from './number-functions.ts';
import { walkTree } from './trees.ts';
import { typeOfField } from './types.ts';
import { compareValues, fromJson, RecordValue, type Value } from './values.ts';

const COMPARISONS: Record<Comparison, (order: number) => boolean> = {
  '<': (order) => order < 0,
  '<=': (order) => order <= 0,
  '>': (order) => order > 0,
  '>=': (order) => order >= 0,
};

const present = (items: Value[]): Value[] => items.filter((item) => item !== null);

const REDUCTIONS: Record<Reduction, (items: Value[]) => Value> = {
  size: (items) => new Big(items.length),
  any: (items) => items.length > 0,
  sum: (items) => inRange((present(items) as Big[]).reduce((sum, item) => sum.plus(item), new Big(0))),
  min: (items) => present(items).sort(compareValues).at(0) ?? null,
  max: (items) => present(items).sort(compareValues).at(-1) ?? null,
  first: (items) => items.at(0) ?? null,
  last: (items) => items.at(-1) ?? null,
};

function nullsLast(a: Value, b: Value): number {
  return a === null || b === null ? Number(a === null) - Number(b === null) : compareValues(a, b);
}

async function evaluateAll(expressions: Expression[], environment: Environment): Promise<Value[]> {
  const values: Value[] = [];
  for (const expression of expressions) values.push(await evaluate(expression, environment));
  return values;
}

async function comparedValues(test: Expression, environment: Environment): Promise<Value[]> {
  const values = await evaluateAll(test.operands, environment);
  return comparesEmails(test)
    ? values.map((value) => (typeof value === 'string' ? emailKey(value) : value))
    : values;
}

async function evaluateEach(expression: ExpressionOf<'each'>, environment: Environment): Promise<Value[]> {
  const [list, body] = expression.operands;
  const pairs: { item: Value; result: Value }[] = [];
  for (const item of (await evaluate(list, environment)) as Value[]) {
    environment.source.checkTime?.();
    const variables = { ...environment.variables, [expression.variable]: item };
    pairs.push({ item, result: await evaluate(body, { ...environment, variables }) });
  }
  if (expression.operation === 'map') return pairs.map(({ result }) => result);
  if (expression.operation === 'filter')
    return pairs.filter(({ result }) => result === true).map(({ item }) => item);
  return pairs.sort((a, b) => nullsLast(a.result, b.result)).map(({ item }) => item);
}

/** Whether SQL can answer for the whole of it, so that no table is loaded. */
function belongsInSql(expression: Expression): boolean {
  const list =
    expression.kind === 'reduce' || expression.kind === 'join' ? expression.operands[0] : expression;
  return isQuery(list) && !needsEvaluatorPerRow(expression);
}

/** Reads a field of a loaded row. A formula that the row lacks is computed. */
export async function fieldOfRow(row: Row, field: Field, environment: Environment): Promise<Value> {
  if (Object.hasOwn(row, field.name)) return fromJson(row[field.name] ?? null, typeOfField(field));
  if (!field.formula) return field.multiple ? [] : null;
  return evaluate(field.formula, { ...environment, variables: { self: RecordValue.of(field.entity, row) } });
}

export async function holds(condition: Expression, environment: Environment): Promise<boolean> {
  return (await evaluate(condition, environment)) === true;
}

export async function evaluate(expression: Expression, environment: Environment): Promise<Value> {
  const { source, evalContext } = environment;
  const none = expression.type.kind === 'list' ? [] : null;
  if (source.query && belongsInSql(expression)) {
    return source.query(await closeOver(expression, [], (part) => evaluate(part, environment)));
  }
  switch (expression.kind) {
    case 'literal':
      return expression.value;
    case 'variable':
      return (
        (Object.hasOwn(environment.variables, expression.name)
          ? environment.variables[expression.name]
          : contextValue(expression.name, evalContext)) ?? none
      );
    case 'has_role':
      return evalContext.roles.has(expression.role);
    case 'field': {
      const record = (await evaluate(expression.operands[0], environment)) as RecordValue | null;
      if (record === null) return none;
      return record.row
        ? fieldOfRow(record.row, expression.field, environment)
        : source.field(record, expression.field);
    }
    case 'related': {
      const record = (await evaluate(expression.operands[0], environment)) as RecordValue | null;
      const { via } = expression.list;
      return record === null ? [] : source.list(via.entity, { ref: via, id: record.id });
    }
    case 'table':
      return source.list(expression.entity);
    case 'list':
      return evaluateAll(expression.operands, environment);
    case 'not':
      return !(await holds(expression.operands[0], environment));
    case 'and':
      return (await holds(expression.operands[0], environment)) && holds(expression.operands[1], environment);
    case 'or':
      return (await holds(expression.operands[0], environment)) || holds(expression.operands[1], environment);
    case 'conditional': {
      const [test, whenTrue, whenFalse] = expression.operands;
      return evaluate((await holds(test, environment)) ? whenTrue : whenFalse, environment);
    }
    case 'coalesce':
      for (const operand of expression.operands) {
        const value = await evaluate(operand, environment);
        if (value !== null) return value;
      }
      return null;
    case 'equal':
    case 'compare': {
      const [a = null, b = null] = await comparedValues(expression, environment);
      if (a === null || b === null) return expression.kind === 'equal' && expression.nullsEqual && a === b;
      const order = compareValues(a, b);
      return expression.kind === 'equal' ? order === 0 : COMPARISONS[expression.operator](order);
    }
    case 'one_of': {
      const [item = null, ...options] = await comparedValues(expression, environment);
      return item !== null && options.some((option) => compareValues(item, option) === 0);
    }
    case 'call': {
      const values = (await evaluateAll(expression.operands, environment)) as (PlainValue | null)[];
      return FUNCTIONS[expression.name].apply(values, evalContext.timezone);
    }
    case 'each':
      return evaluateEach(sqlFirst(expression), environment);
    case 'append':
      return (await evaluateAll(expression.operands, environment)).flat();
    case 'tree':
      return walkTree(
        expression,
        (await evaluate(expression.operands[0], environment)) as RecordValue | null,
        source,
      );
    case 'calendar':
      return CALENDARS[expression.name](
        await evaluateAll(expression.operands, environment),
        evalContext.timezone,
      );
    case 'cell': {
      const [record, rows, values] = (await evaluateAll(expression.operands, environment)) as [
        RecordValue | null,
        RecordValue[],
        Value[],
      ];
      return values[rows.findIndex(({ id }) => id === record?.id)] ?? none;
    }
    case 'take': {
      const [items, count] = (await evaluateAll(expression.operands, environment)) as [Value[], Big | null];
      return items.slice(0, Math.max(0, count?.toNumber() ?? 0));
    }
    case 'join': {
      const [items, separator] = (await evaluateAll(expression.operands, environment)) as [
        Value[],
        string | null,
      ];
      return (present(items) as string[]).join(separator ?? '') || null;
    }
    case 'reduce':
      return REDUCTIONS[expression.operation](
        (await evaluate(expression.operands[0], environment)) as Value[],
      );
  }
}

/** Reads expressions into sentences. Whatever has no sentence of exactly its meaning stays as the text that it is. */
import { ExpressionError } from '../expression/faults.ts';
import { parseExpression, type Syntax, type SyntaxOf } from '../expression/parse.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import { isEmpty, isOnAScale, valueKindOf } from '../fields/field-types.ts';
import type { Limits } from '../limits.ts';
import {
  allOf,
  BLANK_TEST,
  GAP,
  isUnfinished,
  NO_VALUE,
  pathTerm,
  QUOTED,
  UNITS,
  type Clause,
  type Group,
  type ItemTest,
  type ListTerm,
  type PathTerm,
  type Term,
  type Test,
} from './model.ts';
import {
  LENGTH_SIGNS,
  operandField,
  operatorsOf,
  OPPOSITES,
  SIGNS,
  TEXT_METHODS,
  type OperatorName,
} from './operators.ts';
import { AMOUNT, comparesDays, printTerm } from './print.ts';
import { fieldOfTerm, isRecordList, memberAt, withItem, type Vocabulary } from './vocabulary.ts';

type Subject = PathTerm | ListTerm;

const MIRRORED = { '==': '==', '!=': '!=', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

const keyOf = (table: Partial<Record<OperatorName, string>>, value: string): OperatorName[] =>
  (Object.keys(table) as OperatorName[]).filter((key) => table[key] === value);

/** A node's range leaves out the parentheses of its first and last parts, so those are put back. */
function sourceOf({ input, start, end }: Syntax): string {
  const text = input.slice(start, end);
  let [depth, lowest] = [0, 0];
  for (const [bracket] of text.replace(QUOTED, '').matchAll(/[()]/g))
    lowest = Math.min(lowest, (depth += bracket === '(' ? 1 : -1));
  return '('.repeat(-lowest) + text + ')'.repeat(depth - lowest);
}

function pathOf(node: Syntax): string | null {
  if (node.op === 'id') return node.args;
  const owner = node.op === '.' && pathOf(node.args[0]);
  return node.op === '.' && owner ? `${owner}.${node.args[1]}` : null;
}

const isNull = (node: Syntax): boolean => node.op === 'value' && node.args === null;

const isMethod = (node: Syntax, ...names: string[]): node is SyntaxOf<'rcall'> =>
  node.op === 'rcall' && names.includes(node.args[0]);

function listPath(vocabulary: Vocabulary, node: Syntax): string | null {
  const path = pathOf(node);
  const field = path && memberAt(vocabulary, path)?.field;
  return field && isRecordList(field) ? path : null;
}

function readItemTest(vocabulary: Vocabulary, method: SyntaxOf<'rcall'>): [string, ItemTest] | null {
  const [, list, [item, body, extra]] = method.args;
  const path = listPath(vocabulary, list);
  if (!path || item?.op !== 'id' || !body || extra) return null;
  return [path, { item: item.args, where: readGroup(withItem(vocabulary, path, item.args), body) }];
}

function readRecords(vocabulary: Vocabulary, node: Syntax): Pick<ListTerm, 'path' | 'only'> | null {
  const [path, only] = isMethod(node, 'filter')
    ? (readItemTest(vocabulary, node) ?? [])
    : [listPath(vocabulary, node)];
  return path ? { path, ...(only && { only }) } : null;
}

function readList(vocabulary: Vocabulary, node: Syntax): ListTerm | null {
  if (!isMethod(node, 'size', 'sum', 'min', 'max')) return null;
  const [name, list, [item, body, extra]] = node.args;
  const records = readRecords(vocabulary, list);
  if (!records || extra) return null;
  const term: ListTerm = { kind: 'list', operation: name as ListTerm['operation'], ...records };
  if (name === 'size') return item ? null : term;
  const [root, ...rest] = (body && pathOf(body))?.split('.') ?? [];
  const total = { ...term, of: rest.join('.') };
  return item?.op === 'id' && root === item.args && fieldOfTerm(vocabulary, total) ? total : null;
}

function readSubject(vocabulary: Vocabulary, node: Syntax): Subject | null {
  const path = pathOf(node);
  if (path) return memberAt(vocabulary, path) ? pathTerm(path) : null;
  if (node.op !== '+' && node.op !== '-') return readList(vocabulary, node);
  const [base, duration] = [pathOf(node.args[0]), node.args[1]];
  if (!base || !memberAt(vocabulary, base) || duration.op !== 'call') return null;
  const [unit, [amount, extra]] = [UNITS.find((one) => one === duration.args[0]), duration.args[1]];
  if (!unit || !amount || extra) return null;
  return { ...pathTerm(base), shift: { sign: node.op, unit, amount: readTerm(vocabulary, amount, AMOUNT) } };
}

function readLiteral(node: Syntax, field: FieldSpec): string | boolean | null {
  const kind = valueKindOf(field);
  if (kind === 'number') return /^-?\d+(\.\d+)?$/.exec(sourceOf(node))?.[0] ?? null;
  const isMaker = node.op === 'call' && node.args[0] === kind && node.args[1].length === 1;
  const inner = isMaker && isOnAScale(field) ? node.args[1][0]! : node;
  const isFitting = inner.op === 'value' && typeof inner.args === (kind === 'boolean' ? kind : 'string');
  return isFitting ? (inner.args as string | boolean) : null;
}

/** A value that the field's control can hold. */
function readValue(vocabulary: Vocabulary, node: Syntax, field: FieldSpec): Term | null {
  const nodes = field.multiple && node.op === 'list' ? node.args : [node];
  if (nodes.length === 1 && pathOf(nodes[0]!) === GAP) return NO_VALUE;
  const items = nodes.map((item) => readLiteral(item, field));
  if (items.length === 0 || items.some(isEmpty)) return null;
  const term: Term = { kind: 'value', value: field.multiple ? (items as string[]) : items[0]! };
  return isUnfinished(printTerm(vocabulary, term, field)) ? null : term;
}

const readTerm = (vocabulary: Vocabulary, node: Syntax, field: FieldSpec): Term =>
  readValue(vocabulary, node, field) ??
  readSubject(vocabulary, node) ?? { kind: 'formula', text: sourceOf(node) };

function testOf(vocabulary: Vocabulary, subject: Subject, operator: OperatorName, right?: Syntax): Test {
  const field = operandField(vocabulary, fieldOfTerm(vocabulary, subject)!, operator);
  const operand = field && right && readTerm(vocabulary, right, field);
  return { kind: 'test', subject, operator, ...(operand && { operand }) };
}

function readComparison(
  vocabulary: Vocabulary,
  sign: keyof typeof MIRRORED,
  left: Syntax,
  right: Syntax,
): Test | null {
  const isEquality = sign === '==' || sign === '!=';
  const either = (equal: OperatorName, unequal: OperatorName): OperatorName =>
    sign === '==' ? equal : unequal;

  const counted = isMethod(left, 'size') && left.args[2].length === 0 && pathOf(left.args[1]);
  if (
    counted &&
    memberAt(vocabulary, counted)?.field.multiple &&
    sourceOf(right) === '0' &&
    /^(==|>)$/.test(sign)
  )
    return testOf(vocabulary, pathTerm(counted), either('empty', 'filled'));
  const [ofLength] = keyOf(LENGTH_SIGNS, sign);
  const isText =
    counted && memberAt(vocabulary, counted) && operatorsOf(vocabulary, pathTerm(counted)).includes('length');
  if (isText && ofLength) return testOf(vocabulary, pathTerm(counted), ofLength, right);

  const subject = readSubject(vocabulary, left);
  if (!subject) return null;
  const [field, offered] = [fieldOfTerm(vocabulary, subject)!, operatorsOf(vocabulary, subject)];
  if (isEquality && offered.includes('changed') && pathOf(right) === `old.${subject.path}`)
    return testOf(vocabulary, subject, either('unchanged', 'changed'));
  if (field.multiple) return null;
  if (isEquality && isNull(right))
    return pathOf(left) === 'old'
      ? testOf(vocabulary, pathTerm('self'), either('new', 'existing'))
      : testOf(vocabulary, subject, either('empty', 'filled'));
  const isList = right.op === 'list' || memberAt(vocabulary, pathOf(right) ?? '')?.field.multiple;
  if (isList) return null;
  if (isEquality && offered[0] === 'any') return testOf(vocabulary, subject, either('any', 'none'), right);
  const names = keyOf(SIGNS, sign);
  return testOf(vocabulary, subject, names.find((name) => offered.includes(name)) ?? names[0]!, right);
}

function readMembership(vocabulary: Vocabulary, item: Syntax, list: Syntax): Test | null {
  const subject = readSubject(vocabulary, item);
  const among = subject && testOf(vocabulary, subject, 'any', list);
  const operand = among?.operand;
  const isDrawn =
    operand && (operand.kind === 'value' ? list.op === 'list' : fieldOfTerm(vocabulary, operand)?.multiple);
  if (isDrawn) return among;
  const path = pathOf(list);
  return path && memberAt(vocabulary, path)?.field.multiple && item.op !== 'list'
    ? testOf(vocabulary, pathTerm(path), 'has_any', item)
    : null;
}

function readMethod(vocabulary: Vocabulary, node: SyntaxOf<'rcall'>): Test | null {
  const [name, receiver, [argument, extra]] = node.args;
  if (name === 'exists' || name === 'all') {
    const [path, each] = readItemTest(vocabulary, node) ?? [];
    return path
      ? { ...testOf(vocabulary, pathTerm(path), name === 'all' ? 'every_item' : 'some_item'), each }
      : null;
  }
  const [operator] = keyOf(TEXT_METHODS, name);
  const subject = pathOf(receiver) && readSubject(vocabulary, receiver);
  return operator && subject && argument && !extra ? testOf(vocabulary, subject, operator, argument) : null;
}

const isComparison = (node: Syntax): node is SyntaxOf<keyof typeof MIRRORED> => node.op in MIRRORED;

function readTest(vocabulary: Vocabulary, node: Syntax): Test | null {
  if (isComparison(node)) {
    const [left, right] = node.args;
    const isDay = left.op === 'call' && left.args[0] === 'date' && left.args[1].length === 1;
    const asWritten = readComparison(vocabulary, node.op, isDay ? left.args[1][0]! : left, right);
    if (asWritten && comparesDays(vocabulary, asWritten) !== isDay) return null;
    const isLiteral = left.op === 'value' || left.op === '-_';
    return asWritten ?? (isLiteral ? readComparison(vocabulary, MIRRORED[node.op], right, left) : null);
  }
  if (node.op === 'in') return readMembership(vocabulary, ...node.args);
  if (node.op === 'rcall') return readMethod(vocabulary, node);
  if (node.op === 'call') {
    const [name, [role, extra]] = node.args;
    const isRole = name === 'has_role' && role && !extra && vocabulary.roles && memberAt(vocabulary, 'me');
    return isRole ? testOf(vocabulary, pathTerm('me'), 'has_role', role) : null;
  }
  if (pathOf(node) === GAP) return BLANK_TEST;
  const subject = readSubject(vocabulary, node);
  return subject && operatorsOf(vocabulary, subject)[0] === 'yes' ? testOf(vocabulary, subject, 'yes') : null;
}

function readDenial(vocabulary: Vocabulary, node: Syntax): Test | Group | null {
  const inner = readClause(vocabulary, node);
  if (inner.kind === 'text') return null;
  if (inner.kind === 'group') return { ...inner, denied: !inner.denied };
  const [opposite] = keyOf(OPPOSITES, inner.operator);
  return opposite ? { ...inner, operator: opposite } : { ...allOf(inner), denied: true };
}

function readClause(vocabulary: Vocabulary, node: Syntax): Clause {
  const source = sourceOf(node);
  if (node.op === '&&' || node.op === '||') {
    const sides = (side: Syntax): Syntax[] => (side.op === node.op ? side.args.flatMap(sides) : [side]);
    const clauses = sides(node).map((side) => readClause(vocabulary, side));
    return { ...allOf(...clauses), any: node.op === '||', source };
  }
  const clause = node.op === '!_' ? readDenial(vocabulary, node.args) : readTest(vocabulary, node);
  return clause ? { ...clause, source } : { kind: 'text', text: source };
}

function readGroup(vocabulary: Vocabulary, node: Syntax): Group {
  const clause = readClause(vocabulary, node);
  return clause.kind === 'group' ? clause : allOf(clause);
}

/** Null for a text with faults, and for one that cannot be cut into parts: with comments, or raw or triple quotes. */
function parsed(text: string, limits: Limits): Syntax | null {
  if (/\/\/|\b[rb]+''|''''/i.test(text.replace(QUOTED, "''"))) return null;
  try {
    return parseExpression(text, limits);
  } catch (error) {
    if (error instanceof ExpressionError) return null;
    throw error;
  }
}

export function readCondition(vocabulary: Vocabulary, text: string, limits: Limits): Group {
  if (text.trim() === '') return allOf();
  const node = parsed(text, limits);
  return { ...(node ? readGroup(vocabulary, node) : allOf({ kind: 'text', text })), source: text };
}

/** Reads what `printValueTerm` writes. */
export function readValueTerm(vocabulary: Vocabulary, text: string, field: FieldSpec, limits: Limits): Term {
  const [, entity, id] =
    /^db\.(\w+)\.filter\((?:\w+), \w+\.id == (?:'(\w+)'|___)\)\.first\(\)$/.exec(text) ?? [];
  if (entity && entity === field.to) return { kind: 'value', value: id ?? null };
  const node = parsed(text, limits);
  if (!node) return { kind: 'formula', text };
  const records = isMethod(node, 'filter') && readRecords(vocabulary, node);
  return records ? { kind: 'list', operation: 'filter', ...records } : readTerm(vocabulary, node, field);
}

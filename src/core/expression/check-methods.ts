import { isReservedFieldName } from '../definition/names.ts';
import { compilePattern } from '../fields/patterns.ts';
import { suggest } from '../suggest.ts';
import { asText, call, each, integerLiteral, literal, not, reduce, textLiteral } from './build.ts';
import { requireEvaluator } from './check-calendars.ts';
import { asNumber, asWholeNumber, requireOrdered } from './check-operators.ts';
import { coerce, textOfLiteral } from './coerce.ts';
import type { Expression } from './expression.ts';
import { fail } from './faults.ts';
import { FUNCTIONS, type FunctionName } from './functions.ts';
import type { SyntaxOf } from './parse.ts';
import type { Check, Operand, Scope } from './scope.ts';
import { matchesLoosely, type MatchMode } from './text-matching.ts';
import { BOOLEAN, describeType, isEmail, TEXT } from './types.ts';

interface TextMethod {
  takes: ('text' | 'whole')[];
  /** Whether the last argument may be left out. */
  isLastOptional?: true;
  /** A function, or how to make the call from the text and the arguments. */
  as: FunctionName | ((operands: Expression[]) => Expression);
}

const TEXT_METHODS = new Map(
  Object.entries<TextMethod>({
    size: { takes: [], as: 'length' },
    lower: { takes: [], as: 'lower' },
    upper: { takes: [], as: 'upper' },
    proper: { takes: [], as: 'proper' },
    trim: { takes: [], as: 'trim' },
    contains: { takes: ['text'], as: 'contains' },
    startsWith: { takes: ['text'], as: 'starts_with' },
    endsWith: { takes: ['text'], as: 'ends_with' },
    fits: { takes: ['text'], as: 'fits' },
    left: { takes: ['whole'], as: 'left' },
    right: { takes: ['whole'], as: 'right' },
    repeat: { takes: ['whole'], as: 'repeat' },
    mid: {
      takes: ['whole', 'whole'],
      isLastOptional: true,
      as: ([text, start, count]) => {
        const rest = call('from', [text!, start!]);
        return count ? call('left', [rest, count]) : rest;
      },
    },
    find: {
      takes: ['text', 'whole'],
      isLastOptional: true,
      as: ([text, part, start = integerLiteral(1)]) => call('find', [text!, part!, start]),
    },
    replace: {
      takes: ['text', 'text', 'whole'],
      isLastOptional: true,
      as: (operands) => call(operands.length === 4 ? 'replace_nth' : 'replace', operands),
    },
  }),
);

const LOOSE_METHODS = new Map<string, MatchMode>([
  ['mentions', 'part'],
  ['startsLike', 'start'],
  ['isLike', 'whole'],
]);

const LIST_METHODS = 'size filter map exists all sum min max sort_by first last take join'.split(' ');

type MethodCheck = SyntaxOf<'rcall'>;

function argumentsOf(syntax: MethodCheck, count: number, scope: Scope, check: Check): Operand[] {
  const [name, , given] = syntax.args;
  if (given.length !== count) {
    fail(
      'TYPE_MISMATCH',
      syntax,
      `${name}() takes ${['no arguments', 'one argument'][count] ?? `${count} arguments`}.`,
    );
  }
  return given.map((argument) => check(argument, scope));
}

/** For `lines.sum(l, l.amount)`: a function that checks `l.amount` for a given `l`. */
function bodyOf(syntax: MethodCheck, scope: Scope, check: Check): (item: Expression) => Operand {
  const [name, , [item, body, extra]] = syntax.args;
  if (!item && ['sum', 'min', 'max'].includes(name)) return (value) => ({ ...value, start: syntax.start });
  if (item?.op !== 'id' || !body || extra) {
    const hint = `For example: lines.${name}(l, l.amount${['filter', 'exists', 'all'].includes(name) ? ' > 0' : ''})`;
    return fail('TYPE_MISMATCH', syntax, `${name}() takes a name for the item, then an expression.`, hint);
  }
  if (item.args !== 'it' && isReservedFieldName(item.args)) {
    fail('NOT_ALLOWED', item, `"${item.args}" has a meaning already.`, 'Give the item another name.');
  }
  return (value) => check(body, { ...scope, items: new Map(scope.items).set(item.args, value) });
}

/** Text sorts as a list of records has it. An id is no word of any language. */
function asSortKey(body: Expression, { app }: Scope): Expression {
  const isId = body.kind === 'field' && body.field.name === 'id';
  if (body.type.kind !== 'text' || body.type.choices || isId) return body;
  return call('sort_key', [body, textLiteral(app.locale)]);
}

function inLowerCase(text: Expression): Expression {
  const known = textOfLiteral(text);
  return known === null ? call('lower', [text]) : textLiteral(known.toLowerCase());
}

function checkListMethod(list: Operand, syntax: MethodCheck, scope: Scope, check: Check): Expression {
  const [name] = syntax.args;
  const over = (
    operation: 'filter' | 'map' | 'sort_by',
    finish: (body: Operand) => Expression,
  ): Expression => {
    const body = bodyOf(syntax, scope, check);
    return each(operation, list, (item) => finish(body(item)));
  };
  const asCondition = (body: Operand): Expression => coerce(body, BOOLEAN, body);
  const asOrdered = (body: Operand): Expression => (requireOrdered(body, body), body);
  const asSingle = (body: Operand): Expression =>
    body.type.kind === 'list' ? fail('TYPE_MISMATCH', body, 'A list cannot hold lists.') : body;

  switch (name) {
    case 'filter':
      return over('filter', asCondition);
    case 'map':
      return over(name, asSingle);
    case 'sort_by':
      return over(name, (body) => asSortKey(asSingle(body), scope));
    case 'exists':
      return reduce('any', over('filter', asCondition));
    case 'all':
      return not(
        reduce(
          'any',
          over('filter', (body) => not(asCondition(body))),
        ),
      );
    case 'sum':
      return reduce('sum', over('map', asNumber));
    case 'min':
    case 'max':
      return reduce(name, over('map', asOrdered));
    case 'size':
    case 'first':
    case 'last':
      argumentsOf(syntax, 0, scope, check);
      return reduce(name, list);
    case 'take': {
      const count = asWholeNumber(argumentsOf(syntax, 1, scope, check)[0]!);
      return { kind: 'take', operands: [list, count], type: list.type };
    }
    case 'join': {
      const [given] = syntax.args[2].length === 0 ? [] : argumentsOf(syntax, 1, scope, check);
      const separator = given ? coerce(given, TEXT, given) : literal(null, TEXT);
      return { kind: 'join', operands: [each('map', list, asText), separator], type: TEXT };
    }
    default:
      return fail('UNKNOWN_NAME', syntax, `A list has no method "${name}".`, suggest(name, LIST_METHODS));
  }
}

function requireReadablePattern(pattern: Operand): void {
  try {
    compilePattern(textOfLiteral(pattern) ?? '');
  } catch (error) {
    const hint = 'Patterns have RE2 syntax, without look-ahead or back-references.';
    fail('SYNTAX', pattern, `The pattern cannot be read (${(error as Error).message}).`, hint);
  }
}

export function checkMethod(syntax: MethodCheck, scope: Scope, check: Check): Expression {
  const [name, receiver] = syntax.args;
  const value = check(receiver, scope);
  if (value.type.kind === 'list') return checkListMethod(value, syntax, scope, check);
  if (value.type.kind !== 'text') {
    const message = `This is ${describeType(value.type)}, which has no methods.`;
    return fail('TYPE_MISMATCH', syntax, message, `If ${name} is a function, write ${name}(…).`);
  }
  if (name === 'matches') {
    requireEvaluator(name, syntax, scope);
    const pattern = argumentsOf(syntax, 1, scope, check)[0]!;
    requireReadablePattern(pattern);
    return { kind: 'calendar', name, operands: [value, coerce(pattern, TEXT, pattern)], type: BOOLEAN };
  }
  const match = LOOSE_METHODS.get(name);
  if (match) {
    const typed = argumentsOf(syntax, 1, scope, check)[0]!;
    return matchesLoosely(match, value, coerce(typed, TEXT, typed), scope.app.locale);
  }
  const method = TEXT_METHODS.get(name);
  if (!method)
    return fail(
      'UNKNOWN_NAME',
      syntax,
      `Text has no method "${name}".`,
      suggest(name, [...TEXT_METHODS.keys(), ...LOOSE_METHODS.keys(), 'matches']),
    );
  const isShort = method.isLastOptional && syntax.args[2].length < method.takes.length;
  const given = argumentsOf(syntax, method.takes.length - (isShort ? 1 : 0), scope, check);
  const operands = [
    value,
    ...given.map((one, index) =>
      method.takes[index] === 'whole' ? asWholeNumber(one) : coerce(one, TEXT, one),
    ),
  ];
  if (typeof method.as !== 'string') return method.as(operands);
  // A part of an address, such as its domain, is found in any case, as the whole is.
  const ignoresCase = FUNCTIONS[method.as].result === 'boolean' && operands.some(({ type }) => isEmail(type));
  return call(method.as, ignoresCase ? operands.map(inLowerCase) : operands);
}

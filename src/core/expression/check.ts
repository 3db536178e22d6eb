import Big from 'big.js';
import { DECIMAL_DIGITS, placesOf } from '../fields/numbers.ts';
import { isStorableText } from '../fields/text.ts';
import { call, literal, not, NULL_LITERAL, textLiteral } from './build.ts';
import { checkFunction } from './check-functions.ts';
import { eitherList } from './check-lists.ts';
import { checkMethod } from './check-methods.ts';
import { checkMember, checkName } from './check-names.ts';
import {
  asNumber,
  checkArithmetic,
  checkComparison,
  checkEquality,
  checkMembership,
} from './check-operators.ts';
import { coerce, mix } from './coerce.ts';
import type { Expression } from './expression.ts';
import { collect, fail, type Located } from './faults.ts';
import { MAX_PLACES } from './number-functions.ts';
import { parseExpression, type Syntax, type SyntaxOf } from './parse.ts';
import type { Operand, Scope } from './scope.ts';
import { partsOf, sizeFault } from './size.ts';
import { BOOLEAN, type Type } from './types.ts';

/** A number exactly as it was written: `1.50` has two places. */
export function numberLiteral(text: string, at: Located): Expression {
  const written = /^-?\d+(?:\.(\d+))?(e[+-]?\d{1,3})?$/i.exec(text);
  if (!written)
    return fail('SYNTAX', at, `"${text}" is not a plain number.`, 'Write digits, with a point if needed.');
  const value = new Big(text);
  const scale = written[2] ? placesOf(value) : (written[1]?.length ?? 0);
  if (value.e >= DECIMAL_DIGITS || scale > MAX_PLACES) {
    fail(
      'LIMIT',
      at,
      `A number has at most ${DECIMAL_DIGITS} digits before the point and ${MAX_PLACES} after it.`,
    );
  }
  return literal(value, { kind: 'number', scale });
}

function checkLiteral(syntax: SyntaxOf<'value'>): Expression {
  const value = syntax.args;
  if (value === null) return NULL_LITERAL;
  if (typeof value === 'boolean') return literal(value, BOOLEAN);
  if (typeof value !== 'string') return numberLiteral(syntax.input.slice(syntax.start, syntax.end), syntax);
  return isStorableText(value)
    ? textLiteral(value)
    : fail('SYNTAX', syntax, 'The text has an invalid character.');
}

export function listOf(items: Expression[], at: Located): Expression {
  const { type, operands } = mix(items, at);
  return { kind: 'list', operands, type: { kind: 'list', of: type } };
}

function checkForm(syntax: Syntax, scope: Scope): Expression {
  const all = (parts: Syntax[]): Operand[] => collect(parts, (part) => check(part, scope));
  const pair = (parts: [Syntax, Syntax]): [Operand, Operand] => all(parts) as [Operand, Operand];
  const condition = (part: Syntax): Expression => coerce(check(part, scope), BOOLEAN, part);

  switch (syntax.op) {
    case 'value':
      return checkLiteral(syntax);
    case 'id':
      return checkName(syntax, scope);
    case '.':
      return checkMember(syntax, scope, check);
    case 'call':
      return checkFunction(syntax, scope, check);
    case 'rcall':
      return checkMethod(syntax, scope, check);
    case 'list':
      return listOf(all(syntax.args), syntax);
    case '!_':
      return not(condition(syntax.args));
    case '-_': {
      const number = asNumber(check(syntax.args, scope));
      const folded = number.kind === 'literal' && number.value instanceof Big ? number.value.neg() : null;
      return folded ? literal(folded, number.type) : call('negate', [number], number.type);
    }
    case '&&':
    case '||': {
      const operands = collect(syntax.args, condition) as [Expression, Expression];
      return { kind: syntax.op === '&&' ? 'and' : 'or', operands, type: BOOLEAN };
    }
    case '?:': {
      const [test, ...branches] = all(syntax.args) as [Operand, Operand, Operand];
      if (branches.some((branch) => branch.type.kind === 'list'))
        return eitherList(coerce(test, BOOLEAN, test), branches, syntax.args[1]);
      const { type, operands } = mix(branches, syntax.args[1]);
      return {
        kind: 'conditional',
        operands: [coerce(test, BOOLEAN, test), operands[0]!, operands[1]!],
        type,
      };
    }
    case '==':
      return checkEquality(...pair(syntax.args), scope, syntax);
    case '!=':
      return not(checkEquality(...pair(syntax.args), scope, syntax));
    case '<':
    case '<=':
    case '>':
    case '>=':
      return checkComparison(syntax.op, all(syntax.args), syntax);
    case 'in':
      return checkMembership(...pair(syntax.args), scope);
    case '+':
    case '-':
    case '*':
    case '/':
    case '%':
      return checkArithmetic(syntax, scope, check);
    case 'map':
      return fail('NOT_ALLOWED', syntax, 'Expressions have no {…} maps.', 'Name a field without braces.');
    default:
      return fail(
        'NOT_ALLOWED',
        syntax,
        'Expressions have no […] indexing.',
        'Use first(), last() or a dot.',
      );
  }
}

function check(syntax: Syntax, scope: Scope): Operand {
  const checked = checkForm(syntax, scope);
  const tooLong = sizeFault(partsOf(checked), scope.limits);
  if (tooLong) fail('LIMIT', syntax, tooLong);
  // An expression that can only be null becomes the null literal, which takes its type from its surroundings.
  return { ...(checked.type.kind === 'null' ? NULL_LITERAL : checked), start: syntax.start };
}

/** Parses and type-checks an expression. Throws an `ExpressionError` with every fault that it finds. */
export function checkExpression(text: string, scope: Scope, expected?: Type): Expression {
  const checked = check(parseExpression(text, scope.limits), scope);
  return expected ? coerce(checked, expected, checked) : checked;
}

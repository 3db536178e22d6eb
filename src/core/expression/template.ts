import { asText } from './build.ts';
import { checkExpression } from './check.ts';
import type { Expression, Template } from './expression.ts';
import { collect, ExpressionError, fail } from './faults.ts';
import type { Scope } from './scope.ts';
import { TEXT } from './types.ts';

const PIECE = /\{\{|\}\}|\{(?:'[^']*'|"[^"]*"|[^{}'"])*\}|[^{}]+|[{}]/g;

function forPeople(value: Expression): Expression {
  if (value.type.kind !== 'datetime') return asText(value);
  return { kind: 'calendar', name: 'wall_clock', operands: [value], type: TEXT };
}

/** Checks a message in which `{…}` is an expression, and `{{` and `}}` are braces. */
export function checkTemplate(text: string, scope: Scope): Template {
  return collect([...text.matchAll(PIECE)], ({ 0: piece, index }) => {
    if (piece === '{{' || piece === '}}') return piece.charAt(0);
    if (piece === '{' || piece === '}') {
      fail(
        'SYNTAX',
        { start: index },
        `This ${piece} has no partner.`,
        `For a plain brace, write ${piece}${piece}.`,
      );
    }
    if (!piece.startsWith('{')) return piece;
    try {
      return forPeople(checkExpression(piece.slice(1, -1), scope));
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      throw new ExpressionError(
        error.faults.map((fault) => ({ ...fault, offset: fault.offset + index + 1 })),
      );
    }
  });
}

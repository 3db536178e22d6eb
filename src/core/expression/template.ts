import { measureOn } from '../definition/measures.ts';
import { checkExpression } from './check.ts';
import type { Placeholder, Template } from './expression.ts';
import { collect, ExpressionError, fail } from './faults.ts';
import { placeholderFor, withoutWrittenSign } from './placeholder.ts';
import type { Scope } from './scope.ts';

export const TEMPLATE_PIECE = /\{\{|\}\}|\{(?:'[^']*'|"[^"]*"|[^{}'"])*\}|[^{}]+|[{}]/g;

/** A value whose currency or unit stands in another field is followed by that, unless the message names it itself. */
function measureAfter({ expression }: Placeholder, template: Template, scope: Scope): Template {
  const measuredBy = expression.kind === 'field' && expression.field.measuredBy;
  if (!measuredBy) return [];
  const isNamed = template.some(
    (piece) =>
      typeof piece !== 'string' &&
      piece.expression.kind === 'field' &&
      piece.expression.field === measuredBy.path.at(-1),
  );
  return isNamed ? [] : ['\u00a0', placeholderFor(measureOn(expression.operands[0], measuredBy), scope)];
}

/** Checks a message in which `{…}` is an expression, and `{{` and `}}` are braces. */
export function checkTemplate(text: string, scope: Scope): Template {
  const template = collect([...text.matchAll(TEMPLATE_PIECE)], ({ 0: piece, index }) => {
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
      return placeholderFor(checkExpression(piece.slice(1, -1), scope), scope);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      throw new ExpressionError(
        error.faults.map((fault) => ({ ...fault, offset: fault.offset + index + 1 })),
      );
    }
  });
  const textAt = (index: number): string => (typeof template[index] === 'string' ? template[index] : '');
  return template.flatMap((piece, index) =>
    typeof piece === 'string'
      ? piece
      : [
          withoutWrittenSign(piece, textAt(index - 1), textAt(index + 1), scope.app.locale),
          ...measureAfter(piece, template, scope),
        ],
  );
}

/** What the text in the formula editor comes to. */
import { GAP } from '../../../core/conditions/model.ts';
import { fieldOfType, tryExpression } from '../../../core/conditions/scope.ts';
import type { Field } from '../../../core/definition/model.ts';
import { fieldsRead } from '../../../core/expression/expression.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { Scope } from '../../../core/expression/scope.ts';
import { FormulaFault, orFault } from '../../../core/formulas/faults.ts';
import { translateFormula, type Target } from '../../../core/formulas/translate.ts';
import { printTree } from '../../../core/formulas/tree.ts';
import type { FormulaContext } from '../../../core/formulas/values.ts';
import { b } from '../messages.ts';
import { resultOfField, type Result } from './result-keys.ts';
import { describeFault } from './words.ts';

export interface Reading {
  /** Empty where nothing is typed, and the gap where there is a fault. */
  expression: string;
  result?: Result;
  fault?: { message: string; cause?: FormulaFault };
  /** Whether the text is taken as an expression of app.yaml. */
  isCode?: boolean;
}

export interface ReadingPlace {
  context: FormulaContext;
  scope: Scope;
  target?: Target;
  /** The field whose formula it is, which it must not read. */
  own?: Field;
  /** Whether the editor opened on an expression that has no spreadsheet spelling. */
  prefersCode: boolean;
}

const refused = (message: string, cause?: FormulaFault): Reading => ({
  expression: GAP,
  fault: { message, cause },
});

function checked(expression: string, { scope, own }: ReadingPlace, result?: Result): Reading {
  const { faults } = b.formulas;
  const found = tryExpression(expression, scope);
  if (found instanceof ExpressionError) {
    if (!result) return refused(found.message);
    const code = found.faults[0]?.code;
    return refused(
      code === 'LIMIT' ? faults.tooLong : code === 'NOT_ALLOWED' ? faults.notHere : faults.misfit,
    );
  }
  if (own && fieldsRead(found).has(own)) return refused(faults.circular({ name: own.label }));
  return { expression, result: result ?? resultOfField(fieldOfType(found.type)) };
}

/** With `=` first it is a spreadsheet's formula. Without, it is that too, unless it can only be an expression. */
export function readTyped(text: string, place: ReadingPlace): Reading {
  if (/^\s*=?\s*$/.test(text)) return { expression: '' };
  const asCode = (): Reading | null =>
    /^\s*=/.test(text) ? null : { ...checked(text, place), isCode: true };
  const preferred = place.prefersCode && asCode();
  if (preferred) return preferred;
  const value = orFault(() => translateFormula(text, place.context, place.target));
  if (!(value instanceof FormulaFault)) return checked(printTree(value.tree), place, value);
  const code = asCode();
  return code && !code.fault ? code : refused(describeFault(value, text, place.context), value);
}

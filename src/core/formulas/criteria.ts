/** The criteria of `COUNTIF` and its kin. */
import { LONGEST_WILDCARDS } from '../expression/text-functions.ts';
import { compared } from './comparisons.ts';
import { asChoice, inLowerCase, orZero } from './conversions.ts';
import { allOf, apart } from './failures.ts';
import { fault } from './faults.ts';
import { formulaOf, type Formula } from './formula.ts';
import { negated } from './operators.ts';
import { hasDecimalComma } from './tokens.ts';
import { chainOf, fill, type Tree } from './tree.ts';
import { made, textValue, type FormulaContext, type Translate, type Value } from './values.ts';

/** A column and what its cells must be. */
export type Criterion = [column: Formula, criterion: Formula];

export const pairsOf = (args: Formula[]): Criterion[] =>
  args.flatMap((arg, index): Criterion[] => (index % 2 === 1 ? [[args[index - 1]!, arg]] : []));

const piecesOf = (formula: Formula): Formula[] =>
  formula.kind === 'operator' && formula.value === '&' ? formula.args.flatMap(piecesOf) : [formula];

const inOne = (pieces: Formula[]): Formula =>
  pieces.reduce((left, right) => formulaOf('operator', '&', left, right));

/** Whether a cell is the value. In a workbook, a blank value is 0 or else finds nothing, not even a blank cell. */
export function cellIs(sign: string, cell: Value, given: Value, context: FormulaContext): Tree {
  const isBlank = context.workbook && given.mayBeEmpty && !given.emptyIsText;
  const value = isBlank && given.kind === 'number' ? orZero(given) : given;
  const { tree } = compared(sign, [cell, value], given.at, { ...context, emptyIsZero: false });
  const findsBlanks = sign === '=' && isBlank && value.mayBeEmpty && cell.mayBeEmpty;
  return findsBlanks ? allOf([fill('_1 != null', cell.tree), ...chainOf('&&', tree)]) : tree;
}

function typedNumber(operand: Formula, criterion: Formula, locale: string): Formula {
  const [, digits, percent] =
    (operand.kind === 'text' && /^ *(-?\d+(?:[.,]\d+)?) *(%?)$/.exec(operand.value)) || [];
  if (!digits) return operand;
  const group = hasDecimalComma(locale) ? '.' : ',';
  if (digits.includes(group) && /^-?[1-9]\d{0,2}.\d{3}$/.test(digits)) fault('thousands', criterion);
  const number: Formula = { ...operand, kind: 'number', value: digits.replace(',', '.') };
  return percent ? formulaOf('operator', '%', number) : number;
}

/** Reads `"Travel"`, `">100"`, `"<>"`, `"*park*"` and `">=" & Start`. An empty cell is no number here. */
export function criterionTest(
  [column, criterion]: Criterion,
  given: FormulaContext,
  translate: Translate,
): Tree {
  const context = apart(given);
  const subject = translate(column, context);
  const pieces = piecesOf(criterion);
  function cut(index: number, pattern: RegExp): string {
    const piece = pieces.at(index)!;
    const found = piece.kind === 'text' ? (pattern.exec(piece.value)?.[0] ?? '') : '';
    if (found) pieces.splice(index, 1, { ...piece, value: piece.value.replace(pattern, '') });
    return found;
  }
  const filled = (): Formula[] => pieces.filter(({ kind, value }) => kind !== 'text' || value !== '');
  const operand = (): Formula => (filled().length > 0 ? inOne(filled()) : pieces[0]!);
  const typed = (): string => pieces.map(({ kind, value }) => (kind === 'text' ? value : ' ')).join('');

  const sign = cut(0, /^(<>|[<>]=?|=)/);
  const isText = subject.kind === 'text' || subject.kind === 'record';
  const isEquality = ['', '=', '<>'].includes(sign);
  const isValue =
    pieces.length === 1 && asChoice(textValue(typed(), criterion), subject.like, context) !== null;
  if (!isText || !isEquality || isValue || !/[*?~]/.test(typed())) {
    const comparesNumbers = !isText || (context.workbook && !isEquality);
    const value = translate(
      comparesNumbers ? typedNumber(operand(), criterion, context.locale) : operand(),
      context,
    );
    // After a sign, a blank cell is joined as `""`.
    const joined =
      sign && isEquality ? { ...value, emptyIsText: true } : sign ? { ...value, mayBeEmpty: false } : value;
    return cellIs(sign || '=', subject, joined, context);
  }
  if (typed().includes('~') || typed().length > LONGEST_WILDCARDS) fault('wildcard', criterion);
  const isAtEnds = !/[*?]/.test(typed().replace(/^\*|\*$/g, ''));
  const [starts, ends] = isAtEnds ? [cut(0, /^\*/), cut(-1, /\*$/)] : [];
  const method = !starts && !ends ? 'fits' : starts && ends ? 'contains' : starts ? 'endsWith' : 'startsWith';
  const part = translate(operand(), context);
  const texts = [subject, part].map((value) => inLowerCase(value, context).tree);
  const tree =
    part.kind === null
      ? fill('_1 != null', subject.tree)
      : context.workbook && part.mayBeEmpty && method !== 'fits'
        ? fill(`_1.${method}(coalesce(_2, _1))`, ...texts)
        : fill(`_1.${method}(_2)`, ...texts);
  return sign === '<>' ? negated(made('boolean', tree, criterion), criterion).tree : tree;
}

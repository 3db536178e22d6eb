/** Translates labels that are joined by dots, such as `Customer.[Post code]`. */
import type { Member } from '../conditions/vocabulary.ts';
import { USER } from '../definition/names.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import { orZero } from './conversions.ts';
import { isTree, openFailures, whereEmpty } from './failures.ts';
import { fault } from './faults.ts';
import { englishName, printLabel, type Formula } from './formula.ts';
import { nearest, stepLabelled, stepsAfter, type Step } from './labels.ts';
import { looksLikeCell } from './tokens.ts';
import { pathTree, printTree, treeOf, type Tree } from './tree.ts';
import { fieldValue, type Failure, type FormulaContext, type Value } from './values.ts';

function unknown(label: Formula, steps: Step[], context: FormulaContext): never {
  const name = label.value;
  if (looksLikeCell(name)) fault('cell', label);
  const words = name.split(' ').map((word) => englishName(context, word));
  const infix = words.slice(1).find((word) => word === 'AND' || word === 'OR');
  const labels = steps.map((step) => step.label);
  const near = nearest(name, labels);
  // In a spreadsheet, a column of another sheet would have been looked up.
  const link = steps.find(
    (step) =>
      step.field.to &&
      !step.field.multiple &&
      !step.section &&
      stepLabelled(stepsAfter(context.vocabulary, step), name),
  );
  if (link && (near === undefined || link.field.to !== USER)) {
    const { label: own } = stepLabelled(stepsAfter(context.vocabulary, link), name)!;
    const text = [link.label, own].map((one) => printLabel(one, context)).join('.');
    fault('nearName', label, { name, others: [text], fix: { ...label, text } });
  }
  if (near === undefined)
    return infix ? fault('infix', label, { name: infix }) : fault('unknownName', label, { name });
  return fault('nearName', label, {
    name,
    others: [near],
    fix: { ...label, text: printLabel(near, context) },
  });
}

/** A list on the way of a path. */
export interface PathList {
  tree: Tree;
  step: Member;
  at: Formula;
}

/** What an empty cell of a workbook's column stands for. Only for the row's own cell can the column's tests be repeated. */
function inWorkbook(value: Value, field: FieldSpec, links: Failure[], { workbook }: FormulaContext): Value {
  const result = workbook!.resultOf(field);
  const cell = { ...value, perDay: workbook!.perDay?.(field), failures: links };
  if (!result) return cell;
  const isOwn = value.tree.op === 'id';
  const errors = openFailures(result);
  const kinds = new Set(errors.map(({ kind }) => kind));
  const emptyIsError = errors.length > 0 && !result.mayBeEmpty && (kinds.size === 1 || !isOwn);
  const repeated = isOwn ? (result.failures ?? []).filter(({ isCaught }) => isCaught || !emptyIsError) : [];
  const failures = [
    ...links,
    ...(emptyIsError ? [whereEmpty(value.tree, errors[0]!.kind)] : []),
    ...repeated.map((failure) => ({ ...failure, empties: isTree(value.tree) })),
  ];
  const { emptyIsText, isMixed } = result;
  const computed = {
    ...cell,
    failures,
    emptyIsText,
    isMixed,
    isFormula: true,
    mayBeEmpty: result.mayBeEmpty,
  };
  // The copy of a blank cell is 0 in the workbook, although we leave it empty.
  return value.kind === 'number' && !emptyIsText ? orZero(computed) : computed;
}

/** The value of a path, or the first list on its way that no total runs over. */
export function followPath(path: Formula, context: FormulaContext): Value | PathList {
  let [tree, step, mayBeEmpty] = [undefined as Tree | undefined, undefined as Step | undefined, false];
  const links: Failure[] = [];
  let hasNoRow = false;
  for (const label of path.args) {
    // A workbook's look-up fails where the link is empty. Above the first row there are only blank cells.
    if (context.workbook && mayBeEmpty) {
      if (step!.section) hasNoRow = true;
      else links.push(whereEmpty(tree!, 'missing'));
      mayBeEmpty = false;
    }
    if (step && !step.field.to) fault('notLink', label, { name: step.label });
    const steps = stepsAfter(context.vocabulary, step);
    step = stepLabelled(steps, label.value) ?? unknown(label, steps, context);
    tree = pathTree(step.path, tree?.op === 'id' && tree.name === 'self' ? undefined : tree);
    mayBeEmpty ||= !step.field.required;
    if (!step.field.multiple) continue;
    if (printTree(tree) !== context.range?.list) return { tree, step, at: label };
    [tree, mayBeEmpty] = [treeOf('id', context.range.item), false];
  }
  const field = step!.field.multiple ? { ...step!.field, multiple: false } : step!.field;
  const value = fieldValue(field, tree!, path, mayBeEmpty && step!.section !== 'constants');
  if (!context.workbook) return { ...value, mayBeEmpty };
  const cell = inWorkbook(value, step!.field, links, context);
  return hasNoRow ? { ...cell, mayBeEmpty: true, isFormula: false, failures: [] } : cell;
}

/** What a look-up finds in a blank cell is 0, even for the functions that pass over blank cells. */
export const asFound = (value: Value): Value =>
  value.kind === 'number' && !value.emptyIsText && value.failures?.some(({ kind }) => kind === 'missing')
    ? orZero(value)
    : value;

export function pathValue(path: Formula, context: FormulaContext): Value {
  const found = followPath(path, context);
  if (!('step' in found)) return found;
  return fault(context.range ? 'twoLists' : 'needsTotal', found.at, { name: found.step.label });
}

/** The list that a path ends in, if it does. */
export function listAt(formula: Formula, context: FormulaContext): PathList | null {
  const found = formula.kind === 'path' ? followPath(formula, context) : null;
  return found && 'step' in found && found.at === formula.args.at(-1) ? found : null;
}

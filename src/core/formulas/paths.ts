/** Translates labels that are joined by dots, such as `Customer.[Post code]`. */
import type { Member } from '../conditions/vocabulary.ts';
import { USER } from '../definition/names.ts';
import { fault } from './faults.ts';
import { englishName, printLabel, type Formula } from './formula.ts';
import { nearest, stepLabelled, stepsAfter, type Step } from './labels.ts';
import { looksLikeCell } from './tokens.ts';
import { pathTree, printTree, treeOf, type Tree } from './tree.ts';
import { fieldValue, type FormulaContext, type Value } from './values.ts';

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

/** The value of a path, or the first list on its way that no total runs over. */
export function followPath(path: Formula, context: FormulaContext): Value | PathList {
  let [tree, step, mayBeEmpty] = [undefined as Tree | undefined, undefined as Step | undefined, false];
  for (const label of path.args) {
    if (step && !step.field.to) fault('notLink', label, { name: step.label });
    const steps = stepsAfter(context.vocabulary, step);
    step = stepLabelled(steps, label.value) ?? unknown(label, steps, context);
    tree = pathTree(step.path, tree?.op === 'id' && tree.name === 'self' ? undefined : tree);
    mayBeEmpty ||= !step.field.required;
    if (!step.field.multiple) continue;
    if (printTree(tree) !== context.range?.list) return { tree, step, at: label };
    [tree, mayBeEmpty] = [treeOf('id', context.range.item), false];
  }
  return fieldValue({ ...step!.field, multiple: false }, tree!, path, mayBeEmpty);
}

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

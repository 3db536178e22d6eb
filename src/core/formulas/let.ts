import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { requireArguments, type FormulaContext } from './values.ts';

interface Named {
  formula: Formula;
  size: number;
}

/** `LET(name, value, …, result)` as its result, with each value in the places of its name. */
export function withoutNames(whole: Formula, { limits }: FormulaContext): Formula {
  function resolved(formula: Formula, names: Map<string, Named>): Named {
    const { kind, value, args } = formula;
    if (kind === 'path')
      return (args.length === 1 && names.get(args[0]!.value.toLowerCase())) || { formula, size: 1 };
    if (kind === 'call' && value === 'LET') {
      requireArguments(formula, (given) => given >= 3 && given % 2 === 1);
      const inner = new Map(names);
      for (let index = 0; index < args.length - 1; index += 2) {
        const name = args[index]!;
        if (name.kind !== 'path' || name.args.length !== 1) fault('arguments', formula, { name: 'LET' });
        inner.set(name.args[0]!.value.toLowerCase(), resolved(args[index + 1]!, inner));
      }
      return resolved(args.at(-1)!, inner);
    }
    const parts = args.map((arg) => resolved(arg, names));
    // Each name that is used twice can double the size.
    const size = parts.reduce((sum, part) => sum + part.size, 1);
    if (size > limits.expressionLength) fault('tooLong', whole);
    return { formula: { ...formula, args: parts.map((part) => part.formula) }, size };
  }
  return resolved(whole, new Map()).formula;
}

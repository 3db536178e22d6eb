/** A formula in spreadsheet spelling as a tree, and its text. */
import { withDecimalMark } from '../values/locale-spelling.ts';
import type { Span } from './faults.ts';
import { separatorOf } from './tokens.ts';

export interface Formula extends Span {
  /** The args of a `path` are its labels. `-` with one arg negates it, and `%` follows its arg. */
  kind: 'number' | 'text' | 'cell' | 'path' | 'label' | 'call' | 'operator';
  /** The digits with a point, the text, the label, the function's English name, or the sign. */
  value: string;
  args: Formula[];
}

/** How one person writes formulas. */
export interface Notation {
  /** Decides between `1.5, 2` and `1,5; 2`. */
  locale: string;
  /** What functions are called in their language, by the English names. Those are always understood too. */
  functionNames: Readonly<Record<string, string>>;
}

export const formulaOf = (kind: Formula['kind'], value: string, ...args: Formula[]): Formula => ({
  kind,
  value,
  args,
  start: args[0]?.start ?? 0,
  end: args.at(-1)?.end ?? 0,
});

export const isCall = ({ kind, value }: Formula, ...names: string[]): boolean =>
  kind === 'call' && names.includes(value);

export const COMPARISONS = ['=', '<>', '<', '<=', '>', '>='];

/** From the weakest to the strongest. As in a spreadsheet, a minus sign binds before all: `-2^2` is 4. */
export const OPERATORS = [COMPARISONS, ['&'], ['+', '-'], ['*', '/'], ['^'], ['%']];

export const TRUTHS = ['TRUE', 'FALSE'];

export const localName = ({ functionNames }: Notation, name: string): string => functionNames[name] ?? name;

export function englishName({ functionNames }: Notation, typed: string): string {
  const name = typed.toUpperCase();
  return Object.keys(functionNames).find((key) => functionNames[key] === name) ?? name;
}

/** In brackets, unless it is one plain word. */
export function printLabel(label: string, notation: Notation): string {
  const isPlain = /^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(label) && !TRUTHS.includes(englishName(notation, label));
  return isPlain ? label : `[${label.replace(/[[\]]|'(?=[[\]'#@]|$)|^@/g, "'$&")}]`;
}

function levelOf({ kind, value, args }: Formula): number {
  const isBetween = kind === 'operator' && (args.length === 2 || value === '%');
  return isBetween ? OPERATORS.findIndex((signs) => signs.includes(value)) : OPERATORS.length;
}

export function printFormula(formula: Formula, notation: Notation): string {
  const { kind, value, args } = formula;
  const print = (part: Formula): string => printFormula(part, notation);
  const part = (index: number, least: number): string =>
    levelOf(args[index]!) < least ? `(${print(args[index]!)})` : print(args[index]!);
  switch (kind) {
    case 'number':
      return withDecimalMark(value, notation.locale);
    case 'text':
      return `"${value.replaceAll('"', '""')}"`;
    case 'cell':
      return value;
    case 'label':
      return printLabel(value, notation);
    case 'path':
      return args.map(print).join('.');
    case 'call': {
      const name = localName(notation, value);
      return TRUTHS.includes(value)
        ? name
        : `${name}(${args.map(print).join(`${separatorOf(notation.locale)} `)})`;
    }
    case 'operator': {
      const level = levelOf(formula);
      if (args.length === 1) return value === '%' ? `${part(0, level)}%` : `-${part(0, level)}`;
      return `${part(0, Math.max(level, 1))} ${value} ${part(1, level + 1)}`;
    }
  }
}

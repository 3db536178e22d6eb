/** The words of formulas in the reader's language. */
import type { FormulaFault } from '../../../core/formulas/faults.ts';
import { localName, TRUTHS, type Notation } from '../../../core/formulas/formula.ts';
import { separatorOf } from '../../../core/formulas/tokens.ts';
import { withDecimalMark } from '../../../core/values/locale-spelling.ts';
import { b } from '../messages.ts';

const FUNCTION_WORDS: Record<string, { name: string; takes?: string; help: string }> = b.formulas.functions;

/** In the order in which they are offered. */
export const FUNCTION_NAMES = Object.keys(FUNCTION_WORDS);

const functionNames = Object.fromEntries(FUNCTION_NAMES.map((name) => [name, FUNCTION_WORDS[name]!.name]));

export const notationOf = (locale: string): Notation => ({ locale, functionNames });

export const helpOf = (name: string): string => FUNCTION_WORDS[name]!.help;

/** Such as `ROUND(number, places)`. */
export function usageOf(name: string, notation: Notation): string {
  const takes = FUNCTION_WORDS[name]!.takes?.replaceAll(',', separatorOf(notation.locale)) ?? '';
  return localName(notation, name) + (TRUTHS.includes(name) ? '' : `(${takes})`);
}

export function describeFault({ code, at, details }: FormulaFault, text: string, notation: Notation): string {
  const { faults, kinds } = b.formulas;
  const { name = text.slice(at.start, at.end), others = [], found = 'text', wanted = 'text' } = details;
  if (code === 'arguments') return faults.arguments({ usage: usageOf(name, notation), help: helpOf(name) });
  const message = faults[code];
  if (typeof message === 'string') return message;
  return message({
    name: code === 'infix' ? localName(notation, name) : name,
    other: others.join(', '),
    found: kinds[found],
    wanted: kinds[wanted],
    separator: separatorOf(notation.locale),
    number: withDecimalMark('1234.5', notation.locale),
  });
}

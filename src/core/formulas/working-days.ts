/** `NETWORKDAYS.INTL` and `WORKDAY.INTL`, which say what the weekend is. */
import { isWeekend, USUAL_WEEKEND } from '../expression/day-counts.ts';
import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { treeOf } from './tree.ts';
import type { Implementation } from './values.ts';

/** A code counts pairs of days from Saturday and single days from Sunday, or has a digit for each day already. */
function weekendOf(call: Formula): string {
  const { kind, value } = call.args[2] ?? { kind: 'text', value: '' };
  const code = kind === 'text' && value === '' ? 1 : kind === 'number' ? Number(value) : NaN;
  const digits = (...off: number[]): string =>
    Array.from({ length: 7 }, (_, day) => Number(off.some((one) => one % 7 === day))).join('');
  if (Number.isInteger(code) && code >= 1 && code <= 7) return digits(code + 4, code + 5);
  if (Number.isInteger(code) && code >= 11 && code <= 17) return digits(code - 5);
  return kind === 'text' && isWeekend(value) ? value : fault('arguments', call, { name: call.value });
}

export const withWeekend: Implementation = (call, context, translate) => {
  const weekend = weekendOf(call);
  const usual = { ...call, value: call.value.replace('.INTL', ''), args: call.args.toSpliced(2, 1) };
  const value = translate(usual, context);
  if (weekend === USUAL_WEEKEND) return value;
  const { name, args } = value.tree;
  const holidays = args[2] ?? treeOf('list', '');
  return { ...value, tree: treeOf('call', name, ...args.slice(0, 2), holidays, treeOf('text', weekend)) };
};

/** `NETWORKDAYS.INTL` and `WORKDAY.INTL`, which say what the weekend is. */
import { fault } from './faults.ts';
import type { Formula } from './formula.ts';
import { fillFormula } from './spellings.ts';
import type { Implementation } from './values.ts';

/** The days off, with 1 for Monday. A code counts pairs from Saturday and single days from Sunday, or is a mask. */
function weekendOf(call: Formula): number[] {
  const { kind, value } = call.args[2] ?? { kind: 'text', value: '' };
  const code = kind === 'text' && value === '' ? 1 : kind === 'number' ? Number(value) : NaN;
  const day = (number: number): number => ((number - 1) % 7) + 1;
  if (code >= 1 && code <= 7) return [day(code + 5), day(code + 6)];
  if (code >= 11 && code <= 17) return [day(code - 4)];
  if (kind !== 'text' || !/^[01]{7}$/.test(value)) fault('arguments', call, { name: call.value });
  return [1, 2, 3, 4, 5, 6, 7].filter((number) => value[number - 1] === '1');
}

export const withWeekend: Implementation = (call, context, translate) => {
  const weekend = weekendOf(call);
  const name = call.value.replace('.INTL', '');
  if (weekend.join() === '6,7')
    return translate({ ...call, value: name, args: call.args.toSpliced(2, 1) }, context);
  if (name !== 'NETWORKDAYS' || call.args.length > 3) fault('arguments', call, { name: call.value });
  const between = (first: string, last: string): string =>
    [
      `DAYS(${last}, ${first}) + 1`,
      ...weekend.map((day) => `INT((WEEKDAY(${first} - ${day}, 2) + DAYS(${last}, ${first})) / 7)`),
    ].join(' - ');
  const pattern = `IF(DAYS(_2, _1) >= 0, ${between('_1', '_2')}, -(${between('_2', '_1')}))`;
  return translate(fillFormula(pattern, call.args), context);
};

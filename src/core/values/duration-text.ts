import Big from 'big.js';

export const SECONDS_IN = { h: 3600, min: 60, s: 1 } as const;
export type DurationUnit = keyof typeof SECONDS_IN;

const DURATION = /^(-?)(\d{1,9}):([0-5]\d(?:\.\d{1,9})?)(?::([0-5]\d(?:\.\d{1,9})?))?$/;

export const isDurationUnit = (unit: string | undefined): unit is DurationUnit =>
  unit !== undefined && Object.hasOwn(SECONDS_IN, unit);

/**
 * A duration such as `37:30:00` as a number of the unit, or null for any other text. Two parts are hours and minutes
 * where the unit is hours, and otherwise minutes and seconds.
 */
export function readDuration(text: string, unit: DurationUnit): Big | null {
  const [, sign, ...parts] = DURATION.exec(text) ?? [];
  if (sign === undefined) return null;
  const [hours = 0, minutes = 0, seconds = 0] =
    parts[2] === undefined && unit !== 'h' ? [0, ...parts] : parts;
  const total = new Big(hours).times(60).plus(minutes).times(60).plus(seconds);
  return total.times(sign ? -1 : 1).div(SECONDS_IN[unit]);
}

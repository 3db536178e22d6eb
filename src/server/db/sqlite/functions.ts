import type Driver from 'better-sqlite3';
import Big from 'big.js';
import type { PlainFunction, PlainValue } from '../../../core/expression/function-type.ts';
import { FUNCTIONS, type FunctionName } from '../../../core/expression/functions.ts';
import { inRange } from '../../../core/expression/number-functions.ts';
import { LONGEST_COMPUTED, requireUncut } from '../long-text.ts';
import { sql, type Sql } from '../sql.ts';
import { fromText, toScaled, toWide } from './numbers.ts';
import { keyToStore } from './sort-keys.ts';
import { emailIndexKey } from './text.ts';

/** Functions whose result is a small whole number, and so an SQL integer rather than a wide number. */
export const GIVES_INTEGER: ReadonlySet<FunctionName> = new Set([
  'to_integer',
  'days_between',
  'minutes_between',
  'minutes_between_times',
  'seconds_between',
  'seconds_between_times',
  'months_between',
  'workdays',
  'net_workdays',
  'weekday',
  'week',
  'find',
  'sign',
] as const);

/** A sum is taken in two halves of this size, so that 64 bits are enough for each. */
export const SUM_SPLIT = 1_000_000_000;

/**
 * A condition that checks the time limit on every 61st row id. 61 is prime, so rows whose ids are evenly
 * spaced do not all miss the check.
 */
export const paceOf = (alias: Sql): Sql => sql`(${alias}._rowid_ % 61 OR nf_in_time())`;

type Raw = string | bigint | null;

function adapt(
  name: FunctionName,
  plain: PlainFunction,
  checkTime: () => void,
): (timezone: string, ...raw: Raw[]) => Raw {
  return (timezone, ...raw) => {
    checkTime();
    const values = plain.parameters.map((kind, index): PlainValue | null => {
      const value = requireUncut(LONGEST_COMPUTED, raw[index] ?? null);
      if (value === null) return null;
      return kind === 'number'
        ? fromText(value as string)
        : kind === 'boolean'
          ? value !== 0n
          : (value as string);
    });
    const result = plain.apply(values, timezone);
    if (typeof result === 'boolean') return BigInt(result);
    if (!(result instanceof Big)) return result;
    if (name === 'to_decimal') return toScaled(result, (values[1] as Big).toNumber());
    return GIVES_INTEGER.has(name) ? toScaled(result, 0) : toWide(result);
  };
}

/** Gives SQLite the evaluator's own functions, each as `nf_NAME(timezone, …)`. */
export function registerFunctions(driver: Driver.Database, checkTime: () => void): void {
  const pure = { deterministic: true, varargs: true, safeIntegers: true };
  for (const [name, plain] of Object.entries(FUNCTIONS)) {
    driver.function(`nf_${name}`, pure, adapt(name as FunctionName, plain, checkTime));
  }
  driver.function('nf_key_to_store', pure, keyToStore);
  driver.function('nf_email_outline', pure, (address: string | null) => address && emailIndexKey(address));
  driver.function('nf_wide', pure, (text: string | null) => text && toWide(fromText(text)));
  driver.function('nf_join_sums', pure, (high: bigint | null, low: bigint | null, scale: bigint) =>
    toWide(inRange(new Big(`${(high ?? 0n) * BigInt(SUM_SPLIT) + (low ?? 0n)}e-${scale}`))),
  );
  driver.aggregate<unknown>('nf_sum', {
    start: () => new Big(0),
    step: (sum, next) => (next === null ? sum : (sum as Big).plus(fromText(next as string))),
    // With this, it can be a window function.
    inverse: (sum, last) => (last === null ? sum : (sum as Big).minus(fromText(last as string))),
    result: (sum) => toWide(inRange(sum as Big)),
  });
  driver.function('nf_in_time', { varargs: true }, () => (checkTime(), 1));
}

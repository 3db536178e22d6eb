import { DAY_COUNTS } from './day-counts.ts';
import { NUMBER_FUNCTIONS } from './number-functions.ts';
import { TEXT_FUNCTIONS } from './text-functions.ts';
import { TIME_FUNCTIONS } from './time-functions.ts';

/** The meaning of every function on plain values. SQLite calls these very functions for what it lacks. */
export const FUNCTIONS = { ...NUMBER_FUNCTIONS, ...TEXT_FUNCTIONS, ...TIME_FUNCTIONS, ...DAY_COUNTS };

export type FunctionName = keyof typeof FUNCTIONS;

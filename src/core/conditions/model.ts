/** A condition as people build it: sentences in groups. `read.ts` makes one from text, and `print.ts` writes it. */
import type { FieldValue } from '../protocol/records.ts';
import type { OperatorName } from './operators.ts';

export const UNITS = ['days', 'months', 'years', 'hours', 'minutes'] as const;

/** Moves a date or time, as in `today - days(GRACE_DAYS)`. */
export interface Shift {
  sign: '+' | '-';
  amount: Term;
  unit: (typeof UNITS)[number];
}

/** A name, followed through refs: `total`, `me.manager`, `old.status`, `input.reason`, `today`, `db.booking`. */
export interface PathTerm {
  kind: 'path';
  path: string;
  shift?: Shift;
}

/** A condition on each record of a list, which it calls `item`. */
export interface ItemTest {
  item: string;
  where: Group;
}

/** The count of a list, the total or an extreme of its field `of`, or with `filter` the records themselves. */
export interface ListTerm {
  kind: 'list';
  operation: 'size' | 'sum' | 'min' | 'max' | 'filter';
  path: string;
  of?: string;
  only?: ItemTest;
}

export type Term =
  | PathTerm
  | ListTerm
  /** A typed or picked value. It is null until there is one, and while what is typed `isFaulty`. */
  | { kind: 'value'; value: FieldValue; isFaulty?: boolean }
  | { kind: 'formula'; text: string };

interface Written {
  /** The text that it was read from. Whoever changes a clause leaves this out. */
  source?: string;
}

/** One sentence: "Total is at most 1,000", or "Lines has at least one where …". */
export interface Test extends Written {
  kind: 'test';
  /** Null until one is picked. */
  subject: PathTerm | ListTerm | null;
  operator: OperatorName;
  operand?: Term;
  each?: ItemTest;
}

export interface Group extends Written {
  kind: 'group';
  /** Whether one clause is enough. */
  any: boolean;
  denied: boolean;
  clauses: Clause[];
}

/** What cannot be drawn as a sentence. */
export interface TextClause {
  kind: 'text';
  text: string;
}

export type Clause = Test | Group | TextClause;

/** Stands in the text for what has not been chosen yet. Nothing has this name, so such a text cannot be saved. */
export const GAP = '___';

export const QUOTED = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'/gs;

export const isUnfinished = (text: string): boolean => /\b___\b/.test(text.replace(QUOTED, ''));

export const NO_VALUE: Term = { kind: 'value', value: null };
export const BLANK_TEST: Test = { kind: 'test', subject: null, operator: 'is' };

export const pathTerm = (path: string): PathTerm => ({ kind: 'path', path });

export const allOf = (...clauses: Clause[]): Group => ({ kind: 'group', any: false, denied: false, clauses });

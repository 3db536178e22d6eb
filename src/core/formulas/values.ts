/** A translated part of a formula. */
import Big from 'big.js';
import type { Vocabulary } from '../conditions/vocabulary.ts';
import type { FieldSpec } from '../fields/field-spec.ts';
import type { ValueKind } from '../fields/field-type.ts';
import { isDecimal, valueKindOf } from '../fields/field-types.ts';
import type { Limits } from '../limits.ts';
import { fault, type Span } from './faults.ts';
import type { Formula, Notation } from './formula.ts';
import { fill, treeOf, type Tree } from './tree.ts';

/** What is known of the columns of a workbook whose formulas are translated. */
export interface Workbook {
  /** What the translation gave for a column that is a formula itself. It tells what the column's empty cells stand for. */
  resultOf: (field: FieldSpec) => Value | undefined;
  /** For a column of durations, how many of its units make a day. */
  perDay?: (field: FieldSpec) => number | undefined;
}

export interface FormulaContext extends Notation {
  vocabulary: Vocabulary;
  limits: Limits;
  /** Whether an empty number counts as 0 and errors spread, as in a spreadsheet. Otherwise both are just empty. */
  emptyIsZero: boolean;
  /**
   * Set for a formula that a workbook has, and that must give what it gave there, even where someone who types it would
   * rather be told of a mistake: dates, times and digits are numbers, and a path through an empty link is an error.
   */
  workbook?: Workbook;
  /** Inside a total: the list that it runs over, as an expression, and the name of its item. */
  range?: { list: string; item: string };
  /** Collects the errors that the part which is being translated passes on. */
  failures?: Failure[];
  /** Is told the label of each text that turns out to be a choice. */
  onChoice?: (text: Span, label: string) => void;
}

/** A case in which a spreadsheet has an error, and we have an empty value. */
export interface Failure {
  /** `missing` is a look-up that finds nothing. `date` is a calculation with an empty date, where a spreadsheet takes 1900. */
  kind: 'missing' | 'date' | 'other';
  test: Tree;
  /** Whether a part of an expression is known to be empty in this case. */
  empties: (part: Tree) => boolean;
  /** Set where `IFERROR` has dealt with it, and it is only kept for `lacksDate`. */
  isCaught?: boolean;
}

export interface Value {
  tree: Tree;
  /** Null for `""`, which goes with every kind. */
  kind: ValueKind | null;
  at: Formula;
  /** A number's places. A quotient has none. */
  scale?: number;
  /** The field whose currency, unit, choices or target it has. */
  like?: FieldSpec;
  /** Whether it can be empty without being an error. */
  mayBeEmpty?: boolean;
  /** Whether it is `""` when it is empty, and not a blank cell. */
  emptyIsText?: boolean;
  /** Whether it is a workbook's cell with a formula in it, which is never blank. */
  isFormula?: boolean;
  /** Whether it is a text that can stand for a number, since a cell holds either. */
  isMixed?: boolean;
  failures?: Failure[];
  /** For a length of time: how many of the tree's units make a day, which is a spreadsheet's unit. */
  perDay?: number;
  /** A number that it is never below. */
  least?: number;
  /** Set where it is a number that was typed. */
  number?: Big;
  /** Set where it is a text that was typed. */
  text?: string;
}

/** `wanted` says what a text means that stands as the result: a choice, a date or a time. */
export type Translate = (formula: Formula, context: FormulaContext, wanted?: FieldSpec) => Value;

export type Implementation = (
  call: Formula,
  context: FormulaContext,
  translate: Translate,
  wanted?: FieldSpec,
) => Value;

export function requireArguments(call: Formula, fits: (count: number) => boolean): void {
  if (!fits(call.args.length)) fault('arguments', call, { name: call.value });
}

export const made = (kind: ValueKind, tree: Tree, at: Formula, more?: Partial<Value>): Value => ({
  kind,
  tree,
  at,
  ...more,
});

/** A text that is worked out, and so may have no characters. */
export const madeText = (tree: Tree, at: Formula): Value =>
  made('text', tree, at, { mayBeEmpty: true, emptyIsText: true });

export const emptyValue = (at: Formula): Value => ({ kind: null, tree: fill('null'), at, mayBeEmpty: true });

export const textValue = (text: string, at: Formula): Value =>
  text === '' ? { ...emptyValue(at), emptyIsText: true } : made('text', treeOf('text', text), at, { text });

export function numberValue(digits: string, at: Formula): Value {
  const number = new Big(digits);
  const plain = /^-?(0|[1-9]\d*)(\.\d+)?$/.test(digits) ? digits.replace('-', '') : number.abs().toFixed();
  const tree = fill(number.lt(0) ? '-_1' : '_1', treeOf('number', plain));
  return made('number', tree, at, {
    number,
    least: number.toNumber(),
    scale: plain.split('.')[1]?.length ?? 0,
  });
}

export const truthValue = (truth: boolean, at: Formula): Value => made('boolean', fill(String(truth)), at);

export const fieldValue = (field: FieldSpec, tree: Tree, at: Formula, mayBeEmpty: boolean): Value =>
  made(valueKindOf(field), tree, at, { like: field, mayBeEmpty, scale: isDecimal(field) ? field.scale : 0 });

export const clockValue = (clock: string, at: Formula): Value =>
  made('time', fill('time(_1)', treeOf('text', clock.replace(/^(..:..):00$/, '$1'))), at);

export const dayValue = (date: string, at: Formula): Value =>
  made('date', fill('date(_1)', treeOf('text', date)), at);

export const isDated = ({ kind }: Pick<Value, 'kind'>): boolean => kind === 'date' || kind === 'datetime';

export const wrongKind = ({ at, kind }: Value, wanted: ValueKind): never =>
  fault('wrongKind', at, { found: kind ?? 'text', wanted });

/** What a value is that is one of these, or their sum. They are `alike`. */
export function oneOf(values: Value[], tree: Tree, at: Formula, mayBeEmpty?: boolean): Value {
  const filled = values.filter(({ kind }) => kind !== null);
  const kind = filled.some((one) => one.kind === 'datetime') ? 'datetime' : (filled[0]?.kind ?? null);
  const scales = filled.map(({ scale }) => scale);
  const scale = scales.includes(undefined) ? undefined : Math.max(0, ...(scales as number[]));
  const likes = filled.flatMap(({ like }) => like ?? []);
  const measured = likes.filter(({ currency, unit }) => currency ?? unit);
  const like = measured[0] ?? likes[0];
  const agree =
    kind === 'number'
      ? measured.every(({ currency, unit }) => currency === like?.currency && unit === like?.unit)
      : filled.every((one) => one.like?.type === like?.type || (one.like?.values && like?.values));
  return { kind, tree, at, scale, mayBeEmpty, like: agree ? like : undefined, perDay: filled[0]?.perDay };
}

/** What a column's validation and format say of its type, beyond what its values show. */
import { asSeen, choiceFinder } from '../../core/values/read-choice.ts';
import {
  hasChoices,
  isBoolean,
  isDecimal,
  isFreeLine,
  isInteger,
  isOnAScale,
  valueKindOf,
} from '../../core/fields/field-types.ts';
import { validationMessages } from '../../core/messages/topics.ts';
import type { ProposedColumn } from '../../core/protocol/proposal.ts';
import { inNaturalOrder } from '../first-app/value-order.ts';
import { hasAny, STATUS_WORDS } from '../header-words.ts';
import {
  choiceValues,
  decimalOptions,
  fittingTypes,
  guessType,
  holdsWords,
  type ColumnFacts,
  type TypeGuess,
  type ValueType,
} from '../infer/column-type.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { textOf } from '../read/source.ts';
import type { SheetColumn, SheetTable } from '../table/table.ts';
import { ownCell, type ColumnValidation } from './column-validation.ts';

/** With more values than this beside its list, a column is no choice. */
const MOST_UNLISTED = 20;
const SEVERAL_ROWS = 5;

/** As if the column held the values that the sheet expects in it. A workbook spells them in one way. */
function expectedFacts(facts: ColumnFacts): ColumnFacts | undefined {
  const { expected } = facts.column;
  return (
    expected && { ...facts, column: { ...facts.column, profile: expected }, decimal: { value: 'point' } }
  );
}

export const listedTexts = ({ validation }: SheetColumn): string[] => [
  ...new Set((validation?.list?.cells ?? []).map((cell) => asSeen(textOf(cell).trim()))),
];

/** For a text, the value of the column's list that it spells in whatever letter case, as an import would take it. */
export function listedFinder(column: SheetColumn): (text: string) => string | undefined {
  const values = listedTexts(column).map((value) => ({ value, label: value }));
  const find = choiceFinder({ name: '', label: '', type: 'choice', required: false, values });
  return (text) => (find(text)[0]?.values.length === 1 ? find(text)[0]!.values[0] : undefined);
}

/** A choice's values: those of its list, and then any others that its rows have. */
export function valuesOf({
  column,
  markers,
  words,
}: Pick<DraftColumn, 'column' | 'markers' | 'words'>): string[] {
  const find = listedFinder(column);
  const others = (choiceValues(column, markers) ?? []).filter((text) => find(text) === undefined);
  return [...listedTexts(column), ...inNaturalOrder(others, words)];
}

/** Whether not one of several rows has a value of the list, which then was pasted into the wrong column. */
export function isMisplaced(column: SheetColumn): boolean {
  const { filled, values } = column.profile;
  const find = listedFinder(column);
  const isWords = listedTexts(column).some((text) => /\p{L}/u.test(text));
  return (
    isWords && filled >= SEVERAL_ROWS && [...(values?.keys() ?? [])].every((text) => find(text) === undefined)
  );
}

/** Whether the column can be a choice of its list's values, however many those are. */
export function fitsList({ column }: ColumnFacts): boolean {
  const { values, multiline } = column.profile;
  const find = listedFinder(column);
  if (!column.validation?.list?.cells || !values || multiline) return false;
  return [...values.keys()].filter((text) => find(text) === undefined).length <= MOST_UNLISTED;
}

function listType(facts: ColumnFacts, fitting: ValueType[], own: ValueType): ValueType | undefined {
  const { list, alert } = facts.column.validation!;
  const expected = expectedFacts(facts);
  if (!list || !expected || isMisplaced(facts.column)) return undefined;
  const named = guessType(expected, fittingTypes(expected)).type;
  const isEmpty = facts.column.profile.filled === 0;
  if (isOnAScale({ type: named }) && (isEmpty || isOnAScale({ type: own })))
    return isEmpty || (isInteger({ type: own }) && isDecimal({ type: named })) ? named : own;
  if (list.key) return hasChoices({ type: own }) ? 'text' : own;
  const isTick = listedTexts(facts.column).every((text) => /^(true|false|[01])$/i.test(text));
  if (isBoolean({ type: named }) && isTick && fitting.includes('boolean')) return 'boolean';
  // A choice cannot take a value after a warning.
  return alert === 'warning' || alert === 'information' || !fitsList(facts) ? 'text' : 'choice';
}

function validatedType(facts: ColumnFacts, fitting: ValueType[], own: ValueType): ValueType | undefined {
  const validation = facts.column.validation!;
  const { profile, expected = profile } = facts.column;
  const isEmpty = profile.filled === 0;
  switch (validation.type) {
    case 'list':
      return listType(facts, fitting, own);
    case 'whole':
      return expected.number.units.length > 0 || (validation.alert !== 'stop' && isDecimal({ type: own }))
        ? 'decimal'
        : 'integer';
    case 'decimal':
      return 'decimal';
    case 'date':
      return isEmpty && valueKindOf({ type: own }) !== 'datetime' ? 'date' : undefined;
    case 'time':
      return isEmpty && !isDecimal({ type: own }) ? 'time' : undefined;
    case 'textLength':
      return isInteger({ type: own }) || isBoolean({ type: own }) ? 'text' : undefined;
    case 'custom':
    case 'none':
      return isEmpty && holdsWords(own) && asksForNumber(validation) ? 'decimal' : undefined;
  }
}

const asksForNumber = (validation: ColumnValidation): boolean =>
  new RegExp(String.raw`^(AND\()?ISNUMBER\(\$?${ownCell(validation)}\)`, 'i').test(
    validation.formulas[0] ?? '',
  );

/** A workbook that has validations says itself what is limited. Only a status is a choice without a list, for its board. */
export function withoutOwnLimit({ words }: ColumnFacts, guess: TypeGuess, file: SheetTable[]): TypeGuess {
  const isFree =
    hasChoices(guess) &&
    !hasAny(words.slice(-1), STATUS_WORDS) &&
    file.some(({ columns }) => columns.some(({ validation }) => validation));
  return isFree ? { type: 'text' } : guess;
}

/** The guess for a column in the light of its format and its validation. */
export function declaredType(
  facts: ColumnFacts,
  fitting: ValueType[],
  guess: TypeGuess,
  isOff: boolean,
): TypeGuess {
  const { column } = facts;
  const messages = validationMessages(column);
  const expected = column.profile.filled === 0 && !column.validation?.list ? expectedFacts(facts) : undefined;
  const formatted = expected && guessType(expected, fittingTypes(expected)).type;
  const own =
    formatted && !isFreeLine({ type: formatted })
      ? { type: formatted, evidence: messages.typeOfFormat }
      : guess;
  if (!column.validation) return own;
  const wanted = validatedType(facts, fitting, own.type);
  const type = fitting.find((one) => one === wanted) ?? own.type;
  // A choice would refuse what the validation takes.
  if (hasChoices({ type }) && (isOff || wanted !== type)) return { type: 'text' };
  return type === own.type && !hasChoices({ type }) && column.profile.filled > 0 ? own : { type };
}

/** A decimal's scale and unit, with room for the values that the sheet expects. */
export function declaredOptions(facts: ColumnFacts): Pick<ProposedColumn, 'scale' | 'currency' | 'unit'> {
  const [own, expected] = [decimalOptions(facts), expectedFacts(facts)];
  if (!expected) return own;
  if (facts.column.profile.filled === 0) return decimalOptions(expected);
  return { ...own, scale: Math.max(own.scale!, expected.column.profile.number.point.exactPlaces) };
}

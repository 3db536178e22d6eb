/** The type and the places of a field that a formula fills or reads. */
import {
  isDecimal,
  isInteger,
  isMultiline,
  isNumeric,
  isWrittenText,
  valueKindOf,
} from '../../core/fields/field-types.ts';
import { DECIMAL_DIGITS, DEFAULT_SCALE } from '../../core/fields/numbers.ts';
import type { Value } from '../../core/formulas/values.ts';
import type { ProposedColumn } from '../../core/protocol/proposal.ts';
import { hasAny, MONEY_WORDS } from '../header-words.ts';
import type { ValueType } from '../infer/column-type.ts';
import type { DraftColumn } from '../infer/draft.ts';
import { durationUnit } from '../infer/duration-column.ts';
import { isUnformatted, numberFit } from '../infer/number-column.ts';
import { refuse } from './obstacles.ts';
import { callNode, isCall, numberNode, textNode, type Node } from './nodes.ts';
import { isMarker } from '../values/null-markers.ts';

export type NumberKeys = Pick<ProposedColumn, 'scale' | 'places' | 'currency' | 'unit'>;
export type ResultKeys = NumberKeys & { type: ValueType };

/** The places of a quotient, and of one that other formulas go on to calculate with. From `plain` on, no zeros pad a number. */
const PLACES = { result: 6, read: 9, plain: 3 };
/** A column leaves room for values that are ten thousand times its largest. */
const SPARE_DIGITS = 4;

function finePlaces(column: DraftColumn, isRead: boolean): number {
  const room = DECIMAL_DIGITS - SPARE_DIGITS - numberFit(column).wholeDigits;
  return Math.max(DEFAULT_SCALE, Math.min(room, isRead ? PLACES.read : PLACES.result));
}

/** More places for a column that formulas read, where loading would round its values or the workbook takes finer ones. */
export function unroundedKeys(
  column: DraftColumn,
  { scale = 0, type, currency, unit }: ProposedColumn,
): NumberKeys | undefined {
  const isRounded =
    numberFit(column).computed > 0 || (durationUnit(column) !== null && scale > DEFAULT_SCALE);
  const fine = finePlaces(column, true);
  if (!isDecimal({ type }) || fine <= scale) return undefined;
  if (isRounded) return { scale: fine, places: scale };
  if (currency || durationUnit(column)) return undefined;
  // A share that is shown as 3.5% may be 3.75%.
  if (scale < DEFAULT_SCALE) return { scale: DEFAULT_SCALE, places: unit === '%' ? undefined : scale };
  const isPlain = isUnformatted(column) && !unit && !hasAny(column.words, MONEY_WORDS);
  return isPlain && scale < PLACES.plain ? { scale: PLACES.plain } : undefined;
}

interface Use {
  isRead: boolean;
  /** Whether values that were typed over the formula must fit too. */
  hasTyped: boolean;
}

function numberKeys(value: Value, column: DraftColumn, plain: ProposedColumn, use: Use): ResultKeys {
  const { shownPlaces } = column.column.profile.number;
  if (value.scale === 0 && !isDecimal(plain)) return { type: 'integer' };
  const unit = plain.unit;
  const currency = plain.currency ?? (unit ? undefined : value.like?.currency);
  const fine = finePlaces(column, use.isRead);
  const isExact = value.scale !== undefined && value.scale <= fine;
  const isMoney = currency !== undefined || (!unit && hasAny(column.words, MONEY_WORDS));
  const usual = Math.min(plain.scale ?? 0, value.scale ?? 4, 4);
  const places =
    shownPlaces ?? (isMoney || unit ? DEFAULT_SCALE : Math.max(usual, isExact ? 0 : DEFAULT_SCALE));
  const { min, max } = numberFit(column);
  const isTiny = Math.max(-min, max) < 0.001;
  const needed = isExact ? value.scale! : Math.max(fine, isTiny ? (plain.scale ?? 0) : 0);
  const scale = Math.max(needed, Math.min(places, fine), use.hasTyped ? (plain.scale ?? 0) : 0);
  const shown = isExact && shownPlaces === null && !isMoney ? scale : places;
  return { type: 'decimal', scale, places: shown < scale ? shown : undefined, currency, unit };
}

/** `plain` is the field that the column's values alone would give. */
export function resultKeys(value: Value, column: DraftColumn, plain: ProposedColumn, use: Use): ResultKeys {
  const { kind } = value;
  const stated = column.correction.type;
  if (kind === 'record' || column.target) return refuse('unsupported');
  if (stated && (valueKindOf(plain) !== kind || plain.values)) refuse('otherType');
  if (kind === 'number')
    return stated && isInteger(plain) ? { type: stated } : numberKeys(value, column, plain, use);
  if (kind !== 'text' && kind !== null) return { type: kind };
  // A formula may give any text, so its field is no choice.
  return { type: isWrittenText(plain) || isMultiline(plain) ? column.type : 'text' };
}

const RESULTS: Record<string, (index: number) => boolean> = {
  IF: (index) => index > 0,
  IFS: (index) => index % 2 === 1,
  IFERROR: () => true,
  IFNA: () => true,
  XLOOKUP: (index) => index === 3,
};

/** Among numbers or dates, a result such as "-" stands for an empty cell, as it does when such a cell is typed. */
export function withPlainResults(node: Node, column: DraftColumn): Node {
  if (node.kind === 'text' && node.value !== '') {
    const text = node.value.trim();
    if (text === '' || (valueKindOf(column) !== 'text' && isMarker(text))) return textNode('');
    return isNumeric(column) && /^-?\d{1,15}(\.\d+)?$/.test(text) ? numberNode(Number(text)) : node;
  }
  // A link's cell shows its caption, unless the column was read as its addresses.
  if (isCall(node, 'HYPERLINK'))
    return node.args.at(column.column.position === column.column.forms?.position ? -1 : 0) ?? node;
  const isResult = node.kind === 'call' ? RESULTS[node.value] : undefined;
  if (!isResult) return node;
  return callNode(
    node.value,
    ...node.args.map((arg, index) => (isResult(index) ? withPlainResults(arg, column) : arg)),
  );
}

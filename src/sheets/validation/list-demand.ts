import Big from 'big.js';
import {
  hasChoices,
  isBoolean,
  isDecimal,
  isInteger,
  isOnAScale,
  valueKindOf,
} from '../../core/fields/field-types.ts';
import { fill, pathTree, treeOf, type Tree } from '../../core/formulas/tree.ts';
import { validationMessages } from '../../core/messages/topics.ts';
import { asSeen } from '../../core/values/read-choice.ts';
import { WallClock } from '../../core/values/wall-clock.ts';
import { holdsWords } from '../infer/column-type.ts';
import { isMultiple, spellingOf, type DraftColumn } from '../infer/draft.ts';
import { tableLabels } from '../infer/labels.ts';
import { textOf, type SheetCell } from '../read/source.ts';
import { cellReader, keyText } from '../values/cell-reader.ts';
import type { ListedValues } from './column-validation.ts';
import { joined, numberTree, textTree } from './condition.ts';
import { declaredOptions, isMisplaced, listedFinder, listedTexts, valuesOf } from './declared-type.ts';
import { rowsWhere, textIn, type Demand, type NotCarried, type ValidatedColumn } from './demand.ts';
import { oneOf, plainIn } from './rule-wording.ts';

const among = (value: Tree, items: Tree[]): Tree =>
  items.length === 1
    ? fill('_1 == _2', value, items[0]!)
    : treeOf('in', '', value, treeOf('list', '', ...items));

const textsOf = (cells: SheetCell[]): Tree[] => cells.map((cell) => textTree(asSeen(textOf(cell).trim())));

/** A list of numbers, dates or times. Whole numbers without a gap are a range. */
function onAScale({ draft, timezone }: ValidatedColumn, cells: SheetCell[]): Demand | NotCarried {
  const kind = valueKindOf(draft);
  const field = {
    name: '',
    label: '',
    required: false,
    type: draft.type,
    ...(isDecimal(draft) && declaredOptions(draft)),
  };
  const spelling = {
    ...spellingOf(draft),
    decimal: 'point' as const,
    units: draft.column.expected?.number.units,
  };
  const parsed = cells.map(cellReader(field, spelling, { clock: new WallClock(timezone) }));
  const values = parsed.flatMap((one) => (one.ok && one.value !== null ? [String(one.value)] : []));
  if (values.length === 0) return { reason: 'otherValues' };
  const own = pathTree(draft.field);
  if (kind !== 'number')
    return {
      condition: among(
        own,
        values.map((one) => fill(`${kind}(_1)`, textTree(one))),
      ),
    };
  const [least, most] = [Math.min, Math.max].map((pick) => new Big(pick(...values.map(Number)))) as [
    Big,
    Big,
  ];
  const isRange = isInteger(draft) && values.length > 2 && most.minus(least).eq(new Set(values).size - 1);
  return {
    condition: isRange
      ? fill('_1 >= _2 && _1 <= _3', own, numberTree(least), numberTree(most))
      : among(
          own,
          values.map((one) => numberTree(new Big(one))),
        ),
  };
}

function dependent(
  draft: DraftColumn,
  { position, lists }: NonNullable<ListedValues['depends']>,
): Demand | undefined {
  const other = draft.parent.columns.find(({ column }) => column.position === position);
  if (!other || isMultiple(other) || !holdsWords(other.target?.type ?? other.type) || other.formula?.carried)
    return undefined;
  const subject = pathTree(other.target ? `${other.field}.${other.target.field}` : other.field);
  const cases = [...lists]
    .filter(([text]) => other.target || !hasChoices(other) || valuesOf(other).includes(asSeen(text)))
    .map(([text, cells]) =>
      fill('_1 == _2 && _3', subject, textTree(asSeen(text)), among(pathTree(draft.field), textsOf(cells))),
    );
  return {
    condition: joined('||', cases),
    readsMore: true,
    words: (place) =>
      validationMessages(place.language).must.goWith({
        label: plainIn(place, place.column.label),
        other: plainIn(place, place.table.columns[other.id]!.label),
      }),
  };
}

/** The list is another table's key. Where some rows name none of its records, the column is no link. */
async function inTable(draft: DraftColumn, key: DraftColumn): Promise<Demand> {
  const { entity } = key.parent;
  const words: Demand['words'] = (place) =>
    validationMessages(place.language).must.inTable({
      label: plainIn(place, place.column.label),
      table: plainIn(place, tableLabels(key.parent).plural),
    });
  if (draft.target) return { words };
  const item = draft.field === entity.charAt(0) ? 'record' : entity.charAt(0);
  const isMissing = (text: string): boolean => text !== '' && !key.column.profile.distinct.has(keyText(text));
  return {
    condition: fill(`db.${entity}.exists(${item}, ${item}.${key.field} == ${draft.field})`),
    brokenRows: await rowsWhere(draft.parent, (row) => isMissing(textIn(draft, row))),
    readsMore: true,
    words,
  };
}

export async function listDemand(validated: ValidatedColumn): Promise<Demand | NotCarried> {
  const { draft, validation } = validated;
  const { list } = validation;
  if (!list) return { reason: 'noList' };
  if (list.isSummary) return { reason: 'summary' };
  const key = draft.listedIn;
  if (
    key &&
    !key.target &&
    (draft.target?.parent === key.parent || (!draft.target && valueKindOf(key) === valueKindOf(draft)))
  )
    return inTable(draft, key);
  if (isMultiple(draft)) return { reason: 'otherValues' };
  if (!list.cells) return { reason: 'longList' };
  if (isMisplaced(draft.column)) return { reason: 'misplaced' };
  if (isOnAScale(draft) && !draft.target) return onAScale(validated, list.cells);

  const listed = listedTexts(draft.column);
  const words: Demand['words'] = (place) => plainIn(place, oneOf(place.column.label, listed, place.language));
  if (isBoolean(draft) && !draft.target) return { words };
  const depends = list.depends && !draft.target && dependent(draft, list.depends);
  if (depends) return depends;
  const isChoice = hasChoices(draft) && !draft.target;
  const find = isChoice ? listedFinder(draft.column) : (text: string) => listed.find((one) => one === text);
  const held = draft.target ? [...(draft.target.column.profile.values?.keys() ?? [''])] : valuesOf(draft);
  // Where the workbook shows no error, its list only offers values.
  if ((isChoice && validation.alert === 'none') || ((isChoice || draft.target) && held.every(find)))
    return { words };
  if (valueKindOf(draft.target ?? draft) !== 'text') return { reason: 'otherValues' };
  const own = pathTree(draft.target ? `${draft.field}.${draft.target.field}` : draft.field);
  const isUnlisted = (text: string): boolean => text !== '' && find(text) === undefined;
  return {
    condition: among(own, listed.map(textTree)),
    brokenRows: await rowsWhere(draft.parent, (row) => isUnlisted(textIn(draft, row))),
    words,
  };
}

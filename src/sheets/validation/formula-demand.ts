/** The demands of bounds and of custom formulas. */
import Big from 'big.js';
import {
  hasChoices,
  isDated,
  isDecimal,
  isFreeLine,
  isNumeric,
  valueKindOf,
} from '../../core/fields/field-types.ts';
import { fill, pathTree, type Tree } from '../../core/formulas/tree.ts';
import { validationMessages } from '../../core/messages/topics.ts';
import { isMultiple, type DraftColumn } from '../infer/draft.ts';
import { columnOf } from '../read/xlsx-references.ts';
import { isNumberText, ownCell } from './column-validation.ts';
import { compared, joined, literalFor, numberTree, SIGNS, TRUE } from './condition.ts';
import { rowsWhere, textIn, type Demand, type NotCarried, type ValidatedColumn } from './demand.ts';
import { plainIn } from './rule-wording.ts';

const SHEET_SIGNS: Record<string, string | undefined> = { '==': '=', '!=': '<>' };
/** `COUNTIF(A:A,A2)=1`, or `COUNTIFS` of several such pairs. */
const COUNTS_ONCE = /^COUNTIFS?\((.*)\)(?:=1|<=1|<2)$/i;
const OWN_COLUMN = /^\$?([A-Z]{1,3})\$?\d*:\$?\1\$?\d*,\$?\1(\d+)(?:,|$)/i;

/** A check compares with every other record, where a `unique` rule has an index. */
const MOST_COMPARED = 10_000;

async function translated(
  { draft, validation, formulas }: ValidatedColumn,
  text: string,
): Promise<Tree | NotCarried> {
  const { row, position } = validation;
  const result = await formulas.translate({ text, row, position }, draft.parent.table.source, draft.parent);
  if ('reason' in result) return { reason: 'untranslated', detail: result.reason };
  const { kind, tree } = result.value;
  return kind === 'boolean' ? tree : kind === 'number' ? fill('_1 != 0', tree) : { reason: 'untranslated' };
}

function fitsType({ draft, validation: { type } }: ValidatedColumn): boolean {
  if (draft.target) return false;
  if (type === 'textLength') return valueKindOf(draft) === 'text' && !hasChoices(draft);
  return (
    isNumeric(draft) || (type === 'date' ? isDated(draft) : type === 'time' && valueKindOf(draft) === 'time')
  );
}

export async function boundsDemand(validated: ValidatedColumn): Promise<Demand | NotCarried> {
  const { draft, validation } = validated;
  const { type, operator, formulas: bounds, date1904 } = validation;
  if (!fitsType(validated)) return { reason: 'otherType' };
  const signs = SIGNS[operator];
  const [own, isLength] = [pathTree(draft.field), type === 'textLength'];
  const parts: Tree[] = [];
  for (const [index, sign] of signs.entries()) {
    const bound = bounds[index];
    if (bound === undefined) {
      parts.push(TRUE);
    } else if (isNumberText(bound)) {
      const limit = isLength ? numberTree(new Big(bound)) : literalFor(draft, bound, date1904);
      // An empty cell is never tested, so every text has one character.
      const isIdle =
        isLength && operator !== 'notBetween' && Number(bound) <= ({ '>=': 1, '>': 0 }[sign] ?? -1);
      parts.push(isIdle ? TRUE : compared(isLength ? fill('_1.size()', own) : own, sign, limit));
    } else {
      const value = isLength ? `LEN(${ownCell(validation)})` : ownCell(validation);
      const part = await translated(validated, `${value}${SHEET_SIGNS[sign] ?? sign}(${bound})`);
      if ('reason' in part) return part;
      parts.push(part);
    }
  }
  const isWhole = type === 'whole' && isDecimal(draft) ? [fill('_1 == floor(_1)', own)] : [];
  return {
    condition: joined('&&', [...isWhole, joined(operator === 'notBetween' ? '||' : '&&', parts)]),
    readsMore: !bounds.slice(0, signs.length).every(isNumberText),
  };
}

/** The columns in which the formula allows no duplicates, if that is all it does. */
function uniqueColumns({ draft, validation }: ValidatedColumn): DraftColumn[] | undefined {
  let rest = COUNTS_ONCE.exec(validation.formulas[0]!.replaceAll(' ', ''))?.[1];
  const columns: DraftColumn[] = [];
  while (rest) {
    const [pair, letters, row] = OWN_COLUMN.exec(rest) ?? [];
    const column = letters && draft.parent.columns.find((one) => one.column.position === columnOf(letters));
    if (!column || isMultiple(column) || Number(row) !== validation.row || column.formula?.carried)
      return undefined;
    columns.push(column);
    rest = rest.slice(pair!.length);
  }
  return columns.includes(draft) ? columns : undefined;
}

/**
 * A `unique` rule holds for all records at all times, and tells `ab` from `AB`, which `COUNTIF` does not. So a check
 * takes its place for texts, and where some rows are alike already.
 */
async function uniqueDemand(draft: DraftColumn, columns: DraftColumn[]): Promise<Demand> {
  const seen = new Set<string>();
  const brokenRows = await rowsWhere(draft.parent, (row) => {
    const texts = columns.map((column) => textIn(column, row).toLowerCase());
    return !texts.includes('') && seen.size === seen.add(JSON.stringify(texts)).size;
  });
  const words: Demand['words'] = (place) => {
    const labels = columns.map(({ id }) => place.table.columns[id]!.label).join(', ');
    return plainIn(place, validationMessages(place.language).must.unique({ labels }));
  };
  const hasCase = (column: DraftColumn): boolean => isFreeLine(column) && !column.target;
  const needsCheck = columns.some(hasCase) && draft.parent.table.rows <= MOST_COMPARED;
  if (brokenRows.length === 0 && !needsCheck) return { unique: columns, brokenRows, words };
  const same = columns
    .map((one) => `other.${one.field}${hasCase(one) ? `.isLike(${one.field})` : ` == ${one.field}`}`)
    .join(' && ');
  return { condition: fill(`!others.exists(other, ${same})`), brokenRows, readsMore: true, words };
}

export async function customDemand(validated: ValidatedColumn): Promise<Demand | NotCarried> {
  const [formula] = validated.validation.formulas;
  if (formula === undefined) return { reason: 'noBound' };
  const unique = uniqueColumns(validated);
  if (unique) return uniqueDemand(validated.draft, unique);
  const condition = await translated(validated, formula);
  if ('reason' in condition) return condition;
  const references =
    formula
      .replace(/"[^"]*"/g, '')
      .replaceAll('$', '')
      .match(/[\p{L}_][\w.]*(?![\w.(])|TODAY|NOW/giu) ?? [];
  const own = [ownCell(validated.validation), 'TRUE', 'FALSE'];
  return { condition, readsMore: references.some((name) => !own.includes(name.toUpperCase())) };
}

import { isNumeric } from '../../core/fields/field-types.ts';
import { currencyOf } from '../../core/values/number-text.ts';
import { hasAny, ID_WORDS, setOf, singular } from '../header-words.ts';
import { distinctCount, filledCount, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import { durationUnit } from '../infer/duration-column.ts';

/** Under these words, a number is a rate, a level, a limit or a sum so far, and adding it up says nothing. */
const NOT_ADDED = setOf(
  'per each rate percent pct ratio share avg average mean median min max minimum maximum limit level target threshold ' +
    'rank rating score grade index balance running cumulative far ytd year age reorder hourly daily unitario saldo medio ' +
    'durchschnitt satz kumuliert',
);
const TOTALS = setOf(
  'total amount revenue sale turnover gross net betrag umsatz summe gesamt montant importe valor',
);
/** These are a record's own amount in a list of events, and the price of one piece in a catalogue. */
const COSTS = setOf('cost value pay salary spend spent expense budget profit fee donation kosten wert');
const EFFORTS = setOf('hours hrs days nights minutes stunden tage heures horas');
const QUANTITIES = setOf('qty quantity unit menge anzahl quantite quantidade cantidad qtd');
/** These are taken off what the record is about. */
const DEDUCTIONS = setOf('deduction tax vat discount steuer mwst rabatt');
/** "Days to hire" is a wait, of which only the average says something. */
const WAITS = setOf('to since until open late overdue old left remaining in lead');
const PRICES = setOf('price preis prix precio preco msrp mrp');

/** A total over the rows above, over a whole table or over a linked record's list, which several records then repeat. */
const SHARED_TOTAL = /\brows?_(so_far|before)\b|\b(others|\w+\.\w+)(\.filter\(.*\))?\.sum\(/;

const wordsIn = (column: DraftColumn): string[] => column.words.map(singular);

/** Whether another column says in which currency or unit each row counts, and they differ. */
function countsUnalike({ columns }: DraftTable, name: RegExp): boolean {
  return columns.some((one) => !isNumeric(one) && name.test(one.words.join(' ')) && distinctCount(one) > 1);
}

/** How much the column's sum says about its table. 0 where it says nothing. */
function rankOf(column: DraftColumn): number {
  const { parent } = column;
  const [words, [unit]] = [wordsIn(column), column.column.profile.number.units];
  if (!isNumeric(column) || column.target || column === parent.key || filledCount(column) === 0) return 0;
  const { formula } = column;
  if (formula?.carried && (formula.origin || SHARED_TOTAL.test(formula.expression))) return 0;
  if (unit === '%' || /\//.test(column.column.header + (unit ?? ''))) return 0;
  if (hasAny(words, NOT_ADDED) || hasAny(words.slice(-1), ID_WORDS)) return 0;
  const isTotal = words.includes('total');
  const isEach = hasAny(words, PRICES) || (words.length > 1 && column.words[0] === 'unit');
  if (isEach && !isTotal) return 0;
  if (durationUnit(column) || hasAny(column.words, EFFORTS)) return hasAny(words, WAITS) ? 0 : 2;
  if (hasAny(words, QUANTITIES) && currencyOf(unit ?? '') === undefined)
    return countsUnalike(parent, /^(unit|uom|unit of measure|einheit|unidade?)$/) ? 0 : 1;
  if (countsUnalike(parent, /^(currency|wahrung|devise|moneda|moeda)( code)?$/)) return 0;
  if (hasAny(words, DEDUCTIONS)) return hasAny(words, TOTALS) ? 1 : 0;
  if (hasAny(words, TOTALS)) return isTotal ? 5 : 4;
  const hasPieces = parent.columns.some(
    (one) => hasAny(wordsIn(one), QUANTITIES) || one.words.includes('stock'),
  );
  return hasAny(words, COSTS) && !hasPieces ? 3 : 0;
}

/** The columns whose sums mean something, the most telling first. Of two totals, the later one is the final one. */
export function amountsOf(draft: DraftTable): DraftColumn[] {
  return draft.columns
    .map((column) => ({ column, rank: rankOf(column) }))
    .filter(({ rank }) => rank > 0)
    .sort((a, b) => b.rank - a.rank || (a.rank === 5 ? b.column.id - a.column.id : 0))
    .map(({ column }) => column);
}

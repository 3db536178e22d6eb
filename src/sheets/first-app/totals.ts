import { sentenceCase } from '../../core/definition/names.ts';
import { isInteger, isNumeric } from '../../core/fields/field-types.ts';
import { firstAppMessages } from '../../core/messages/topics.ts';
import type { ProposedTotal } from '../../core/protocol/first-app.ts';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { hasAny, setOf, singular, wordsOf } from '../header-words.ts';
import { filledCount, isUnique, refsOf, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import type { NameAllocator } from '../infer/naming.ts';
import { amountsOf } from './amounts.ts';

const MOST_LISTS = 2;
/** Loading works a formula out for each record, which would slow a very large table down. */
const MOST_RECORDS = 50_000;
/** In so few rows, no record may be named twice by chance. */
const FEW_ROWS = 5;
const TOTAL_WORDS = setOf('total summe gesamt');
const COUNT_WORDS = setOf('count no number num anzahl');

/** Whether the parent has a figure by these words already, be it typed or computed. */
function hasFigure(parent: DraftTable, names: string[], others: ReadonlySet<string>): boolean {
  return parent.columns.some((column) => {
    const words = column.words.map(singular).filter((word) => word !== 'of');
    const isNamed = words.some((word) => names.includes(word));
    const isOnlyThat = words.every((word) => names.includes(word) || others.has(word));
    return isNumeric(column) && !column.target && column !== parent.key && isNamed && isOnlyThat;
  });
}

function totalsOver(
  ref: DraftColumn,
  tables: ProposedTable[],
  locale: string,
  hasRival: boolean,
): Omit<ProposedTotal, 'field'>[] {
  const [parent, child] = [ref.target!.parent, tables[ref.parent.id]!];
  const messages = firstAppMessages(locale);
  // An order's "order details" are its details.
  const isShortened = ref.parent.owner !== null && !ref.inverse.startsWith(child.entity);
  const list = isShortened ? sentenceCase(ref.inverse) : child.plural;
  const one = isShortened ? sentenceCase(singular(ref.inverse)) : child.label;
  const totals: Omit<ProposedTotal, 'field'>[] = [];
  if (!hasFigure(parent, [...ref.parent.subject.words, 'count'], COUNT_WORDS))
    totals.push({ label: messages.count({ one }), type: 'integer', formula: `${ref.inverse}.size()` });
  const [amount] = amountsOf(ref.parent);
  if (!amount || hasFigure(parent, [...amount.words.map(singular), 'total'], new Set(parent.subject.words)))
    return totals;
  const { label, scale, places, currency, unit } = child.columns[amount.id]!;
  const item = ref.inverse.charAt(0);
  const needsList = hasRival || hasAny(wordsOf(label), TOTAL_WORDS);
  totals.push({
    label: needsList ? messages.totalOfList({ list, amount: label }) : messages.total({ amount: label }),
    type: isInteger(amount) ? 'integer' : 'decimal',
    ...{ scale, places, currency, unit },
    formula: `${ref.inverse}.sum(${item}, ${item}.${amount.field})`,
  });
  return totals;
}

/** Whether the ref gives its target a list of several records that is plainly "its orders". */
function makesList(ref: DraftColumn): boolean {
  const isOnly = refsOf(ref.parent).every(
    (other) => other === ref || other.target!.parent !== ref.target!.parent,
  );
  const isOneToOne =
    isUnique(ref) && filledCount(ref) * 2 > ref.target!.parent.table.rows && filledCount(ref) > FEW_ROWS;
  return isOnly && !isOneToOne && ref.parent !== ref.target!.parent;
}

/** A count and a sum over each of a table's longest lists, unless one of its own formulas reads that list. */
export function totalsOf(
  parent: DraftTable,
  drafts: DraftTable[],
  tables: ProposedTable[],
  names: NameAllocator,
  locale: string,
): ProposedTotal[] {
  if (parent.table.rows > MOST_RECORDS) return [];
  const { columns } = tables[parent.id]!;
  const read = new Set(columns.flatMap(({ formula }) => formula?.expression?.match(/\w+/g) ?? []));
  const taken = new Set(columns.map(({ label }) => label.toLowerCase()));
  const refs = drafts
    .flatMap(refsOf)
    .filter((ref) => ref.target!.parent === parent && makesList(ref))
    .sort((a, b) => b.parent.table.rows - a.parent.table.rows)
    .slice(0, MOST_LISTS);
  const summed = refs.filter((ref) => amountsOf(ref.parent).length > 0);
  return refs
    .filter((ref) => !read.has(ref.inverse))
    .flatMap((ref) => totalsOver(ref, tables, locale, summed.length > 1))
    .filter(({ label }) => taken.size < taken.add(label.toLowerCase()).size)
    .map((total) => {
      const name = wordsOf(total.label).join('_');
      return { field: names.claim(/^[a-z]+_/.test(name) ? name : `total_${name}`), ...total };
    });
}

import { sentenceCase } from '../../core/definition/names.ts';
import { isInteger, isNumeric } from '../../core/fields/field-types.ts';
import { firstAppMessages } from '../../core/messages/topics.ts';
import type { ProposedTotal } from '../../core/protocol/first-app.ts';
import type { ProposedTable } from '../../core/protocol/proposal.ts';
import { hasAny, setOf, singular, wordsOf } from '../header-words.ts';
import { refsOf, type DraftColumn, type DraftTable } from '../infer/draft.ts';
import type { NameAllocator } from '../infer/naming.ts';
import { amountsOf } from './amounts.ts';

const MOST_LISTS = 2;
/** Loading works a formula out for each record, which would slow a very large table down. */
const MOST_RECORDS = 50_000;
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
): Omit<ProposedTotal, 'field'>[] {
  const [parent, child] = [ref.target!.parent, tables[ref.parent.id]!];
  const messages = firstAppMessages(locale);
  const isAlone = refsOf(ref.parent).every((other) => other === ref || other.target!.parent !== parent);
  const list = isAlone && !ref.parent.owner ? child.plural : sentenceCase(ref.inverse);
  const totals: Omit<ProposedTotal, 'field'>[] = [];
  const [amount] = amountsOf(ref.parent);
  if (!hasFigure(parent, [...ref.parent.subject.words, 'count'], COUNT_WORDS))
    totals.push({ label: messages.count({ list }), type: 'integer', formula: `${ref.inverse}.size()` });
  if (
    amount &&
    isAlone &&
    !hasFigure(parent, [...amount.words.map(singular), 'total'], new Set(parent.subject.words))
  ) {
    const { label, scale, currency, unit } = child.columns[amount.id]!;
    const item = ref.inverse.charAt(0);
    totals.push({
      label: hasAny(wordsOf(label), setOf('total summe gesamt'))
        ? messages.totalOfList({ list, amount: label })
        : messages.total({ amount: label }),
      type: isInteger(amount) ? 'integer' : 'decimal',
      ...{ scale, currency, unit },
      formula: `${ref.inverse}.sum(${item}, ${item}.${amount.field})`,
    });
  }
  return totals;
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
  const taken = new Set(columns.map(({ label }) => label.toLowerCase()));
  return drafts
    .flatMap(refsOf)
    .filter((ref) => ref.target!.parent === parent && ref.parent !== parent)
    .sort((a, b) => b.parent.table.rows - a.parent.table.rows)
    .slice(0, MOST_LISTS)
    .flatMap((ref) => totalsOver(ref, tables, locale))
    .filter(({ label }) => taken.size < taken.add(label.toLowerCase()).size)
    .map((total) => {
      const name = wordsOf(total.label).join('_');
      return { field: names.claim(/^[a-z]+_/.test(name) ? name : `total_${name}`), ...total };
    });
}

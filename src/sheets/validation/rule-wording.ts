import { isDecimal, isNumeric, isOnAScale } from '../../core/fields/field-types.ts';
import { formatFieldValue } from '../../core/format/field-value.ts';
import { chainOf, match, namesOf, type Tree } from '../../core/formulas/tree.ts';
import { validationMessages } from '../../core/messages/topics.ts';
import type { Proposal, ProposedColumn, ProposedTable } from '../../core/protocol/proposal.ts';

const OPERATORS: Record<string, string | undefined> = {
  '==': 'is',
  '!=': 'not',
  '>': 'over',
  '>=': 'least',
  '<': 'under',
  '<=': 'most',
};
const NAMED_VALUES = 12;

/** Where a rule stands, and in which language it is worded. */
export interface RulePlace {
  app: Pick<Proposal, 'locale' | 'timezone'>;
  table: ProposedTable;
  column: ProposedColumn;
  language: string | undefined;
  /** For a rule's message, in which braces are doubled and a constant shows its present value. */
  isTemplate: boolean;
}

export const escaped = (text: string): string => text.replace(/[{}]/g, '$&$&');

export const plainIn = ({ isTemplate }: RulePlace, text: string): string =>
  isTemplate ? escaped(text) : text;

function termInWords(term: Tree, place: RulePlace, isLength: boolean): string | undefined {
  const { app, table, column, isTemplate } = place;
  const plain = (text: string): string => plainIn(place, text);
  const shown = (value: string, type: ProposedColumn['type']): string => {
    const scale = isDecimal({ type }) ? (value.split('.')[1]?.length ?? 0) : undefined;
    return formatFieldValue(
      value,
      { ...column, values: undefined, name: '', required: false, type, scale },
      app,
    );
  };
  if (term.op === 'text') return plain(term.name);
  const number =
    term.op === 'number'
      ? term.name
      : term.op === '-_' && term.args[0]!.op === 'number' && `-${term.args[0]!.name}`;
  if (number) return isLength || !isDecimal(column) ? number : plain(shown(number, 'decimal'));
  if (match('date(_1)', term)?.[0]?.op === 'text') return shown(term.args[0]!.name, 'date');
  if (match('time(_1)', term)?.[0]?.op === 'text') return term.args[0]!.name;
  const name = namesOf(term)?.join('.');
  if (name === 'today') return validationMessages(place.language).today;
  if (name && /^[A-Z][A-Z\d_]*$/.test(name)) return isTemplate ? `{${name}}` : name;
  const label = table.columns.find(({ field }) => field === name)?.label;
  return label && plain(label);
}

/** A whole sentence for a condition that compares the column's value or length. Undefined for any other. */
export function demandOf(condition: Tree, place: RulePlace): string | undefined {
  const { column, language } = place;
  const messages = validationMessages(language).must;
  const label = plainIn(place, column.label);
  const isOutside = condition.op === '||';
  const parts = chainOf(isOutside ? '||' : '&&', condition).map((part) => {
    const [left, right] = part.args;
    const isLength = left !== undefined && match(`${column.field}.size()`, left) !== null;
    const isOwn = isLength || (left && namesOf(left)?.[0] === column.field);
    if (match(`${column.field} == floor(${column.field})`, part))
      return { op: 'whole', isLength, words: [''] };
    const terms = part.op === 'in' && right?.op === 'list' ? right.args : right ? [right] : [];
    return {
      op: part.op,
      isLength,
      words: isOwn ? terms.map((term) => termInWords(term, place, isLength)) : [],
    };
  });
  if (parts.some(({ words }) => words.length === 0 || words.includes(undefined))) return undefined;
  const kind = parts[0]!.isLength ? 'length' : isOnAScale(column) && !isNumeric(column) ? 'moment' : 'number';
  const [from, to] = parts.map(({ words }) => words[0]!);
  const shape = parts.map(({ op }) => op).join(' ');
  const isPair = shape === (isOutside ? '< >' : '>= <=') && parts[0]!.isLength === parts[1]!.isLength;
  if (isPair)
    return messages.between({ label, from: from!, to: to!, isOutside, isLength: kind === 'length' });
  if (isOutside) return undefined;
  const sentences = parts.map(({ op, words, isLength }) => {
    if (op === 'whole') return messages.whole({ label });
    if (op === 'in') return oneOf(label, words as string[], language);
    const operator = OPERATORS[op];
    return (
      operator &&
      messages[isLength ? 'length' : kind === 'length' ? 'number' : kind]({
        label,
        operator,
        bound: words[0]!,
      })
    );
  });
  return sentences.includes(undefined) ? undefined : sentences.join(' ');
}

export function oneOf(label: string, values: string[], language: string | undefined): string {
  const { must } = validationMessages(language);
  return values.length > NAMED_VALUES
    ? must.listed({ label, count: values.length })
    : must.oneOf({ label, values: values.join(', ') });
}

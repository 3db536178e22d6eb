import Big from 'big.js';
import type { Expression } from '../../../core/expression/expression.ts';
import { isEmail } from '../../../core/expression/types.ts';
import { traitsOf } from '../../../core/fields/field-types.ts';
import type { PivotHeading } from '../../../core/protocol/pivots.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { emailKey } from '../../../core/text/email.ts';
import { compareText } from '../../../core/text/sort-key.ts';
import { asFieldValue } from './aggregate.ts';
import { titlesOf } from './fetch.ts';
import type { Reader } from './reader.ts';

export interface Heading extends PivotHeading {
  parts: Map<FieldValue, Heading>;
}

/** The order in which a table would sort the values. Records whose titles are hidden follow the others. */
function orderOf(group: Expression, locale: string): (a: Heading, b: Heading) => number {
  const { type } = group;
  const choices = type.kind === 'text' ? type.choices?.map(({ value }): FieldValue => value) : undefined;
  const named = type.kind === 'record' ? type.entity.title : group.kind === 'field' ? group.field : null;
  const isByLength = Boolean(named && traitsOf(named).sortsByLength?.(named));
  const shown = ({ keys, title }: Heading): FieldValue => (title === undefined ? keys.at(-1)! : title);
  const rank = (heading: Heading): number =>
    heading.keys.at(-1) === null ? 2 : Number(shown(heading) === null);
  return (first, second) => {
    if (rank(first) + rank(second) > 0) return rank(first) - rank(second);
    const [a, b] = [String(shown(first)), String(shown(second))];
    if (choices) return choices.indexOf(a) - choices.indexOf(b);
    if (type.kind === 'number') return new Big(a).cmp(b);
    if (type.kind !== 'text' && type.kind !== 'record') return a < b ? -1 : 1;
    return (isByLength && a.length - b.length) || compareText(a, b, locale);
  };
}

/** The rows of a pivot, or its columns, as a tree below their total. */
export class Headings {
  readonly total: Heading = { keys: [], parts: new Map() };
  private readonly levels: Heading[][];

  constructor(private readonly groups: Expression[]) {
    this.levels = groups.map(() => []);
  }

  /** How many there are at the finest level. */
  get size(): number {
    return this.levels.at(-1)?.length ?? 1;
  }

  /** Gives the total, each subtotal and the heading itself under which these keys count. */
  add(keys: FieldValue[]): Heading[] {
    const trail = [this.total];
    for (const [level, group] of this.groups.entries()) {
      const key = asFieldValue(keys[level], group.kind === 'field' ? group.field : undefined);
      const identity = isEmail(group.type) && typeof key === 'string' ? emailKey(key) : key;
      const { parts, keys: shared } = trail.at(-1)!;
      if (!parts.has(identity)) {
        parts.set(identity, { keys: [...shared, key], parts: new Map() });
        this.levels[level]!.push(parts.get(identity)!);
      }
      trail.push(parts.get(identity)!);
    }
    return trail;
  }

  /** All of them in order, with their titles. The total is last. */
  async listed(reader: Reader, subtotals: 'before' | 'after'): Promise<Heading[]> {
    for (const [level, { type }] of this.groups.entries()) {
      if (type.kind !== 'record') continue;
      const linked = this.levels[level]!.filter(({ keys }) => keys[level] !== null);
      const ids = linked.map(({ keys }) => keys[level] as string);
      const titles = await titlesOf(reader, type.entity, ids);
      for (const [index, heading] of linked.entries()) heading.title = titles[ids[index]!] ?? null;
    }
    const orders = this.groups.map((group) => orderOf(group, reader.caller.app.locale));
    const below = ({ keys, parts }: Heading): Heading[] =>
      [...parts.values()]
        .sort(orders[keys.length])
        .flatMap((part) => (subtotals === 'before' ? [part, ...below(part)] : [...below(part), part]));
    return [...below(this.total), this.total];
  }
}

import { self } from '../../../core/expression/build.ts';
import {
  comparesEmails,
  conjuncts,
  substitute,
  usesVariable,
  type Comparison,
  type Expression,
  type ExpressionOf,
} from '../../../core/expression/expression.ts';
import { lookUpOf } from '../../../core/expression/look-ups.ts';
import type { Term } from '../dialect.ts';
import { digits, join, NOTHING, Sql, sql, where } from '../sql.ts';
import { binding, condition, derived, newAlias, newRow, value, type CompileContext } from './context.ts';
import { tableOf } from './names.ts';
import { notInTrash } from './view.ts';

/*
 * A running total, a rank or a count of duplicates compares each record with all records of its table. As a subquery it
 * would go through the table once for each record. A window function gives the results for all of them in one pass.
 */

/** A total over the record's own table. All its expressions are about `self`, which here is each row in turn. */
interface Window {
  /** What is added up. Null where rows are counted. */
  item: Expression | null;
  filters: Expression[];
  /** The values that a row must share with the record. */
  groups: { key: Expression; nullsEqual: boolean }[];
  /** How a row's value must compare with the record's. */
  order?: { key: Expression; operator: Comparison };
}

const TURNED: Record<Comparison, Comparison> = { '<': '>', '<=': '>=', '>': '<', '>=': '<=' };
const ROW = '#row';

const uses = (expression: Expression, name: string): boolean =>
  usesVariable(expression, (one) => one === name);

function isSame(a: Expression, b: Expression): boolean {
  const details = (node: Expression): unknown[] =>
    Object.entries<unknown>(node).flatMap(([key, detail]) =>
      ['operands', 'type', 'start'].includes(key) ? [] : [key === 'value' ? String(detail) : detail],
    );
  const others = details(b);
  return (
    a.operands.length === b.operands.length &&
    details(a).every((detail, index) => detail === others[index]) &&
    a.operands.every((operand, index) => isSame(operand, b.operands[index]!))
  );
}

/** Null where the list is no such total, or where an index finds its few rows faster. */
function windowOf(list: Expression, record: Term, outerItems: string[]): Window | null {
  if (record.type.kind !== 'record') return null;
  const own = self(record.type.entity);
  const asRow = ({ operands, variable }: ExpressionOf<'each'>): Expression =>
    substitute(operands[1], variable, { ...own, name: ROW } as Expression);
  const isMapped = list.kind === 'each' && list.operation === 'map';
  let source = isMapped ? list.operands[0] : list;
  if (lookUpOf(source)?.equal.length !== 0) return null;
  const tests: Expression[] = [];
  for (; source.kind === 'each'; source = source.operands[0]) tests.push(...conjuncts(asRow(source)));
  if (source.kind !== 'table' || source.entity !== record.type.entity) return null;
  const item = isMapped ? asRow(list) : null;
  if (outerItems.some((name) => uses(list, name)) || (item && uses(item, 'self'))) return null;

  const asSelf = (expression: Expression): Expression => substitute(expression, ROW, own);
  const window: Window = { item: item && asSelf(item), filters: [], groups: [] };
  for (const test of tests) {
    if (!uses(test, 'self')) {
      window.filters.push(asSelf(test));
      continue;
    }
    if ((test.kind !== 'equal' && test.kind !== 'compare') || comparesEmails(test)) return null;
    const isTurned = uses(test.operands[0], 'self');
    const [ofRow, key] = isTurned ? [test.operands[1], test.operands[0]] : test.operands;
    if (uses(ofRow, 'self') || !isSame(asSelf(ofRow), key)) return null;
    if (test.kind === 'equal') window.groups.push({ key, nullsEqual: test.nullsEqual });
    else if (window.order) return null;
    else window.order = { key, operator: isTurned ? TURNED[test.operator] : test.operator };
  }
  return window.order || window.groups.length > 0 ? window : null;
}

/** Null where the total is better left to a subquery. Only formulas and grants come here, which see all records. */
export function compileWindow(
  { operands: [list], operation, type }: ExpressionOf<'reduce'>,
  outer: CompileContext,
): Term | null {
  const { dialect, variables } = outer;
  const record = variables.get('self');
  const isTotal = type.kind === 'number' && operation !== 'first' && operation !== 'last';
  if (!isTotal || outer.view || outer.isOneRecord || !record?.alias) return null;
  const window = windowOf(
    list,
    record,
    [...variables.keys()].filter((name) => name !== 'self'),
  );
  if (!window || record.type.kind !== 'record') return null;

  const { entity } = record.type;
  const row = newRow(entity, outer);
  const context = { ...binding('self', row, outer), scanning: false };
  const { item, filters, groups, order } = window;
  const keys = [...groups, ...(order ? [{ ...order, nullsEqual: false }] : [])].map(
    ({ key, nullsEqual }, index) => ({
      sql: dialect.ordered(value(key, context)),
      name: new Sql(`k${index}`),
      nullsEqual,
    }),
  );
  const counted = item && operation !== 'size' ? value(item, context) : dialect.integer(digits(1));
  // A record in the trash adds nothing, but has a result of its own.
  const counts = join([notInTrash(row), ...filters.map((test) => condition(test, context))], ' AND ');
  const columns = [
    sql`${row.sql} AS id`,
    sql`CASE WHEN ${counts} THEN ${counted.sql} END AS item`,
    ...keys.map((key) => sql`${key.sql} AS ${key.name}`),
  ];
  const rows = sql`SELECT ${join(columns)} FROM ${tableOf(entity)} AS ${row.alias}${where(dialect.pace(row.alias))}`;

  const names = keys.map(({ name }) => name);
  const partition = groups.length > 0 ? sql`PARTITION BY ${join(names.slice(0, groups.length))}` : NOTHING;
  const end = order?.operator.endsWith('=') ? sql`CURRENT ROW` : sql`1 PRECEDING`;
  const frame = order
    ? sql` ORDER BY ${names.at(-1)!}${order.operator.startsWith('>') ? sql` DESC` : NOTHING} NULLS FIRST
        GROUPS BETWEEN UNBOUNDED PRECEDING AND ${end}`
    : NOTHING;
  const filled = keys.flatMap(({ name, nullsEqual }) => (nullsEqual ? [] : [sql`${name} IS NOT NULL`]));
  const over = sql`${filled.length > 0 ? sql` FILTER (WHERE ${join(filled, ' AND ')})` : NOTHING} OVER (${partition}${frame})`;
  const total =
    operation === 'sum'
      ? dialect.sum(derived(counted, sql`item`), over)
      : operation === 'size'
        ? dialect.integer(sql`count(item)${over}`)
        : derived(counted, sql`${new Sql(operation)}(item)${over}`);
  const totals = sql`SELECT id, ${total.sql} AS total FROM (${rows} LIMIT ${digits(Number.MAX_SAFE_INTEGER)} OFFSET 0) AS ${newAlias(outer)}`;
  return { ...derived(total, dialect.totalOf(record.sql, totals, newAlias(outer))), type };
}

import type { Expression } from '../../../core/expression/expression.ts';
import { isEmail } from '../../../core/expression/types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { contextFor, newContext, type AccessScope } from '../compile/compile.ts';
import { derived, value, type CompileContext } from '../compile/context.ts';
import { valueByJoin } from '../compile/joins.ts';
import type { Connection } from '../database.ts';
import type { Term } from '../dialect.ts';
import { cutAfter, requireUncut } from '../long-text.ts';
import { digits, join, NOTHING, Sql, sql, where } from '../sql.ts';
import { sortKeyOf } from './ordering.ts';
import { fromClauseOf, type Selection } from './selection.ts';

/** Many more would take longer to plan than they save, and SQLite joins at most 64 tables. */
const MOST_JOINS = 6;
/**
 * The longest text, in characters, that can be a group's key, minimum or maximum. One row may hold hundreds
 * of them.
 */
const LONGEST_GROUPED = 65_536;

export interface Measure {
  /** `count` counts the values that are not empty. */
  operation: 'sum' | 'count' | 'min' | 'max';
  of: Expression;
}

export interface AggregateQuery extends Selection {
  groups?: Expression[];
  measures?: Measure[];
  limit?: number;
}

export interface SelectedGroup {
  keys: FieldValue[];
  count: number;
  measures: FieldValue[];
}

/**
 * The SQL that groups by a column, the value to show, and the sort keys. Spellings of one e-mail address form
 * one group.
 */
function groupingOf(
  column: Term,
  { dialect, evalContext }: CompileContext,
): { by: Sql; shown: Term; order: Sql[] } {
  const { type } = column;
  const by = isEmail(type) ? dialect.emailKeys(column).at(-1)!.sql : column.sql;
  const shown = isEmail(type) ? derived(column, sql`min(${column.sql})`) : column;
  const isText = type.kind === 'text' && !type.choices;
  return {
    by,
    shown,
    order: [...(isText ? [sortKeyOf(shown, evalContext.locale, dialect).sql] : []), shown.sql],
  };
}

async function selectWith(
  connection: Connection,
  accessScope: AccessScope,
  query: AggregateQuery,
  sum: (column: Term) => Term,
): Promise<SelectedGroup[]> {
  const { dialect } = connection;
  const { groups = [], measures = [], limit } = query;
  const { context, from, conditions } = fromClauseOf(query, newContext(dialect, accessScope));

  const columns = [sql`1`];
  const joins: Sql[] = [];
  const column = (expression: Expression): Term => {
    const inner = contextFor(expression, context);
    const term = joins.length < MOST_JOINS ? valueByJoin(expression, inner, joins) : value(expression, inner);
    const name = new Sql(`c${columns.length}`);
    columns.push(sql`${dialect.ordered(cutAfter(LONGEST_GROUPED, term))} AS ${name}`);
    return derived(term, name);
  };
  const groupings = groups.map((group) => groupingOf(column(group), context));
  const keys = groupings.map(({ shown }) => shown);
  const results = measures.map(({ operation, of }) => {
    const term = column(of);
    if (operation === 'sum') return sum(term);
    const text = sql`${new Sql(operation)}(${term.sql})`;
    return operation === 'count' ? dialect.integer(text) : derived(term, text);
  });

  const outputs = [dialect.integer(sql`count(*)`), ...keys, ...results];
  const order = groupings.flatMap((one) => one.order).map((key) => sql`${key} NULLS LAST`);
  const grouping = sql` GROUP BY ${join(groupings.map(({ by }) => by))} ORDER BY ${join(order)}`;
  const tail = sql`${keys.length > 0 ? grouping : NOTHING}${limit === undefined ? NOTHING : sql` LIMIT ${digits(limit)}`}`;
  const rows = sql`SELECT ${join(columns)} FROM ${from}${join(joins, '')}${where(conditions)}`;
  const raws = await connection.all(
    sql`SELECT ${join(outputs.map((term) => term.sql))} FROM (${rows}) AS selected${tail}`,
  );
  return raws.map((raw) => {
    const [count, ...values] = outputs.map((term, index) =>
      dialect.decode(requireUncut(LONGEST_GROUPED, raw[index]), term),
    );
    return {
      count: count as number,
      keys: values.slice(0, keys.length),
      measures: values.slice(keys.length),
    };
  });
}

export async function selectGroups(
  connection: Connection,
  accessScope: AccessScope,
  query: AggregateQuery,
): Promise<SelectedGroup[]> {
  const { dialect } = connection;
  if (dialect.quickSum) {
    try {
      return await selectWith(connection, accessScope, query, dialect.quickSum.of);
    } catch (error) {
      if (!dialect.quickSum.wasTooLarge(error)) throw error;
    }
  }
  return selectWith(connection, accessScope, query, (column) => dialect.sum(column));
}

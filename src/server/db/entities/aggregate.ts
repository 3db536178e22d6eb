import { variable } from '../../../core/expression/build.ts';
import { withOperands, type Expression } from '../../../core/expression/expression.ts';
import { pathOf } from '../../../core/expression/paths.ts';
import { isEmail } from '../../../core/expression/types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { contextFor, newContext, type AccessScope } from '../compile/compile.ts';
import { binding, derived, value, type CompileContext } from '../compile/context.ts';
import { valueByJoin } from '../compile/joins.ts';
import type { Connection } from '../database.ts';
import type { Dialect, Term, Total } from '../dialect.ts';
import { cutAfter, requireUncut } from '../long-text.ts';
import { digits, identifier, join, NOTHING, Sql, sql, where } from '../sql.ts';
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
  /** An index that starts with the groups' fields, in their order, and holds all that the statement reads. */
  index?: string;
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

/** The date from which alone a group is worked out, as in `start_of(due, 'month')`. */
export function dateBehind(group: Expression): Expression | null {
  const [date, ...others] = group.kind === 'call' ? group.operands : [];
  return date?.type.kind === 'date' && others.every(({ kind }) => kind === 'literal') ? date : null;
}

/** The rows that a statement groups. Each of them stands for one record, or for the records of one day. */
interface Source {
  rows: Sql;
  count: Sql;
  keys: Term[];
  measures: { operation: Measure['operation']; term: Term }[];
}

/**
 * Totals each day first. An index has the days in order, so no record is sorted, and a month is worked out once for a
 * day instead of for each record. `keys` hold the date where a group has one behind it.
 */
function byDayFirst(
  { rows, keys, measures }: Source,
  groups: Expression[],
  context: CompileContext,
  totalsOf: NonNullable<Dialect['totalsByIndex']>,
): Source {
  const { dialect } = context;
  const totals: Total[] = [{ name: sql`records`, sql: sql`count(*)` }];
  const partial = measures.map(({ operation, term }) => {
    const name = new Sql(`m${totals.length}`);
    totals.push({ name, sql: sql`${new Sql(operation)}(${term.sql})` });
    return operation === 'count'
      ? { operation: 'sum' as const, term: dialect.integer(name) }
      : { operation, term: derived(term, name) };
  });
  const columns = totals.map(({ name }) => name);
  const coarser = keys.map((key, index) => {
    const [group, name] = [groups[index]!, new Sql(`g${index}`)];
    const ofDay = withOperands(group, [variable('#day', key.type), ...group.operands.slice(1)]);
    const term = dateBehind(group) ? value(ofDay, binding('#day', key, context)) : key;
    columns.push(sql`${dialect.ordered(term)} AS ${name}`);
    return derived(term, name);
  });
  const days = totalsOf(
    rows,
    [...new Set(keys)].map((key) => key.sql),
    totals,
  );
  return {
    rows: sql`SELECT ${join(columns)} FROM (${days}) AS days`,
    count: sql`sum(records)`,
    keys: coarser,
    measures: partial,
  };
}

function totalsByGrouping(rows: Sql, keys: Sql[], totals: Total[]): Sql {
  const columns = [...keys, ...totals.map((total) => sql`${total.sql} AS ${total.name}`)];
  return sql`SELECT ${join(columns)} FROM (${rows}) AS selected GROUP BY ${join(keys)}`;
}

async function selectWith(
  connection: Connection,
  accessScope: AccessScope,
  query: AggregateQuery,
  sum: (column: Term) => Term,
  mayTotalDays: boolean,
): Promise<SelectedGroup[]> {
  const { dialect } = connection;
  const { groups = [], measures = [], limit } = query;
  const { context, from, conditions } = fromClauseOf(query, newContext(dialect, accessScope));

  const columns = [sql`1`];
  const joins: Sql[] = [];
  const byPath = new Map<string | undefined, Term>();
  const column = (expression: Expression): Term => {
    const path = pathOf(expression)
      ?.map(({ name }) => name)
      .join('.');
    if (path && byPath.has(path)) return byPath.get(path)!;
    const inner = contextFor(expression, context);
    const term = joins.length < MOST_JOINS ? valueByJoin(expression, inner, joins) : value(expression, inner);
    const name = new Sql(`c${columns.length}`);
    columns.push(sql`${dialect.ordered(cutAfter(LONGEST_GROUPED, term))} AS ${name}`);
    byPath.set(path, derived(term, name));
    return byPath.get(path)!;
  };
  const measured = measures.map(({ operation, of }) => ({ operation, term: column(of) }));
  const seeks = query.index !== undefined && joins.length === 0 && dialect.totalsByIndex;
  // A database with a quick sum can add up only scaled numbers by itself.
  const totalsDays =
    mayTotalDays &&
    (groups.some(dateBehind) || seeks) &&
    measured.every(
      ({ operation, term }) => operation !== 'sum' || !dialect.quickSum || term.scaled !== undefined,
    );
  const grouped = groups.map((group) => column((totalsDays && dateBehind(group)) || group));
  const table = seeks && totalsDays ? sql`${from} INDEXED BY ${identifier(query.index!)}` : from;
  const records: Source = {
    rows: sql`SELECT ${join(columns)} FROM ${table}${join(joins, '')}${where(conditions)}`,
    count: sql`count(*)`,
    keys: grouped,
    measures: measured,
  };
  const source = totalsDays ? byDayFirst(records, groups, context, seeks || totalsByGrouping) : records;

  const groupings = source.keys.map((key) => groupingOf(key, context));
  const keys = groupings.map(({ shown }) => shown);
  const results = source.measures.map(({ operation, term }) => {
    if (operation === 'sum') return sum(term);
    const text = sql`${new Sql(operation)}(${term.sql})`;
    return operation === 'count' ? dialect.integer(text) : derived(term, text);
  });

  const outputs = [dialect.integer(source.count), ...keys, ...results];
  const order = groupings.flatMap((one) => one.order).map((key) => sql`${key} NULLS LAST`);
  const grouping = sql` GROUP BY ${join(groupings.map(({ by }) => by))} ORDER BY ${join(order)}`;
  const tail = sql`${keys.length > 0 ? grouping : NOTHING}${limit === undefined ? NOTHING : sql` LIMIT ${digits(limit)}`}`;
  const raws = await connection.all(
    sql`SELECT ${join(outputs.map((term) => term.sql))} FROM (${source.rows}) AS grouped${tail}`,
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
  if (query.index && dialect.preferIndexes) await connection.run(dialect.preferIndexes);
  if (dialect.quickSum) {
    try {
      return await selectWith(connection, accessScope, query, dialect.quickSum.of, true);
    } catch (error) {
      if (!dialect.quickSum.wasTooLarge(error)) throw error;
    }
  }
  return selectWith(connection, accessScope, query, (column) => dialect.sum(column), !dialect.quickSum);
}

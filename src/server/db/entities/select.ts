import type { Field, List, Row, SortKey } from '../../../core/definition/model.ts';
import { FALSE, TRUE } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { fromJson, Overflow, type Value } from '../../../core/expression/values.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { contextFor, newContext, type Viewpoint } from '../compile/compile.ts';
import { value } from '../compile/context.ts';
import { columnOf } from '../compile/names.ts';
import { columnOfRow, grantHolds } from '../compile/view.ts';
import type { Connection } from '../database.ts';
import type { Dialect, Term } from '../dialect.ts';
import { digits, join, NOTHING, sql, where, type Sql } from '../sql.ts';
import { afterPosition, orderClause, orderKeys, type PositionReader } from './ordering.ts';
import { sourceOf, tableSource, type Selection, type Source } from './selection.ts';
import { selectItems } from '../compile/lists.ts';
import { limitSetting } from '../../../core/limits.ts';

export interface RecordQuery extends Selection {
  fields: Field[];
  /** Lists of which to learn whether the view shows them. */
  lists?: List[];
  /** Further values to compute for each record. */
  extras?: Expression[];
  sort?: SortKey[];
  /** Gives the position of the last row of the page before, once it is known of which types that is. */
  after?: PositionReader;
  limit?: number;
  offset?: number;
}

export interface SelectedRecord {
  /** The fields that the view shows on this record. */
  row: Row;
  lists: List[];
  extras: FieldValue[];
  /** With `referringTo`, the id that this record refers to. */
  referent?: string;
  position: FieldValue[];
}

export function decodeField(raw: unknown, term: Term, field: Field, dialect: Dialect): FieldValue {
  const decoded = dialect.decode(raw, term);
  return field.type === 'decimal' && typeof decoded === 'number' ? String(decoded) : decoded;
}

function pageOf(query: RecordQuery, source: Source): Sql {
  const keys = orderKeys(query.entity, query.sort ?? [], source.row, source.context);
  const position = query.after?.(keys.map((key) => key.term.type));
  const conditions = position
    ? [...source.conditions, afterPosition(keys, position, source.context.dialect)]
    : source.conditions;
  const limit = query.limit === undefined ? NOTHING : sql` LIMIT ${digits(query.limit)}`;
  const offset = query.offset ? sql` OFFSET ${BigInt(query.offset)}` : NOTHING;
  return sql`FROM ${source.from}${where(conditions)}${orderClause(keys)}${limit}${offset}`;
}

/** The statement for a query, and how to read its rows. */
export function compileSelect(
  dialect: Dialect,
  viewpoint: Viewpoint,
  query: RecordQuery,
): { statement: Sql; read: (raw: unknown[]) => SelectedRecord } {
  const { entity, fields, lists = [], extras = [], referringTo } = query;
  const page = sourceOf(query, newContext(dialect, viewpoint));
  // Formulas and titles are computed for the page's rows only, not for all that are sorted or skipped to find them.
  const inTwoSteps =
    viewpoint.view !== null &&
    query.limit !== undefined &&
    (extras.length > 0 || fields.some((field) => field.formula));
  const { row, context, from } = inTwoSteps ? tableSource(entity, page.context) : page;

  const columns: Sql[] = [];
  const output = (term: Term): ((raw: unknown[]) => FieldValue) => {
    const index = columns.push(term.sql) - 1;
    return (raw) => dialect.decode(raw[index], term);
  };
  const tests = new Map<Expression, (raw: unknown[]) => FieldValue>([
    [TRUE, () => true],
    [FALSE, () => false],
  ]);
  const isShown = (member: Field | List): ((raw: unknown[]) => FieldValue) => {
    const shown = viewpoint.view?.memberCondition(member) ?? TRUE;
    if (!tests.has(shown))
      tests.set(shown, output({ sql: grantHolds(shown, row, context), type: TRUE.type }));
    return tests.get(shown)!;
  };

  const fieldReaders = fields.map((field) => {
    const term = columnOfRow(row, field, context);
    return { field, term, index: columns.push(term.sql) - 1, shown: isShown(field) };
  });
  const listReaders = lists.map((list) => ({ list, shown: isShown(list) }));
  const extraReaders = extras.map((extra) => output(value(extra, contextFor(extra, context))));
  const referent =
    referringTo && output({ sql: sql`${row.alias}.${columnOf(referringTo.ref)}`, type: row.type });
  const keys = orderKeys(entity, query.sort ?? [], row, context);
  const keyReaders = keys.map((key) => output(key.term));

  const rest = inTwoSteps
    ? sql`FROM ${from} WHERE ${row.sql} IN (SELECT ${page.row.sql} ${pageOf(query, page)})${orderClause(keys)}`
    : pageOf(query, page);
  return {
    statement: sql`SELECT ${join(columns)} ${rest}`,
    read(raw) {
      const values: Row = {};
      for (const { field, term, index, shown } of fieldReaders) {
        if (shown(raw)) values[field.name] = decodeField(raw[index], term, field, dialect);
      }
      return {
        row: values,
        lists: listReaders.filter(({ shown }) => shown(raw)).map(({ list }) => list),
        extras: extraReaders.map((reader) => reader(raw)),
        referent: referent?.(raw) as string | undefined,
        position: keyReaders.map((reader) => reader(raw)),
      };
    },
  };
}

export async function selectRecords(
  connection: Connection,
  viewpoint: Viewpoint,
  query: RecordQuery,
): Promise<SelectedRecord[]> {
  if (query.ids?.length === 0 || query.referringTo?.ids.length === 0) return [];
  const { statement, read } = compileSelect(connection.dialect, viewpoint, query);
  return (await connection.all(statement)).map(read);
}

/** The value of an expression that has no free variables. */
export async function selectValue(
  connection: Connection,
  viewpoint: Viewpoint,
  expression: Expression,
  mostItems: number,
): Promise<Value> {
  const context = contextFor(expression, newContext(connection.dialect, viewpoint));
  if (expression.type.kind === 'list') {
    const item = selectItems(expression, context);
    const rows = await connection.all(sql`${item.sql} LIMIT ${digits(mostItems + 1)}`);
    if (rows.length > mostItems)
      throw new Overflow(
        `A list in an expression has more than ${mostItems} items (${limitSetting('replyRecords')}).`,
      );
    return fromJson(
      rows.map(([raw]) => connection.dialect.decode(raw, item)),
      expression.type,
    );
  }
  const term = value(expression, context);
  const [row] = await connection.all(sql`SELECT ${term.sql}`);
  return fromJson(connection.dialect.decode(row?.[0] ?? null, term), expression.type);
}

import type { Field, List, Row } from '../../../core/definition/model.ts';
import { FALSE, TRUE } from '../../../core/expression/build.ts';
import type { Expression } from '../../../core/expression/expression.ts';
import { fromJson, Overflow, type Value } from '../../../core/expression/values.ts';
import { isDecimal } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { contextFor, newContext, type AccessScope } from '../compile/compile.ts';
import { value } from '../compile/context.ts';
import { selectItems } from '../compile/lists.ts';
import { columnOf } from '../compile/names.ts';
import { columnOfRow, grantHolds } from '../compile/view.ts';
import type { Connection } from '../database.ts';
import type { Dialect, Term } from '../dialect.ts';
import { noRows, type FirstRows } from '../first-rows.ts';
import { cutAfter, isFreeText, LONGEST_COMPUTED, requireUncut } from '../long-text.ts';
import { digits, join, NOTHING, sql, type Sql } from '../sql.ts';
import { orderClause, orderKeys } from './ordering.ts';
import { mergedPage, pageOf, type PageSelection } from './page.ts';
import { cachedStatement } from './statement-cache.ts';
import { fromClauseOf, tableFrom } from './selection.ts';

export interface RecordQuery extends PageSelection {
  fields: Field[];
  /** The lists for which to select whether the caller may read them. */
  lists?: List[];
  /** Further values to compute for each record. */
  extras?: Expression[];
}

export interface SelectedRecord {
  /** The fields that the view shows on this record. */
  row: Row;
  lists: List[];
  extras: FieldValue[];
  /** With `referringTo`, the value of that ref, whatever the view hides of it. */
  referent?: FieldValue;
  position: () => FieldValue[];
}

type SelectOutput = (raw: unknown[]) => FieldValue;

interface Select {
  statement: Sql;
  /** For each column, whether it may hold long text. */
  texts: boolean[];
  read: (raw: unknown[]) => SelectedRecord;
}

export function decodeField(raw: unknown, term: Term, field: Field, dialect: Dialect): FieldValue {
  const decoded = dialect.decode(raw, term);
  return typeof decoded === 'number' && isDecimal(field) ? String(decoded) : decoded;
}

const isStoredValue = (expression: Expression): boolean =>
  expression.kind === 'field' && !expression.field.formula;

/** The statement for a query, and how to read its rows. */
function compileSelect(dialect: Dialect, accessScope: AccessScope, query: RecordQuery): Select {
  const { entity, fields, lists = [], extras = [], referringTo, limit, offset } = query;
  const outer = newContext(dialect, accessScope, true);
  const merged = mergedPage(query, outer);
  const page = merged ? null : fromClauseOf(query, outer);
  // Formulas, titles and whole rows are fetched for the page only, not for all that are sorted or skipped to find it.
  const isCostly = Boolean(offset) || extras.length > 0 || fields.some((field) => field.formula);
  const inOneStep = page && !(accessScope.view !== null && limit !== undefined && isCostly);
  const { row, context, from } = inOneStep ? page : tableFrom(entity, outer);

  const columns: Sql[] = [];
  const plainColumns = new Map<string, number>();
  const texts: boolean[] = [];
  const computedTexts: number[] = [];
  const place = (term: Term, isComputed = false): number => {
    const { sql: column } = isComputed ? cutAfter(LONGEST_COMPUTED, term) : term;
    const known = column.parameters.length === 0 ? plainColumns.get(column.text) : undefined;
    if (known !== undefined) return known;
    const index = columns.push(column) - 1;
    if (column.parameters.length === 0) plainColumns.set(column.text, index);
    texts.push(isFreeText(term));
    if (column !== term.sql) computedTexts.push(index);
    return index;
  };
  const output = (term: Term, isComputed = false): SelectOutput => {
    const index = place(term, isComputed);
    return (raw) => dialect.decode(raw[index], term);
  };
  const tests = new Map<Expression, SelectOutput | null>([
    [TRUE, null],
    [FALSE, () => false],
  ]);
  const isShown = (member: Field | List): SelectOutput | null => {
    const shown = accessScope.view?.memberCondition(member) ?? TRUE;
    if (!tests.has(shown))
      tests.set(shown, output({ sql: grantHolds(shown, row, context), type: TRUE.type }));
    return tests.get(shown)!;
  };

  const fieldReaders = fields.map((field) => {
    const { sql: column, type, scaled } = columnOfRow(row, field, context);
    const term = { sql: column, type, scaled };
    return {
      name: field.name,
      field,
      term,
      index: place(term, Boolean(field.formula)),
      shown: isShown(field),
    };
  });
  const listReaders = lists.map((list) => ({ list, shown: isShown(list) }));
  const extraReaders = extras.map((extra) =>
    output(value(extra, contextFor(extra, context)), !isStoredValue(extra)),
  );
  const referent =
    referringTo && output(dialect.column(sql`${row.alias}.${columnOf(referringTo.ref)}`, referringTo.ref));
  const keys = orderKeys(entity, query.sort ?? [], row, context);
  const keyReaders = keys.map((key) => output(key.term));

  const among = (ids: Sql, window: Sql): Sql =>
    sql`FROM ${from} WHERE ${row.sql} IN (${ids})${orderClause(keys)}${window}`;
  const rest = merged
    ? among(merged.ids, merged.window)
    : inOneStep
      ? pageOf(query, page)
      : among(sql`SELECT ${page!.row.sql} ${pageOf(query, page!)}`, NOTHING);
  // Copying an object that has all its keys is several times faster than adding them one by one.
  const blank = Object.fromEntries(
    fieldReaders.every(({ shown }) => shown === null) ? fields.map(({ name }) => [name, null]) : [],
  ) as Row;
  return {
    statement: sql`SELECT ${join(columns)} ${rest}`,
    texts,
    read(raw) {
      for (const index of computedTexts) requireUncut(LONGEST_COMPUTED, raw[index]);
      const values = { ...blank };
      for (const { name, field, term, index, shown } of fieldReaders) {
        if (shown === null || shown(raw)) values[name] = decodeField(raw[index], term, field, dialect);
      }
      return {
        row: values,
        lists: listReaders.filter(({ shown }) => shown === null || shown(raw)).map(({ list }) => list),
        extras: extraReaders.map((reader) => reader(raw)),
        referent: referent?.(raw),
        position: () => keyReaders.map((reader) => reader(raw)),
      };
    },
  };
}

const selectsNothing = ({ ids, referringTo }: RecordQuery): boolean =>
  ids?.length === 0 || referringTo?.ids.length === 0;

function cachedSelect(
  { dialect }: Connection,
  accessScope: AccessScope,
  query: RecordQuery,
): { plan: Select; statement: Sql } {
  return cachedStatement(dialect, accessScope, query, [query.fields, query.lists, query.extras], () =>
    compileSelect(dialect, accessScope, query),
  );
}

export async function selectRecords(
  connection: Connection,
  accessScope: AccessScope,
  query: RecordQuery,
): Promise<SelectedRecord[]> {
  if (selectsNothing(query)) return [];
  const { plan, statement } = cachedSelect(connection, accessScope, query);
  return (await connection.all(statement)).map(plan.read);
}

/** Like `selectRecords`, but stops after the record that takes the total past `bytes`. */
export async function selectFirstRecords(
  connection: Connection,
  accessScope: AccessScope,
  query: RecordQuery,
  bytes: number,
): Promise<FirstRows<SelectedRecord>> {
  if (selectsNothing(query)) return noRows();
  const { plan, statement } = cachedSelect(connection, accessScope, query);
  const texts = query.ids?.length === 1 ? undefined : plan.texts;
  const { rows, sizes, isCut } = await connection.first(statement, bytes, texts);
  return { rows: rows.map(plan.read), sizes, isCut };
}

/**
 * All records of a query, in pages. A page ends at the query's `limit`, or with the record that takes it past
 * `bytes`.
 */
export async function* recordPages(
  connection: Connection,
  accessScope: AccessScope,
  query: RecordQuery,
  bytes: number,
): AsyncGenerator<SelectedRecord[]> {
  for (let { after } = query; ;) {
    const { rows, isCut } = await selectFirstRecords(connection, accessScope, { ...query, after }, bytes);
    if (rows.length > 0) yield rows;
    if (!isCut && rows.length !== query.limit) return;
    after = rows.at(-1)!.position;
  }
}

/** The value of an expression that has no free variables. */
export async function selectValue(
  connection: Connection,
  accessScope: AccessScope,
  expression: Expression,
  mostItems: number,
): Promise<Value> {
  const context = contextFor(expression, newContext(connection.dialect, accessScope));
  if (expression.type.kind === 'list') {
    const item = selectItems(expression, context);
    const rows = await connection.all(sql`${item.sql} LIMIT ${digits(mostItems + 1)}`);
    if (rows.length > mostItems) throw new Overflow('list', mostItems);
    return fromJson(
      rows.map(([raw]) => connection.dialect.decode(raw, item)),
      expression.type,
    );
  }
  const term = cutAfter(LONGEST_COMPUTED, value(expression, context));
  const [row] = await connection.all(sql`SELECT ${term.sql}`);
  const raw = requireUncut(LONGEST_COMPUTED, row?.[0] ?? null);
  return fromJson(connection.dialect.decode(raw, term), expression.type);
}

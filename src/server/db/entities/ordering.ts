import type { Entity, Field, SortKey } from '../../../core/definition/model.ts';
import { asText, path, titlePath, TRUE } from '../../../core/expression/build.ts';
import { TEXT, type Type } from '../../../core/expression/types.ts';
import { fromJson } from '../../../core/expression/values.ts';
import { traitsOf } from '../../../core/fields/field-types.ts';
import type { FieldValue } from '../../../core/protocol/records.ts';
import { value, type CompileContext, type RowTerm } from '../compile/context.ts';
import { valueByJoin } from '../compile/joins.ts';
import type { Dialect, Term } from '../dialect.ts';
import { digits, join, NOTHING, sql, type Sql } from '../sql.ts';
import { storedSortKeysOf } from './sort-keys.ts';

export interface OrderKey {
  term: Term;
  descending: boolean;
}

/** The key by which a text sorts in the locale. */
export function sortKeyOf(text: Term, locale: string, dialect: Dialect): Term {
  return {
    ...dialect.call('sort_key', [text, dialect.constant(locale, TEXT)], TEXT, ''),
    notNull: text.notNull,
  };
}

/**
 * What a field's values sort by: choices as they are listed, counters by number, and text as the locale has it.
 * `storedKey` is the text's sort key, where a column holds that.
 */
export function sortTerms(
  term: Term,
  field: Field,
  locale: string,
  dialect: Dialect,
  storedKey?: Sql,
): Term[] {
  if (term.type.kind !== 'text') return [term];
  const { notNull } = term;
  if (term.type.choices) {
    const places = term.type.choices.map((choice, index) => sql`WHEN ${choice.value} THEN ${digits(index)}`);
    return [dialect.integer(sql`(CASE ${term.sql} ${join(places, ' ')} END)`)];
  }
  const text = storedKey ? { sql: storedKey, type: TEXT, notNull } : sortKeyOf(term, locale, dialect);
  return traitsOf(field).sortsByLength?.(field)
    ? [{ ...dialect.integer(sql`length(${term.sql})`), notNull }, text]
    : [text];
}

/**
 * The column that stores the field's sort key. A key reveals its text, so it is used only if the caller may
 * read the field on every record.
 */
function storedKeyOf(field: Field, row: RowTerm, { view, dialect }: CompileContext): Sql | undefined {
  const key = view?.memberCondition(field) === TRUE ? storedSortKeysOf(view.app).get(field) : undefined;
  return key && dialect.storedSortKeys?.read(key, sql`${row.alias}.`);
}

/**
 * The sort keys of a list, ending in the id so that no two rows tie. A ref sorts by its target's title. If
 * `joins` is given, the first ref of each key is reached by a join that is added to it.
 */
export function orderKeys(
  entity: Entity,
  sort: SortKey[],
  row: RowTerm,
  context: CompileContext,
  joins?: Sql[],
): OrderKey[] {
  const keys = sort.flatMap((key): OrderKey[] => {
    const { target, multiple } = key.path.at(-1)!;
    const fields = [...key.path, ...(target && !multiple ? titlePath(target) : [])];
    const field = fields.at(-1)!;
    const expression = field.multiple ? asText(path(entity, fields)) : path(entity, fields);
    const term = joins ? valueByJoin(expression, context, joins) : value(expression, context);
    const stored = fields.length === 1 ? storedKeyOf(field, row, context) : undefined;
    const terms =
      field.name === 'id'
        ? [term]
        : sortTerms(term, field, context.evalContext.locale, context.dialect, stored);
    return terms.map((one) => ({ term: one, descending: key.descending }));
  });
  return [...keys, { term: row, descending: keys.at(-1)?.descending ?? false }];
}

export function directed({ term, descending }: OrderKey, nullsLast: Sql): Sql {
  return sql`${term.sql}${descending ? sql` DESC` : NOTHING}${term.notNull ? NOTHING : nullsLast}`;
}

/** Empty values come last in both directions. */
export function orderClause(keys: OrderKey[]): Sql {
  return sql` ORDER BY ${join(keys.map((key) => directed(key, sql` NULLS LAST`)))}`;
}

/** The rows that come after the one with these key values. */
export function afterPosition(keys: OrderKey[], position: FieldValue[], dialect: Dialect): Sql {
  const beyond = (index: number): Sql => {
    const { term, descending } = keys[index]!;
    const last = position[index] ?? null;
    if (last === null)
      return index + 1 < keys.length ? sql`(${term.sql} IS NULL AND ${beyond(index + 1)})` : sql`FALSE`;
    const [key, bound] = dialect.align([term, dialect.constant(fromJson(last, term.type), term.type)]) as [
      Term,
      Term,
    ];
    const passes = descending ? sql`<` : sql`>`;
    const past = sql`${key.sql} ${passes} ${bound.sql}`;
    if (index + 1 === keys.length) return past;
    // The leading `>=` is what an index can seek to.
    const onwards = sql`(${key.sql} ${passes}= ${bound.sql} AND (${past} OR ${beyond(index + 1)}))`;
    return term.notNull ? onwards : sql`(${onwards} OR ${term.sql} IS NULL)`;
  };
  return beyond(0);
}

export type PositionReader = (types: Type[]) => FieldValue[];

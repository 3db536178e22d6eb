import {
  declaredFields,
  isStored,
  type Entity,
  type Field,
  type Ref,
} from '../../../core/definition/model.ts';
import { traitsOf } from '../../../core/fields/field-types.ts';
import { perObject } from '../../../core/per-object.ts';
import { columnName, columnOf, DELETED_AT, indexName, SEARCH_MARK, tableOf } from '../compile/names.ts';
import type { Connection } from '../database.ts';
import type { SearchIndex } from '../dialect.ts';
import { LONGEST_INDEXED } from '../search-words.ts';
import { digits, identifier, sql, type Sql } from '../sql.ts';

/* The index only says where to look. What matches is decided by the ordinary query, in the caller's view. */

export function isInSearchIndex(field: Field): boolean {
  return !field.system && isStored(field) && traitsOf(field).search !== undefined;
}

export const searchIndexOf = perObject((entity: Entity): SearchIndex | null => {
  const fields = declaredFields(entity).filter(isInSearchIndex);
  if (fields.length === 0) return null;
  return {
    name: indexName(entity, [...fields.map(columnName), LONGEST_INDEXED].join(), SEARCH_MARK),
    table: identifier(entity.name),
    columns: fields.map(columnOf),
  };
});

async function fewIds(connection: Connection, select: Sql, most: number): Promise<string[] | null> {
  const rows = await connection.all(sql`${select} LIMIT ${digits(most + 1)}`);
  return rows.length > most ? null : rows.map(([id]) => id as string);
}

/** The records that may hold a folded word of three letters or more in an indexed field. Null where there are more than `most`. */
export async function idsHolding(
  connection: Connection,
  entity: Entity,
  word: string,
  most: number,
): Promise<string[] | null> {
  const index = searchIndexOf(entity);
  return index ? fewIds(connection, connection.dialect.search.candidates(index, word), most) : [];
}

export async function idsReferringTo(
  connection: Connection,
  ref: Ref,
  targets: string[],
  most: number,
): Promise<string[] | null> {
  if (targets.length === 0) return [];
  const refers = connection.dialect.amongIds(columnOf(ref), targets);
  const select = sql`SELECT "id" FROM ${tableOf(ref.entity)} WHERE ${refers} AND ${identifier(DELETED_AT)} IS NULL`;
  return fewIds(connection, select, most);
}

export async function catchUpSearch(connection: Connection, entity: Entity): Promise<void> {
  const index = searchIndexOf(entity);
  for (const statement of index ? connection.dialect.search.catchUp(index) : [])
    await connection.run(statement);
}

/** How many writes this process has made since it caught up. Before its first, any number may have been made by others. */
const backlogs = new WeakMap<Entity, number>();

/** Counts writes, and updates the search index once enough have built up. */
export async function keepSearchable(
  connection: Connection,
  entity: Entity,
  writes: number,
  worthwhile: number,
): Promise<void> {
  const backlog = (backlogs.get(entity) ?? Infinity) + writes;
  backlogs.set(entity, backlog < worthwhile ? backlog : 0);
  if (backlog >= worthwhile) await catchUpSearch(connection, entity);
}

import { sortKey } from '../../../core/text/sort-key.ts';
import { entityOfIndex, SORT_KEY_MARK } from '../compile/names.ts';
import type { StoredSortKeys } from '../dialect.ts';
import { identifier, Sql, sql } from '../sql.ts';
import { asciiSortKey, sortedPart } from './text.ts';

/*
 * An index that called our sort key function would keep other tools from checking or vacuuming the database. So two
 * triggers keep the key in a column, and the index is on that. The column is null where SQLite can work the key out.
 */

const columnFor = (name: string): Sql =>
  identifier(`_sort_${name.split('_').at(-1)!.slice(0, -SORT_KEY_MARK.length)}`);
const onUpdate = (name: string): Sql => identifier(`${name}_update`);

/** Takes the part of a text that counts for its order. */
export function keyToStore(part: string | null, locale: string): string | null {
  if (part === null) return null;
  const key = sortKey(part, locale);
  return key === part.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()) ? null : key;
}

export function dropSortKey(name: string): Sql[] {
  return [
    sql`DROP TRIGGER ${identifier(name)}`,
    sql`DROP TRIGGER ${onUpdate(name)}`,
    sql`ALTER TABLE ${identifier(entityOfIndex(name))} DROP COLUMN ${columnFor(name)}`,
  ];
}

export const sqliteSortKeys: StoredSortKeys = {
  create({ name, table, column, locale }) {
    const stored = columnFor(name);
    // A trigger takes no parameters, and a locale's tag has only letters, digits and hyphens.
    const tag = new Sql(`'${new Intl.Locale(locale).toString()}'`);
    const keyOf = (text: Sql): Sql => sql`nf_key_to_store(${sortedPart(text)}, ${tag})`;
    const store = sql`UPDATE ${table} SET ${stored} = ${keyOf(column)}`;
    const keep = sql`WHEN ${keyOf(sql`new.${column}`)} IS NOT new.${stored}
      BEGIN ${store} WHERE _rowid_ = new._rowid_; END`;
    return [
      sql`ALTER TABLE ${table} ADD COLUMN ${stored} TEXT`,
      sql`${store} WHERE ${keyOf(column)} IS NOT NULL`,
      sql`CREATE TRIGGER ${identifier(name)} AFTER INSERT ON ${table} ${keep}`,
      sql`CREATE TRIGGER ${onUpdate(name)} AFTER UPDATE OF ${column} ON ${table} ${keep}`,
    ];
  },
  read: ({ name, column }, prefix) =>
    sql`coalesce(${prefix}${columnFor(name)}, ${asciiSortKey(sql`${prefix}${column}`)})`,
};

import { sortedPart, sortKey } from '../../../core/text/sort-key.ts';
import { entityOfIndex, SORT_KEY_MARK } from '../compile/names.ts';
import type { StoredSortKeys } from '../dialect.ts';
import { identifier, Sql, sql } from '../sql.ts';
import { asciiSortKey, firstCharacters } from './text.ts';

/*
 * An index that called our sort key function would keep other tools from checking or vacuuming the database. So the
 * key is kept in a column, and the index is on that. The column is null where SQLite can work the key out by itself.
 * A trigger follows changes. New rows bring their keys along, since a trigger would make an import a third slower.
 */

const columnFor = (name: string): string =>
  `_sort_${name.split('_').at(-1)!.slice(0, -SORT_KEY_MARK.length)}`;

export function keyToStore(text: string | null, locale: string): string | null {
  if (text === null) return null;
  const key = sortKey(text, locale);
  return key === sortedPart(text).replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase()) ? null : key;
}

export function dropSortKey(name: string): Sql[] {
  return [
    sql`DROP TRIGGER ${identifier(name)}`,
    sql`ALTER TABLE ${identifier(entityOfIndex(name))} DROP COLUMN ${identifier(columnFor(name))}`,
  ];
}

export const sqliteSortKeys: StoredSortKeys = {
  create({ name, table, column, locale }) {
    const stored = identifier(columnFor(name));
    // A trigger takes no parameters, and a locale's tag has only letters, digits and hyphens.
    const tag = new Sql(`'${new Intl.Locale(locale).toString()}'`);
    const keyOf = (text: Sql): Sql => sql`nf_key_to_store(${firstCharacters(text)}, ${tag})`;
    const store = sql`UPDATE ${table} SET ${stored} = ${keyOf(column)}`;
    return [
      sql`ALTER TABLE ${table} ADD COLUMN ${stored} TEXT`,
      sql`${store} WHERE ${keyOf(column)} IS NOT NULL`,
      sql`CREATE TRIGGER ${identifier(name)} AFTER UPDATE OF ${column} ON ${table}
          WHEN ${keyOf(sql`new.${column}`)} IS NOT new.${stored} BEGIN ${store} WHERE _rowid_ = new._rowid_; END`,
    ];
  },
  column: ({ name }) => ({ name: columnFor(name), type: 'TEXT' }),
  valueFor: ({ locale }, text) => keyToStore(text, locale),
  read({ name, column }, prefix) {
    const byItself = asciiSortKey(sql`${prefix}${column}`);
    return sql`coalesce(${prefix}${identifier(columnFor(name))}, ${byItself})`;
  },
};

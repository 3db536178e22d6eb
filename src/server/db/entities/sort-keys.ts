import { isStored, type App, type Field, type SortKey } from '../../../core/definition/model.ts';
import { isListing } from '../../../core/definition/screens.ts';
import { typeOfField } from '../../../core/expression/types.ts';
import { perObject } from '../../../core/per-object.ts';
import { columnName, columnOf, indexName, SORT_KEY_MARK } from '../compile/names.ts';
import type { StoredSortKey } from '../dialect.ts';
import { identifier } from '../sql.ts';

function isIndexable({ path: [field, beyond] }: SortKey): boolean {
  return (
    field !== undefined && !beyond && isStored(field) && !field.target && !field.values && field.name !== 'id'
  );
}

/** A screen's sort keys if all of them can be indexed, and otherwise none. */
export const indexedSort = (sort: SortKey[]): SortKey[] => (sort.every(isIndexable) ? sort : []);

/**
 * The text fields that some index sorts by, each with the column for its sort key in a database that stores
 * those.
 */
export const storedSortKeysOf = perObject((app: App): Map<Field, StoredSortKey> => {
  if (app.unapplied) return new Map();
  const { locale } = app;
  const sorted = app.screens
    .filter(isListing)
    .flatMap(({ sort }) => indexedSort(sort).map(({ path }) => path[0]!));
  return new Map(
    sorted
      .filter((field) => typeOfField(field).kind === 'text')
      .map((field) => {
        const name = indexName(field.entity, `${columnName(field)} ${locale}`, SORT_KEY_MARK);
        return [field, { name, table: identifier(field.entity.name), column: columnOf(field), locale }];
      }),
  );
});

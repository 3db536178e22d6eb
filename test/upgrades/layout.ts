import { load } from '../support/app.ts';
import type { DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, withInstance } from '../support/deployment.ts';

// The indexes that follow from a definition are no part of the format: a command builds those that are missing.
const CATALOGUE = {
  SQLite: `SELECT sql AS line FROM sqlite_schema
    WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' AND name NOT GLOB '_ix_*'`,
  PostgreSQL: `SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, numeric_scale, collation_name, is_nullable) AS line
    FROM information_schema.columns WHERE table_schema = current_schema()`,
};

/** The tables that this release makes for a definition. */
export async function layoutOf(kind: DatabaseKind, source: string) {
  const place = emptyPlace(kind);
  await withInstance(place, ({ definitions }) => definitions.beginIfEmpty(load(source)));
  return (await query(place, CATALOGUE[kind])).map(({ line }) => line).sort();
}

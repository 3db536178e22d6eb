import { load } from '../support/app.ts';
import type { DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, withInstance, type Place } from '../support/deployment.ts';

// The indexes that follow from a definition are no part of the format: a command builds those that are missing.
const CATALOGUE = {
  SQLite: `SELECT sql AS line FROM sqlite_schema
    WHERE sql IS NOT NULL AND name NOT LIKE 'sqlite%' AND name NOT GLOB '_ix_*'`,
  PostgreSQL: `SELECT concat_ws(' ', table_name, ordinal_position, column_name, data_type, numeric_scale, collation_name, is_nullable) AS line
    FROM information_schema.columns WHERE table_schema = current_schema()`,
};

// A column that a change of the app added stands last, so the order is left out.
const COLUMNS = {
  SQLite: `SELECT concat_ws(' ', t.name, c.name, c.type, c."notnull", c.pk) AS line
    FROM pragma_table_list t, pragma_table_info(t.name) c WHERE t.name NOT LIKE 'sqlite%' AND t.name NOT GLOB '_ix_*'
    UNION ALL SELECT sql FROM sqlite_schema WHERE type = 'index' AND sql IS NOT NULL AND name NOT GLOB '_ix_*'`,
  PostgreSQL: `SELECT concat_ws(' ', table_name, column_name, data_type, numeric_scale, collation_name, is_nullable) AS line
    FROM information_schema.columns WHERE table_schema = current_schema()
    UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = current_schema() AND NOT starts_with(indexname, '_ix_')`,
};

export async function newPlace(kind: DatabaseKind, source: string) {
  const place = emptyPlace(kind);
  await withInstance(place, ({ definitions }) => definitions.beginIfEmpty(load(source)));
  return place;
}

/** The tables that this release makes for a definition. */
export async function layoutOf(kind: DatabaseKind, source: string) {
  return (await query(await newPlace(kind, source), CATALOGUE[kind])).map(({ line }) => line).sort();
}

/** Every column and index that the database has. */
export async function columnsAt(place: Place) {
  const kind = place.env.NINEFOLD_DATABASE_URL ? 'PostgreSQL' : 'SQLite';
  return (await query(place, COLUMNS[kind])).map(({ line }) => line).sort();
}

/** The names of a table's columns in a recorded layout, in their order. */
export function columnsIn(layout: string[], table: string) {
  const created = layout.find((line) => line.startsWith(`CREATE TABLE ${table} (`));
  if (created) return [...created.matchAll(/(\w+) (?:TEXT|INTEGER)/g)].map(([, name]) => name);
  return layout
    .map((line) => line.split(' '))
    .filter(([name]) => name === table)
    .sort((a, b) => Number(a[1]) - Number(b[1]))
    .map(([, , column]) => column);
}

import { join } from 'node:path';
import { expect, it } from 'vitest';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { listRecords } from '../../src/server/records/read/list.ts';
import { definition, load } from '../support/app.ts';
import { onBothDatabases, scratchFolder, type DatabaseKind } from '../support/databases.ts';
import { emptyPlace, query, withInstance, type Place } from '../support/deployment.ts';

const APP = definition(`
entities:
  person:
    fields: { name: text, email: { type: email, unique: true } }
screens:
  people: { type: table, entity: person, sort: [name] }
`);
const NAMES = ['Ärne', 'Bo', 'Émile', 'Zoë'];

async function filled(kind: DatabaseKind) {
  const place = emptyPlace(kind);
  await withInstance(place, async ({ definitions }) => {
    const records = await definitions.begin(load(APP));
    const bodies = NAMES.toReversed().map((name) => ({ body: { name, email: `${name}@example.com` } }));
    await records.write(OPERATOR, (writer) => writer.createAll(records.app.entities.get('person'), bodies));
  });
  return place;
}

/** What a command lists, which first builds the indexes that it finds missing. */
const namesAt = (place: Place, request: object) =>
  withInstance(place, async ({ definitions }) => {
    await definitions.completeIndexes();
    const records = await definitions.current();
    const person = records.app.entities.get('person');
    const { items } = await records.read(OPERATOR, (reader) => listRecords(reader, person, request));
    return items.map(({ name }) => name);
  });

it('another tool can check and vacuum a SQLite database that has indexes of text', async () => {
  const place = await filled('SQLite');
  await query(place, 'VACUUM');
  expect(await query(place, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(await namesAt(place, { sort: ['name'] })).toEqual(NAMES);
});

onBothDatabases('indexes of text', (kind) => {
  const isSqlite = kind === 'SQLite';

  /** Leaves in the indexes what other Unicode data would have put there. */
  async function spoil(place: Place) {
    if (isSqlite) {
      const [{ name }] = await query(
        place,
        "SELECT name FROM pragma_table_info('person') WHERE name GLOB '_sort_*'",
      );
      return query(place, `UPDATE person SET ${name} = NULL`);
    }
    // Opening the database puts the function right again, but not what it gave.
    return query(
      place,
      `CREATE OR REPLACE FUNCTION _full_sort_key(given text, dotless boolean, pattern text, places jsonb, accents text, ranks text)
         RETURNS text IMMUTABLE LANGUAGE plpgsql AS 'BEGIN RETURN lower(given); END';
       REINDEX TABLE person; ALTER DATABASE ${place.env.NINEFOLD_DATABASE_URL.split('/').at(-1)} SET enable_sort = off`,
    );
  }

  it('are right in a restored backup', async () => {
    const [file, place] = [join(scratchFolder(), 'backup.zip'), emptyPlace(kind)];
    await withInstance(await filled(kind), ({ backups }) => backups.write(file));
    await withInstance(place, ({ backups }) => backups.restore(file, false));
    expect(await namesAt(place, { sort: ['name'] })).toEqual(NAMES);
    expect(await namesAt(place, { search: 'emile' })).toEqual(['Émile']);
  });

  it('are built again when the Unicode data is not that which they were built with', async () => {
    const place = await filled(kind);
    await spoil(place);
    expect(await namesAt(place, { sort: ['name'] })).not.toEqual(NAMES);

    const catalogue = isSqlite
      ? 'SELECT name FROM sqlite_schema'
      : 'SELECT indexname AS name FROM pg_indexes';
    const { name } = (await query(place, catalogue)).find(({ name }) => name.startsWith('_ix__unicode_'));
    await query(place, `DROP INDEX ${name}`);
    await query(place, 'CREATE INDEX _ix__unicode_0123456789 ON _ninefold (storage_version)');
    expect(await namesAt(place, { sort: ['name'] })).toEqual(NAMES);
    expect(await namesAt(place, { search: 'emile' })).toEqual(['Émile']);
  });
});

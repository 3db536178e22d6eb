import { expect, it } from 'vitest';
import { sql } from '../../src/server/db/sql.ts';
import { load, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';

const appIn = (zone: string) =>
  `format: 1\napp: { name: Test, timezone: ${zone} }\nentities:\n  call:\n    fields: { at: datetime }\n`;

onBothDatabases('a time zone with a former name', (kind) => {
  const app = useApp(kind, appIn('UTC'));

  // JavaScript still takes the last two, which IANA has dropped, so that no PostgreSQL knows them.
  it.each([
    ['Asia/Calcutta', '17:30'],
    ['Europe/Kiev', '14:00'],
    ['US/Eastern', '07:00'],
    ['US/Pacific-New', '04:00'],
    ['Canada/East-Saskatchewan', '06:00'],
  ])('%s works in filters', async (zone, clock) => {
    await app.instance.changes.apply(load(appIn(zone)));
    const { id } = await app.admin.create('call', { at: '2026-01-15T12:00:00Z' });
    const filter = `id == '${id}' && at == datetime(date(at), time('${clock}'))`;
    expect(await app.admin.list('call', { filter })).toHaveLength(1);
  });

  it.runIf(kind === 'PostgreSQL')('is used where the server is too old for the current one', async () => {
    const known = sql`SELECT _known_zone('Europe/Berlin', 'UTC'), _known_zone('Europe/Future', 'Europe/Berlin')`;
    expect(await app.instance.database.lookUp((connection) => connection.all(known))).toEqual([
      ['Europe/Berlin', 'Europe/Berlin'],
    ]);
  });
});

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Big from 'big.js';
import { Temporal } from 'temporal-polyfill';
import { expect, it } from 'vitest';
import { definition, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { allRecords, appFrom, exported, importing } from './support.ts';

const pathOf = (file: string) =>
  fileURLToPath(new URL(`../fixtures/sheets/reports/${file}`, import.meta.url));
const CASES = JSON.parse(readFileSync(pathOf('cases.json'), 'utf8'));

/** A value as the cases spell it: numbers as plain text, and instants as the app's clocks show them. */
function spelled(value, type: string, timezone: string) {
  if (value === null || typeof value === 'boolean') return value;
  if (type === 'decimal') return new Big(value).toFixed();
  if (type !== 'datetime') return String(value);
  return Temporal.Instant.from(value).toZonedDateTimeISO(timezone).toPlainDateTime().toString();
}

onBothDatabases('faults that users of other products reported', (kind) => {
  const timezone = kind === 'SQLite' ? 'America/Los_Angeles' : 'Pacific/Auckland';

  it.each(CASES)(
    '$file',
    async ({ file, rows, types, expect: byHeader, expect_by_position: byPosition = {} }) => {
      const { editor, tables } = await appFrom(kind, [pathOf(file)], timezone);
      const [{ entity, columns }] = tables;
      const records = await allRecords(editor, entity);
      expect(records).toHaveLength(rows);
      const named = (header: string) => columns.find((column) => column.header === header);
      for (const [header, type] of Object.entries(types))
        expect(type.split(' or ')).toContain(named(header).type);
      const expected = [
        ...Object.entries(byHeader).map(([header, values]) => [named(header), values]),
        ...Object.entries(byPosition).map(([position, values]) => [columns[Number(position) - 1], values]),
      ];
      for (const [{ field, type }, values] of expected) {
        expect(records.map((record) => spelled(record[field], type, timezone))).toEqual(
          values.map((value) => (type === 'decimal' ? spelled(value, type, timezone) : value)),
        );
      }
    },
  );

  it('sorts and filters by fields that are named like words of SQL', async () => {
    const { editor, tables } = await appFrom(kind, [pathOf('14-reserved-words.csv')]);
    const selects = async (query) =>
      (await editor.list(tables[0].entity, query)).map((record) => record.select);
    for (const sort of ['start', 'order', 'group', '-select'])
      expect(await selects({ sort })).toEqual(['two', 'one']);
    for (const filter of [
      "start == date('2024-05-01')",
      'order == 1',
      "group == 'blue'",
      "select == 'two'",
    ]) {
      expect(await selects({ filter })).toEqual(['two']);
    }
  });

  it('adds rows by hand after ids were imported', async () => {
    const { editor, tables } = await appFrom(kind, [pathOf('16-id-counter.csv')]);
    for (let added = 0; added < 6; added++) await editor.create(tables[0].entity, { shelf: `New ${added}` });
    expect((await editor.list(tables[0].entity)).map(({ source_id }) => source_id)).toEqual([
      2, 3, 6, 7, 8, 9, 10, 11, 12,
    ]);
  });

  it('exports text that starts like a formula as text, and reads it back', async () => {
    const { editor, tables } = await appFrom(kind, [pathOf('17-formula-text.csv')]);
    const { entity } = tables[0];
    const csv = await exported(editor, entity, { fields: 'note,total,change' });
    expect(csv.toString()).toBe(
      "\ufeffNote,'=Total,Change\r\n'=1+1,a,-5.0\r\n'+2+2,b,3.0\r\n'@shelf,c,-0.5\r\n'-3+1,d,0.0\r\n",
    );
    await importing(editor, entity, csv);
    const values = (await allRecords(editor, entity)).map(({ note, total, change }) => [note, total, change]);
    expect(values.slice(4)).toEqual(values.slice(0, 4));
  });

  const fields =
    'team: text, goals: { type: integer, required: true }, home: { type: boolean, required: true }';
  const app = useApp(kind, definition(`entities: { match: { fields: { ${fields} } } }`));

  it('takes 0 and false for required fields', async () => {
    expect(await importing(app.admin, 'match', readFileSync(pathOf('23-zero-is-a-value.csv')))).toMatchObject(
      { created: 3 },
    );
    expect(await app.admin.create('match', { goals: 0, home: false })).toMatchObject({
      goals: 0,
      home: false,
    });
  });
});

import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { importing } from '../import-export/support.ts';
import { definition, load, useApp } from '../support/app.ts';

const SOURCE = definition(`
entities:
  firm: { title: name, key: code, fields: { name: text, code: { type: text, unique: true } } }
  imported: { fields: { firm: { type: ref, to: firm } } }
  converted: { fields: { firm: text } }
`);
const app = useApp('SQLite', SOURCE);

it('names the same record by a text that is imported and by one that is converted', async () => {
  const ids = {};
  for (const [code, name] of Object.entries({ ab: 'Acme Inc.', AB: 'Café Nord', C: 'Bay', D: 'c' }))
    ids[code] = (await app.admin.create('firm', { code, name })).id;
  const named = { ab: 'ab', AB: 'AB', ' d ': 'D', 'ACME  inc': 'ab', 'Cafe\u0301 Nord': 'AB', c: 'D' };
  const rows = Object.keys(named).map((firm) => ({ firm }));

  await importing(app.admin, 'imported', Papa.unparse(rows), { header_row: 1 });
  for (const row of rows) await app.admin.create('converted', row);
  await app.instance.changes.apply(load(SOURCE.replace('firm: text', 'firm: { type: ref, to: firm }')));
  for (const entity of ['imported', 'converted'])
    expect(
      (await app.admin.list(entity)).map(({ firm }) => firm),
      entity,
    ).toEqual(Object.values(named).map((code) => ids[code]));
});

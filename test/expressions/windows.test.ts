import { beforeAll, expect, it } from 'vitest';
import { evaluate } from '../../src/core/expression/evaluate.ts';
import { RecordValue, toFieldValue } from '../../src/core/expression/values.ts';
import { contextFor, newContext } from '../../src/server/db/compile/compile.ts';
import { value } from '../../src/server/db/compile/context.ts';
import { tableFrom } from '../../src/server/db/entities/selection.ts';
import { sqliteDialect } from '../../src/server/db/sqlite/dialect.ts';
import { definition, useApp } from '../support/app.ts';
import { onBothDatabases } from '../support/databases.ts';
import { inMemory } from './world.ts';

const IN_ONE_PASS = {
  running: 'rows_so_far.sum(r, r.amount)',
  before: 'rows_before.sum(r, r.amount * 3)',
  highest: 'rows_so_far.max(r, r.amount)',
  lowest: 'rows_before.filter(r, r.amount > 0).min(r, r.amount)',
  rank: 'db.entry.filter(e, e.amount > amount).size() + 1',
  turned: 'db.entry.filter(e, amount >= e.amount).size()',
  twins: 'db.entry.filter(e, e.name.lower() == name.lower()).size()',
  nth: 'rows_so_far.filter(r, r.name != null && r.name.lower() == name.lower()).size()',
  by_name: 'db.entry.filter(e, e.name < name).sum(e, e.amount)',
  stacked: 'rows_so_far.sum(r, r.running)',
};

const ONE_BY_ONE = {
  indexed: 'rows_so_far.filter(r, r.name == name).size()',
  shifted: 'db.entry.filter(e, e.amount > amount + 1).size()',
  weighted: 'rows_so_far.sum(r, r.amount * amount)',
  change: 'amount - row_before.amount',
  ahead: 'row_after.amount - amount',
};

const formulas = Object.entries({ ...IN_ONE_PASS, ...ONE_BY_ONE });

const ENTRIES = definition(`
entities:
  entry:
    fields:
      name: text
${formulas.map(([name, formula]) => `      ${name}: { type: decimal, formula: '${formula}' }`).join('\n')}
      amount: decimal
`);

onBothDatabases('totals over the own table', (kind) => {
  const app = useApp(kind, ENTRIES);
  let expected, entity, evalContext;

  beforeAll(async () => {
    const [names, amounts] = [
      ['a', 'A', null, 'b'],
      ['2.50', null, '-1.00', '2.50', '0.00', '7.25', null],
    ];
    const rows = [];
    for (let index = 0; index < 16; index++) {
      const values = { name: names[index % 4], amount: amounts[index % 7] };
      const { id } = (await app.admin.post('/records/entry', values)).body;
      if (index === 5) await app.admin.delete(`/records/entry/${id}`);
      else rows.push({ id, ...values });
    }
    entity = (await app.instance.definitions.current()).app.entities.get('entry');
    evalContext = { timezone: 'UTC', locale: 'en' };
    const environment = inMemory({ entry: rows }, evalContext);
    expected = [];
    for (const row of rows) {
      const variables = { self: new RecordValue(entity, row.id) };
      const record = { ...row };
      for (const field of formulas.map(([name]) => entity.fields.get(name)))
        record[field.name] = toFieldValue(
          await evaluate(field.formula, { ...environment, variables }),
          field,
        );
      expected.push(record);
    }
  });

  it('are the evaluator’s in a list, in one record and in an export', async () => {
    expect((await app.admin.get('/records/entry')).body.items).toMatchObject(expected);
    const one = (await app.admin.get(`/records/entry/${expected[9].id}`)).body;
    expect(one).toMatchObject(expected[9]);
    const exported = (await app.admin.get('/export/entry', { format: 'json' })).body;
    expect(exported).toMatchObject(expected);
    expect(Object.keys(exported[9])).toEqual(Object.keys(one));
  });

  it('do not change with a filter or a sort', async () => {
    const { body } = await app.admin.get('/records/entry', { filter: 'running > 5', sort: '-stacked' });
    const found = expected.filter(({ running }) => running > 5).sort((a, b) => b.stacked - a.stacked);
    expect(body.items).toMatchObject(found);
  });

  it('take one pass where they can', () => {
    const { context } = tableFrom(entity, newContext(sqliteDialect, { evalContext, view: null }));
    const isWindow = ([name]) => {
      const { formula } = entity.fields.get(name);
      return value(formula, contextFor(formula, context)).sql.text.includes(' OVER ');
    };
    expect(formulas.filter(isWindow).map(([name]) => name)).toEqual(Object.keys(IN_ONE_PASS));
  });
});

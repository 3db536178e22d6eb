import Papa from 'papaparse';
import { describe, expect, it, onTestFinished } from 'vitest';
import { declaredFields, isStored } from '../../src/core/definition/model.ts';
import { OPERATOR } from '../../src/server/records/actor.ts';
import { createFromExample, exampleNames } from '../../src/server/features/setup/examples.ts';
import { Instance } from '../../src/server/instance.ts';
import { readSettings } from '../../src/server/settings.ts';
import {
  exportRecords,
  importFiles,
  planImport,
  profileForImport,
} from '../../src/server/features/import-export/service.ts';
import { fileOf, folderOf } from '../sheets/files.ts';
import { definition, startApp, useApp } from '../support/app.ts';
import { ninefold } from '../support/command.ts';
import { databaseEnvironment, onBothDatabases, scratchFolder } from '../support/databases.ts';
import { exported, importing } from './support.ts';

/** Exports and imports as the commands do. */
async function transfersOf(instance: Instance) {
  onTestFinished(() => instance.close());
  const records = await instance.definitions.current();
  return {
    app: records.app,
    save: (name: string, format, fields?: string[]) =>
      records.read(OPERATOR, async (reader) => {
        const pieces = [];
        for await (const piece of exportRecords(reader, records.entity(OPERATOR, name), { fields }, format))
          pieces.push(Buffer.from(piece));
        return Buffer.concat(pieces);
      }),
    async load(files: { name: string; format: string; content: Buffer }[], options: object) {
      const plans = [];
      for (const { name, format, content } of files) {
        const [entity, file] = [records.entity(OPERATOR, name), `${name}.${format}`];
        const tables = await profileForImport({ path: fileOf(file, content), name: file }, entity, records);
        plans.push(planImport(records.caller(OPERATOR), entity, tables, options));
      }
      const results = await importFiles(records, OPERATOR, plans, {
        confirm: true,
        progress: () => {},
      });
      expect(results.flatMap(({ refused }) => refused)).toEqual([]);
      return results;
    },
  };
}

describe.each(exampleNames())('the %s example', (example) => {
  it('is unchanged by importing its exports, which make the same records in an empty app', async () => {
    const settings = () => readSettings(databaseEnvironment('SQLite'));
    const source = await transfersOf(await createFromExample(scratchFolder(), example, settings()));
    const files = [];
    for (const [index, name] of [...source.app.entities.keys()].entries()) {
      const format = index % 2 ? 'xlsx' : 'csv';
      files.push({ name, format, content: await source.save(name, format) });
    }
    for (const { rows, unchanged } of await source.load(files, { match: 'id' })) expect(unchanged).toBe(rows);

    const empty = await Instance.open(scratchFolder(), settings());
    await empty.definitions.begin(source.app);
    const copy = await transfersOf(empty);
    await copy.load(files, { historical: true });
    for (const entity of source.app.entities.values()) {
      const fields = declaredFields(entity)
        .filter((field) => isStored(field) && field.type !== 'file')
        .map(({ name }) => name);
      const textOf = async (app, format) => (await app.save(entity.name, format, fields)).toString();
      expect(await textOf(copy, 'json')).toBe(await textOf(source, 'json'));
      expect(await textOf(source, 'csv')).not.toMatch(/(^|,)0[\da-v]{25}(,|\r)/m);
    }
  });
});

it('imports records together with the lines that they cannot do without, or none of either', async () => {
  const cwd = folderOf({
    'app.yaml': `${APP}rules:\n  order:\n    - { always: lines.size() > 0, message: It needs a line. }\n`,
    'orders.csv': 'Subject\nRoof\nGate\n',
    'few.csv': 'Order,Item\nRoof,Tiles\nShed,Felt\n',
    'lines.csv': 'Order,Item\nRoof,Tiles\ngate,Hinge\n',
  });
  const importWith = (lines: string) =>
    ninefold(['import', '.', 'line', lines, 'order', 'orders.csv'], { cwd });
  const refused = await importWith('few.csv');
  expect([refused.status, refused.stdout]).toEqual([1, '']);
  expect(refused.stderr).toMatch(
    /few.csv: Row 3, Order .*no order "Shed"[^]*orders.csv: Row 3: It needs a line/,
  );
  expect((await importWith('lines.csv')).stdout).toBe(
    'lines.csv: 2 rows read: 2 added.\norders.csv: 2 rows read: 2 added.\n',
  );
});

const APP = definition(`
entities:
  customer:
    key: number
    title: name
    fields:
      number: { type: integer, unique: true }
      name: text
  order:
    fields:
      subject: text
      customer: { type: ref, to: customer }
  line:
    fields:
      order: { type: ref, to: order, owned: true, inverse: lines }
      item: text
roles:
  editor:
    grants:
      - { entity: customer, can: [read, create] }
      - { entity: order, can: [read, create, update] }
`);

onBothDatabases('a ref to a record without a key', (kind) => {
  const app = useApp(kind, APP);
  const cells = async (client, entity: string, fields: string) =>
    Papa.parse((await exported(client, entity, { fields })).toString().trim())
      .data.slice(1)
      .flat();

  it('is exported as its title, by which an app with other ids finds it', async () => {
    await importing(app.admin, 'customer', "Number,Name\n7,Acme\n,'=Smith\n,0042\n");
    await importing(app.admin, 'order', "Subject,Customer\nRoof,7\nroof,'=Smith\nGate,0042\n");
    await importing(app.admin, 'line', 'Order,Item\nRoof,Tiles\nroof,Nails\nGate,Hinge\n');
    expect(await cells(app.admin, 'order', 'customer')).toEqual(['7', "'=Smith", '0042']);
    expect(await cells(app.admin, 'line', 'order')).toEqual(['Roof', 'roof', 'Gate']);

    const copy = await startApp(kind, APP);
    onTestFinished(() => copy.stop());
    const editor = await copy.person(['editor']);
    for (const entity of ['customer', 'order', 'line']) {
      const file = await exported(app.admin, entity, { format: 'xlsx' });
      expect(await importing(editor, entity, file, { name: 'rows.xlsx' })).toMatchObject({ created: 3 });
    }
    const fields = 'item,order.subject,order.customer.name';
    expect(await cells(editor, 'line', fields)).toEqual(await cells(app.admin, 'line', fields));
  });

  it('has its id as well where the title could lead to another record', async () => {
    await app.admin.create('customer', { number: 99, name: 'Keyed' });
    const customer = await app.admin.create('customer', { name: '99' });
    const body = { subject: 'Twin', customer: customer.id, lines: [{ item: 'Rope' }] };
    const twins = [await app.admin.create('order', body), await app.admin.create('order', body)];
    expect((await cells(app.admin, 'order', 'customer')).at(-1)).toBe(`99 [${customer.id}]`);
    expect((await cells(app.admin, 'line', 'order')).slice(-2)).toEqual(
      twins.map(({ id }) => `Twin [${id}]`),
    );
    for (const entity of ['order', 'line']) {
      const result = await importing(app.admin, entity, await exported(app.admin, entity), { match: 'id' });
      expect(result).toMatchObject({ saved: true, unchanged: result.rows });
    }
  });
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Big from 'big.js';
import { expect, it } from 'vitest';
import { load } from '../support/app.ts';
import { ok } from '../support/client.ts';
import { ninefold } from '../support/command.ts';
import { scratchFolder } from '../support/databases.ts';
import { allRecords, appFrom, importing } from './support.ts';

const pathOf = (file: string) => fileURLToPath(new URL(`../fixtures/sheets/untidy/${file}`, import.meta.url));
const CASES = JSON.parse(readFileSync(pathOf('cases.json'), 'utf8'));

async function started(file: string) {
  const { editor, tables, source } = await appFrom('SQLite', [pathOf(file)], 'Europe/Berlin');
  const first = tables[0].entity;
  return {
    editor,
    tables,
    app: load(source),
    values: async (field: string, entity = first) =>
      (await allRecords(editor, entity)).map((one) => one[field]),
    imports: (more: string, options = {}) => importing(editor, first, readFileSync(pathOf(more)), options),
  };
}

/** The values under each of the headers that a case names. */
async function columnsOf({ values }, headers: object, spell: (value) => unknown = (value) => value) {
  const names = Object.keys(headers).filter((header) => Array.isArray(headers[header]));
  const columns = [];
  for (const header of names) columns.push([header, (await values(header.toLowerCase())).map(spell)]);
  return Object.fromEntries(columns);
}

const plain = async (file: string, expected) => columnsOf(await started(file), expected);

/** Makes an app with the command, and edits its definition. Gives a function that runs further commands on it. */
async function edited(file: string, edit: (source: string) => string) {
  const folder = scratchFolder();
  async function run(command: string, ...rest: string[]) {
    const { stdout, stderr } = await ninefold([command, folder, ...rest, '--json']);
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout);
  }
  await run('init', '--from', pathOf(file));
  const path = join(folder, 'app.yaml');
  writeFileSync(path, edit(readFileSync(path, 'utf8')));
  return run;
}

async function places(query: string) {
  const { editor } = await started('08-places.csv');
  return async (text: string) =>
    ok(await editor.get(`/records/place?${query}=${encodeURIComponent(text)}`)).items.map(({ place }) =>
      place.normalize(),
    );
}

/** By a case's file, the steps that give its result in the form of its `expect`. */
const STEPS: Record<string, (file: string, expected) => Promise<object>> = {
  '01-hyperlinks.xlsx': async (file) => {
    const { values, tables } = await started(file);
    const [datasheet, shop] = tables[0].columns.filter(({ type }) => type === 'url');
    return { Datasheet: await values(datasheet.field), Shop: await values(shop.field) };
  },
  '02-durations.xlsx': async (file, expected) => columnsOf(await started(file), expected, Number),
  '03-percent.xlsx': async (file, expected) => {
    const { values, imports, tables } = await started(file);
    await imports(expected.Price ? '27-scale-more.csv' : '03-percent-more.csv');
    if (expected.Price) return { Price: await values('price') };
    // The field holds 15 with the unit %, which the case spells as a fraction.
    expect(tables[0].columns[1].unit).toBe('%');
    return { Discount: (await values('discount')).map((value) => new Big(value).div(100).toFixed(3)) };
  },
  '04-hidden.xlsx': async (file, { notice }) => {
    const { values, tables } = await started(file);
    expect(tables[0].notices.join()).toContain(notice);
    return { Product: await values('product') };
  },
  '05-multiselect.csv': async (file) => {
    const { app, tables } = await started(file);
    const { multiple, values } = app.entities.get(tables[0].entity).fields.get('colours');
    return { Colours: { multiple, values: values.map(({ value }) => value) } };
  },
  '06-airtable': async (file) => {
    const { app, editor, values } = await started(file);
    const tools = new Map((await allRecords(editor, 'tool')).map(({ id, name }) => [id, name]));
    const { fields, lists } = app.entities.get('project');
    expect([fields.has('tasks'), lists.get('tasks').via.name]).toEqual([false, 'project']);
    return {
      'Tasks.Tools': (await values('tools', 'task')).map((ids) => ids.map((id) => tools.get(id))),
      'Projects.Tasks': 'the inverse of Tasks.Project',
    };
  },
  '07-notion': async (file) => {
    const { tables, editor, values } = await started(file);
    const projects = new Map((await allRecords(editor, 'project')).map(({ id, name }) => [id, name]));
    const inBerlin = (instant: string) =>
      `${new Date(Date.parse(instant) + 3_600_000).toISOString().slice(0, 19)}+01:00`;
    return {
      entities: tables.map(({ entity }) => entity),
      Project: (await values('project', 'task')).map((id) => projects.get(id)),
      Due: (await values('due', 'task')).map(inBerlin),
    };
  },
  '08-places.csv': async (_, { Place }) => {
    if (Array.isArray(Place)) return { Place: await (await places('sort'))('place') };
    const [search, found] = [await places('search'), {}];
    for (const word of Object.keys(Place)) found[word] = await search(word);
    return { Place: found };
  },
  '10-members.csv': async (file) => {
    const run = await edited(file, (source) =>
      source.replace(/email: (email|\{.*\})/, 'email: { type: email, unique: true }'),
    );
    await run('apply');
    await run('import', 'member', pathOf('10-members-more.csv'), '--match', 'email');
    const members = await run('export', 'member');
    return { Email: members.map(({ email }) => email), Plan: members.map(({ plan }) => plan) };
  },
  '14-convert.csv': async (file) => {
    const run = await edited(file, (source) =>
      source.replace('opened: text', 'opened: date').replace('cost: text', 'cost: decimal'),
    );
    const refused = (await run('plan')).findings.flatMap(({ values = [] }) =>
      values.map(({ value }) => value),
    );
    expect(refused).toEqual(['20024-01-01', 'ask']);
    await run('apply', '--allow-data-loss');
    const records = await run('export', 'convert');
    const column = (field: string) =>
      records.map((record) => record[field] ?? (record.name === 'B' ? 'refused' : null));
    return { Opened: column('opened'), Cost: column('cost') };
  },
  '21-frozen-formula.xlsx': async (file, expected) => {
    const app = await started(file);
    await app.imports('21-frozen-formula-change.csv', { match: 'sku' });
    const [{ id }] = await allRecords(app.editor, 'line');
    expect(ok(await app.editor.get(`/records/line/${id}/comments`)).items).toHaveLength(1);
    return columnsOf(app, expected, Number);
  },
  '22-dropdown.xlsx': async (file) => {
    const { app, imports } = await started(file);
    expect(await imports('22-dropdown-done.csv')).toMatchObject({ created: 1, refused: [] });
    expect((await imports('22-dropdown-bad.csv')).refused.map(({ field }) => field)).toEqual([
      'size',
      'score',
    ]);
    const { fields } = app.entities.get('ticket');
    const choices = (name: string) => fields.get(name).values.map(({ value }) => value);
    const { min, max } = fields.get('score');
    return {
      Status: choices('status'),
      Size: choices('size'),
      Score: { min: Number(min), max: Number(max) },
    };
  },
  '23-table-totals-row.xlsx': plain,
  '29-dash-row.csv': plain,
};

it.each(CASES)(
  '$file: $kind',
  async ({ file, expect: expected }) => {
    const { note, notice, ...result } = expected;
    expect(await STEPS[file](file, expected)).toEqual(result);
  },
  60_000,
);

import { readdirSync, readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { definitionJsonSchema } from './shapes.ts';

const inProject = (path: string) => new URL(`../../../${path}`, import.meta.url);
const read = (path: string) => readFileSync(inProject(path), 'utf8');
const validate = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(read('schema/app.schema.json')));

it('is what schema/app.schema.json holds (npm run schema writes it)', () => {
  expect(JSON.parse(read('schema/app.schema.json'))).toEqual(definitionJsonSchema());
});

it.each(readdirSync(inProject('examples')))('accepts the example %s', (name) => {
  expect(validate(parse(read(`examples/${name}/app.yaml`))), JSON.stringify(validate.errors)).toBe(true);
});

it.each([
  ['required: true', 'requird: true'],
  ['type: state', 'type: status'],
  ['  category:', '  Category:'],
])('refuses "%s" misspelt as "%s"', (right, wrong) => {
  expect(validate(parse(read('examples/expenses/app.yaml').replace(right, wrong)))).toBe(false);
});

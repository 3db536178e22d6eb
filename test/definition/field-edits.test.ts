import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { addFieldEdits, changeFieldEdits } from '../../src/client/builder/fields/field-edits.ts';
import { takes, withKind } from '../../src/client/builder/fields/field-keys.ts';
import { likelyCurrency, STORED_KINDS } from '../../src/client/builder/fields/kinds.ts';
import { patternOf, sequencePartsOf } from '../../src/client/builder/fields/sequence-pattern.ts';
import { newRow, rowsIn, valuesToWrite } from '../../src/client/builder/fields/value-rows.ts';
import * as remedies from '../../src/client/builder/remedies/remedy-edits.ts';
import {
  addTableEdit,
  changeTableEdits,
  writtenFields,
} from '../../src/client/builder/tables/table-edits.ts';
import { keysAt } from '../../src/core/editing/document.ts';
import { fieldPath, type Draft } from '../../src/core/editing/draft.ts';
import { makeEdit } from '../../src/core/editing/edits.ts';
import type { YamlMap } from '../../src/core/editing/write-yaml.ts';
import { DEFAULT_LIMITS } from '../../src/core/limits.ts';
import { load } from '../support/app.ts';

const EXAMPLES = new URL('../../examples/', import.meta.url);
const draftOf = (source: string): Draft => {
  const app = load(source);
  return { app, applied: app, limits: DEFAULT_LIMITS };
};
const tasks = (fields: string, rest = '', locale = 'en-US') =>
  draftOf(
    `format: 1\napp: { name: Tasks, locale: ${locale} }\nentities:\n  task:\n    fields:\n      ${fields}\n${rest}\n`,
  );
const taskOf = ({ app }: Draft) => app.entities.get('task')!;
const fieldOf = (draft: Draft, name: string) => taskOf(draft).fields.get(name)!;

function changed(draft: Draft, name: string, keys: (written: YamlMap) => YamlMap) {
  const field = fieldOf(draft, name);
  const change = { name, label: field.label, keys: keys(keysAt(draft.app, fieldPath('task', name))) };
  return makeEdit(draft, ...changeFieldEdits(draft, field, change));
}

it.each(readdirSync(EXAMPLES))('saves the tables and values of the %s example unchanged', (name) => {
  const draft = draftOf(readFileSync(new URL(`${name}/app.yaml`, EXAMPLES), 'utf8'));
  const { app } = draft;
  for (const entity of app.entities.values()) {
    const fields = writtenFields(app, entity);
    expect(
      changeTableEdits(app, entity, { ...entity, fields, keys: keysAt(app, ['entities', entity.name]) }),
    ).toEqual([]);
    for (const field of fields.filter(({ values }) => values)) {
      const { values } = keysAt(app, fieldPath(entity.name, field.name));
      expect(valuesToWrite([...rowsIn(values), newRow()], values)).toEqual(values);
    }
  }
});

describe('a field', () => {
  const draft = tasks(
    `text: { type: text, required: true, unique: true, default: abc, max: 9, pattern: "[a-z]+" }
      cost: { type: decimal, currency: EUR, scale: 3, min: 0, default: 1.5 }
      tags: { type: choice, values: [a, b], multiple: true, default: [a] }
      owner: { type: ref, to: user, initial: me, inverse: tasks, where: it.active, on_delete: clear }
      number: { type: sequence, pattern: "T-{000}", editable: true }`,
  );

  it.each(['text', 'cost', 'tags', 'owner', 'number'])('such as the %s can become any other kind', (name) => {
    for (const { preset } of STORED_KINDS) {
      const app = changed(draft, name, (written) => {
        const keys = withKind(written, preset(draft.app, written));
        if (takes(keys, 'values')) keys.values ??= ['x'];
        if (takes(keys, 'to')) keys.to ??= 'task';
        return keys;
      });
      expect(app.entities.get('task')!.fields.get(name)!.type).toBe(preset(draft.app, {}).type);
    }
  });

  it('that is required joins the forms that list their fields', () => {
    const form = tasks('name: text', 'screens:\n  ask: { type: form, entity: task, fields: [name] }');
    const edits = addFieldEdits(form, taskOf(form), 'Größe', { type: 'integer', required: true });
    const { source } = makeEdit(form, ...edits);
    expect(source).toContain('grosse: { type: integer, label: Größe, required: true }');
    expect(source).toContain('fields: [name, grosse]');
  });

  it('forgets an applied map once its value comes back', () => {
    const mapped = tasks('kind: { type: choice, values: [a], map: { b: a } }');
    expect(changed(mapped, 'kind', (keys) => ({ ...keys, values: ['a', 'b'] })).source).toContain(
      'values: [a, b] }',
    );
  });

  it('of money has the currency that the app uses, or else that of its country', () => {
    expect(likelyCurrency(draft.app)).toBe('EUR');
    expect(['de-CH', 'ja'].map((locale) => likelyCurrency(tasks('a: text', '', locale).app))).toEqual([
      'CHF',
      'JPY',
    ]);
  });
});

it('writes values as a plain list for as long as it can, and keeps a value when its label changes', () => {
  const typed = ['In progress', 'VIP'].map((label) => newRow(label));
  expect(valuesToWrite(typed, undefined)).toEqual(['in_progress', 'VIP']);
  expect(valuesToWrite([...rowsIn(['Open']), typed[0]!], ['Open'])).toEqual(['Open', 'In progress']);
  const relabelled = { ...rowsIn(['open'])[0]!, label: 'Active' };
  expect(valuesToWrite([relabelled, newRow('Open')], ['open'])).toEqual({
    open: { label: 'Active' },
    open_2: { label: 'Open' },
  });
});

it('reads a running number’s pattern as its parts, where they are in the usual order', () => {
  for (const pattern of ['{0}', 'EXP-{year}-{0000}', '{year}{month}/{00}a', 'A{year}.{month}.{day} {000}'])
    expect(patternOf(sequencePartsOf(pattern)!)).toBe(pattern);
  expect(sequencePartsOf('{000}/{year}')).toBeNull();
});

it('names a table in any language, and keeps its title when its fields are reordered', () => {
  const german = tasks('a: text\n      b: text', '', 'de-DE');
  const { plural, label } = makeEdit(german, addTableEdit(german.app, 'Kunde', 'Kunden')).entities.get(
    'kunde',
  )!;
  expect([label, plural]).toEqual(['Kunde', 'Kunden']);
  const task = taskOf(german);
  const change = {
    ...task,
    fields: writtenFields(german.app, task).toReversed(),
    keys: keysAt(german.app, ['entities', 'task']),
  };
  expect(makeEdit(german, ...changeTableEdits(german.app, task, change)).source).toContain(
    '  task:\n    title: a\n    fields:\n      b: text\n      a: text\n',
  );
});

describe('a remedy', () => {
  const draft = tasks(
    `name: { type: text, required: true, unique: true, fill: "'x'" }`,
    "rules:\n  task:\n    - { always: name != 'a', message: No. }",
  );
  const name = fieldOf(draft, 'name');
  const after = (edits: Parameters<typeof makeEdit>[1][]) => makeEdit(draft, ...edits).source;

  it('spares the existing records a rule, or lets it only warn', () => {
    const rule = ['rules', 'task', 0];
    expect(after(remedies.checkFromNowEdits(draft.app, rule))).toContain(
      "- { check: name != 'a', message: No. }",
    );
    expect(after(remedies.onlyWarnEdits(draft.app, rule))).toContain('message: No., warn: true }');
    expect(after(remedies.onlyWarnEdits(draft.app, fieldPath('task', 'name')))).toContain(
      '- { unique: [name], warn: true }',
    );
    expect(after(remedies.requireFromNowEdits(name))).toContain(
      'check: name != null, field: name, message: Name is required.',
    );
  });

  it('gives a fill that counts, even where the same one was applied before', () => {
    expect(after(remedies.fillEdits(draft, name, remedies.literalOf(name, 'x')))).toContain(`fill: "('x')"`);
  });
});

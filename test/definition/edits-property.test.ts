import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDocument, Parser } from 'yaml';
import { declaredFields, type App } from '../../src/core/definition/model.ts';
import { makeEdit, type Edit } from '../../src/core/editing/edits.ts';
import { DEFAULT_LIMITS as limits } from '../../src/core/limits.ts';
import { compareDefinitions } from '../../src/core/migration/compare.ts';
import { originsByName } from '../../src/core/migration/rename-map.ts';
import { load } from '../support/app.ts';

/* eslint-disable @typescript-eslint/no-explicit-any -- the test walks the document freely */
const EXAMPLES = new URL('../../examples/', import.meta.url);
const seed = Number(process.env.NINEFOLD_TEST_SEED ?? 20260301);
const numRuns = Number(process.env.NINEFOLD_TEST_RUNS ?? 2);

const STYLES = {
  written: (text: string) => text,
  windows: (text: string) => text.trimEnd().replaceAll('\n', '\r\n'),
  block: (text: string) =>
    parseDocument(text).toString({ collectionStyle: 'block', indent: 4, indentSeq: false }),
  flow: (text: string) => parseDocument(text).toString({ collectionStyle: 'flow' }),
};

/** Every edit that gives something this name, by kind. */
function editsOf(app: App, name: string, help: string): Edit[][] {
  const document = app.document as any;
  const entities = [...app.entities.keys()];
  const fields = [...app.entities.values()]
    .flatMap(declaredFields)
    .filter((field) => document.entities[field.entity.name]?.fields?.[field.name])
    .map(({ entity, name: field, values }) => ({ entity: entity.name, field, values }));
  const roles = Object.keys(document.roles).filter((role) => !['admin', 'public'].includes(role));
  const kinds: Edit[][] = [
    entities.map((entity) => ({
      kind: 'set',
      path: ['entities', entity, 'fields', name],
      value: { type: 'text', help },
    })),
    entities.map((entity) => ({ kind: 'set', path: ['workflows', entity, name], value: { help } })),
    entities.map((entity) => ({
      kind: 'set',
      path: ['screens', name],
      value: { type: 'table', entity, help },
    })),
    entities.map((entity) => ({
      kind: 'append',
      path: ['rules', entity],
      value: { check: '!(id == null)', help },
    })),
    roles.map((role) => ({
      kind: 'append',
      path: ['roles', role, 'grants'],
      value: { entity: 'user', can: ['read'], help },
    })),
    fields.flatMap(({ entity, field, values }) =>
      values ? [{ kind: 'add_value', entity, field, value: name }] : [],
    ),
    fields.map(({ entity, field }) => ({ kind: 'rename_field', entity, from: field, to: name })),
    fields.flatMap(({ entity, field, values = [] }) =>
      values.map(({ value }): Edit => ({ kind: 'rename_value', entity, field, from: value, to: name })),
    ),
    entities.flatMap((entity) =>
      [...app.entities.get(entity)!.actions.keys()].map((from): Edit => ({
        kind: 'rename_action',
        entity,
        from,
        to: name,
      })),
    ),
    roles.map((from) => ({ kind: 'rename_role', from, to: name })),
    app.screens.map((screen) => ({ kind: 'rename_screen', from: screen.name, to: name })),
  ];
  return kinds.filter((edits) => edits.length > 0);
}

/** Whether a `copy` step may pair a field of this name, which is the one reason to refuse a rename here. */
const isCopied = (app: App, name: string) =>
  [...JSON.stringify(app.document).matchAll(/"create":"(\w+)","copy"/g)].some(([, entity]) =>
    app.entities.get(entity!)!.fields.has(name),
  );

/** Whether all of the first text stands in the second, in order. */
function survivesIn(before: string, after: string) {
  let at = 0;
  return [...before].every((character) => (at = after.indexOf(character, at) + 1) > 0);
}

const commentsOf = (text: string) =>
  JSON.stringify([...new Parser().parse(text)])
    .match(/"type":"comment"[^}]*?"source":"(\\.|[^"\\])*"/g)
    ?.map((token) => token.split('"source"')[1]);

function expectAdded(before: App, after: App, edit: Edit) {
  expect(survivesIn(before.source, after.source)).toBe(true);
  const lines = new Set(after.source.split(/\r?\n/));
  expect(before.source.split(/\r?\n/).filter((line) => !lines.has(line)).length).toBeLessThanOrEqual(1);
  if (edit.kind === 'add_value')
    return expect(after.entities.get(edit.entity)!.fields.get(edit.field)!.values!.at(-1)!.value).toBe(
      edit.value,
    );
  const { kind, path, value } = edit as Extract<Edit, { kind: 'set' | 'append' }>;
  const expected = structuredClone(before.document);
  const parent = path.slice(0, -1).reduce((map: any, key) => (map[key] ??= {}), expected);
  parent[path.at(-1)!] = kind === 'set' ? value : [...(parent[path.at(-1)!] ?? []), value];
  expect(after.document).toEqual(expected);
}

function expectRenamed(before: App, after: App, { from, to }: { from: string; to: string }) {
  // With the old name put back, only the lines of the declaration and its `was` or `map` may differ.
  const lines = new Set(after.source.replaceAll(to, from).split(/\r?\n/));
  const changed = before.source.split(/\r?\n/).filter((line) => !lines.has(line));
  expect(changed.length, changed.join('\n')).toBeLessThanOrEqual(1);
  const prose = (app: App) => JSON.stringify(app.document).match(/"(help|label|purpose)":"(\\.|[^"\\])*"/g);
  expect(prose(after)!.filter((text) => text.includes(to) && !text.startsWith('"purpose"'))).toEqual([]);
}

it.each(readdirSync(EXAMPLES))('edits of the %s example touch nothing else, and lose nothing', (example) => {
  const text = readFileSync(new URL(`${example}/app.yaml`, EXAMPLES), 'utf8');
  const step = fc.record({
    kind: fc.nat(),
    pick: fc.nat(),
    help: fc.string({ unit: 'grapheme', maxLength: 12 }),
  });
  let run = 0;
  const property = fc.property(fc.array(fc.noBias(step), { minLength: 4, maxLength: 4 }), (steps) => {
    const applied = load(Object.values(STYLES)[run++ % 4]!(text));
    let app = applied;
    for (const [index, { kind, pick, help }] of steps.entries()) {
      const kinds = editsOf(app, `fresh_${index}`, `${help}: it's #1, "[so]"`);
      const edits = kinds[kind % kinds.length]!;
      const edit = edits[pick % edits.length]!;
      const before = app;
      try {
        app = makeEdit({ app, applied, limits }, edit);
      } catch (error) {
        expect(edit.kind === 'rename_field' && isCopied(app, edit.from), String(error)).toBe(true);
        expect(String(error)).toContain('"copy" step');
        continue;
      }
      if ('from' in edit) expectRenamed(before, app, edit);
      else expectAdded(before, app, edit);
    }
    expect(commentsOf(app.source)).toEqual(commentsOf(applied.source));
    expect(/[^\r]\n/.test(app.source)).toBe(/[^\r]\n/.test(applied.source));

    const origins = originsByName(applied, app);
    const { renameMap, tables } = compareDefinitions({
      before: applied,
      after: app,
      origins,
      limits,
      returning: false,
    });
    expect(Object.entries(renameMap.became).filter(([, successor]) => successor === null)).toEqual([]);
    for (const { from, field, map } of tables.flatMap(({ columns }) => columns))
      for (const { value } of from?.values ?? [])
        expect(field.values!.map((choice) => choice.value)).toContain(map.get(value) ?? value);
  });
  fc.assert(property, { seed: seed + example.length, numRuns, endOnFailure: true });
});

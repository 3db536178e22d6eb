import { readFileSync } from 'node:fs';
import type { Locator } from 'playwright-core';
import { describe, expect, it, vi } from 'vitest';
import { parse } from 'yaml';
import * as screenShapes from '../../../src/core/definition/screen-shapes.ts';
import * as shapes from '../../../src/core/definition/shapes.ts';
import { button, hasChromium } from '../support.ts';
import { panelOf, save, useBuilderSite } from './support.ts';

const read = (path: string) => readFileSync(new URL(path, import.meta.url), 'utf8');
const SOURCE = read('../../definition/every-key.yaml');
const SCHEMA = shapes.definitionJsonSchema();
const SHAPES = [shapes, screenShapes, screenShapes.SCREENS].flatMap(Object.values).filter((one) => one.keys);

/** The parts under these keys have their controls inside the control of that key. */
const NESTING = [
  'values',
  'input',
  'do',
  'no_overlap',
  'post',
  'secret',
  'colors',
  'sections',
  'tiles',
  'columns',
  'conversation',
];

const nameOf = (key: string, { properties }) =>
  `${key} of ${SHAPES.find(({ keys }) => keys === properties)!.name}`;

/** Such as "format of the file", from the table in the guide. */
function documentedExceptions() {
  const [, section = ''] = read('../../../docs/guide/editing.md').split(
    /^#+ What the editors leave to the YAML$/m,
  );
  const rows = section.split(/^#/m)[0].matchAll(/^\| `(\w+)` +\| (.+?) +\|/gm);
  return [...rows].map(([, key, shape]) => `${key} of ${shape}`);
}

function keysOfFormat(schema): string[] {
  if (typeof schema !== 'object' || schema === null) return [];
  const own = Object.keys(schema.properties ?? {}).map((key) => nameOf(key, schema));
  return [...own, ...Object.values(schema).flatMap(keysOfFormat)];
}

const fits = (value, { properties, required }) =>
  required.every((key) => key in value) &&
  Object.keys(value).every(
    (key) => key in properties && value[key] === (properties[key].const ?? value[key]),
  );

interface Use {
  name: string;
  /** The part whose editor has the control. It is empty for a key of the file itself. */
  editor: string;
  /** The key after those that it is nested in, such as "input values color". */
  control: string;
}

/** Each key that is written in the value, at any depth. */
function usesIn(value, schema, path: string[] = [], holder = { editor: '', within: [] as string[] }): Use[] {
  if (typeof value !== 'object' || value === null || !schema) return [];
  if (schema.$ref) return usesIn(value, SCHEMA.definitions.step, path, holder);
  if (schema.anyOf) return schema.anyOf.flatMap((option) => usesIn(value, option, path, holder));
  if (!schema.properties) {
    const member = Array.isArray(value) ? schema.items : schema.additionalProperties;
    return Object.entries(value).flatMap(([key, inner]) => usesIn(inner, member, [...path, key], holder));
  }
  if (!fits(value, schema)) return [];
  // A dashboard shows one tile at a time, so each is opened by its own path.
  const editor = ['', 'tiles'].includes(holder.within.join()) ? path.join('.') : holder.editor;
  return Object.entries(value).flatMap(([key, inner]) => [
    { name: nameOf(key, schema), editor, control: [...holder.within, key].join(' ') },
    ...usesIn(inner, schema.properties[key], [...path, key], {
      editor,
      within: NESTING.includes(key) ? [...holder.within, key] : [],
    }),
  ]);
}

/** Unfolds what is folded, and lists the keys that have something to type into, pick or press. */
const controlsIn = (panel: Locator) =>
  panel.evaluate((root, nesting) => {
    for (const fold of root.querySelectorAll('details')) fold.open = true;
    for (const card of root.querySelectorAll<HTMLElement>('[data-repeatable][aria-expanded=false]'))
      card.click();
    const keysOf = (element: Element) => element.getAttribute('data-key')!.split(' ');
    function within(element: Element): string[] {
      const outer = element.parentElement!.closest('[data-key]');
      return outer ? [...within(outer), ...keysOf(outer).filter((key) => nesting.includes(key))] : [];
    }
    const isUsable = (element: Element) =>
      element.matches(':is(input, textarea, button):enabled, [contenteditable=true]') &&
      element.checkVisibility();
    return [...root.querySelectorAll('[data-key]')]
      .filter((element) => [element, ...element.querySelectorAll('*')].some(isUsable))
      .flatMap((element) => {
        const keys = keysOf(element);
        // One box may stand for a key and for the only key inside it.
        const inner = nesting.includes(keys[0]) ? keys.slice(1).map((key) => `${keys[0]} ${key}`) : [];
        return [...keys, ...inner].map((key) => [...within(element), key].join(' '));
      });
  }, NESTING);

describe('the keys of the format', () => {
  const uses = usesIn(parse(SOURCE), SCHEMA);
  const exceptions = documentedExceptions();

  it('are all used by the app that the editors are tried on', () => {
    expect(new Set(uses.map(({ name }) => name))).toEqual(new Set(keysOfFormat(SCHEMA)));
  });

  describe.skipIf(!hasChromium)('in the builder', () => {
    const { site, onDisk } = useBuilderSite(SOURCE);

    it('each have a control or stand in the guide, and a save with no change changes no byte', async () => {
      const page = await site.open('admin', '/-/definition');
      const editors = new Set(uses.map(({ editor }) => editor).filter(Boolean));
      // A section of the file is edited through its parts.
      const sections = [...editors].map((path) => path.split('.')[0]);
      const lacking = uses.filter(({ editor, control }) => !editor && !sections.includes(control));

      for (const editor of editors) {
        const wanted = uses.filter((use) => use.editor === editor);
        await page.evaluate((path) => history.pushState(null, '', `?edit=${path}`), editor);
        await button(panelOf(page), 'Save').waitFor();
        let missing = wanted;
        // Cards unfold one level at a time, and some controls load late. What never comes is reported below.
        await vi
          .waitUntil(async () => {
            const controls = await controlsIn(panelOf(page));
            missing = wanted.filter(({ control }) => !controls.includes(control));
            return missing.every(({ name }) => exceptions.includes(name));
          }, 5000)
          .catch(() => undefined);
        lacking.push(...missing);
        await save(page);
        expect(onDisk(), editor).toBe(SOURCE);
      }

      expect(lacking.filter(({ name }) => !exceptions.includes(name))).toEqual([]);
      expect(new Set(lacking.map(({ name }) => name))).toEqual(new Set(exceptions));
    });
  });
});

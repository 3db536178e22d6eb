import { parseExpression } from '../expression/parse.ts';
import { isBoolean, isFile, parseFieldValue } from '../fields/field-types.ts';
import type { Cursor } from './cursor.ts';
import { isWellNamed, type Loader } from './loader.ts';
import type { Field, MigrationHints } from './model.ts';
import { ADMIN, PUBLIC, SYSTEM_FIELDS, USER } from './names.ts';
import { schemaKey } from './schema-keys.ts';

const BUILT_IN = { entity: [USER], role: [ADMIN, PUBLIC], field: SYSTEM_FIELDS, action: [] as string[] };
const OF_USERS = ['name', 'email', 'roles', 'active'];

const entriesOf = (cursor: Cursor | undefined): Cursor[] => (cursor?.isMap ? cursor.entries() : []);
const valueAt = (cursor: Cursor, key: string): Cursor | undefined =>
  cursor.isMap ? cursor.at(key) : undefined;

function readMap(cursor: Cursor, field: Field): Map<string, string | null> {
  const map = new Map<string, string | null>();
  for (const entry of cursor.entries()) {
    const text = entry.isEmpty || entry.scalar === null ? null : entry.text();
    const given = isBoolean(field) ? entry.scalar : field.multiple ? [text] : text;
    const parsed = text && !field.target ? parseFieldValue(field, given) : null;
    if (parsed && !parsed.ok) entry.report('BAD_VALUE', `"${text}" does not fit: ${parsed.message}`);
    else if (text !== undefined) map.set(entry.writtenKey, text);
  }
  return map;
}

/** `fill` speaks of the applied definition, so only its syntax can be checked without a database. */
function readValues(loader: Loader, cursor: Cursor, field: Field): MigrationHints {
  const [fill, map] = [valueAt(cursor, 'fill'), valueAt(cursor, 'map')];
  if (field.formula || isFile(field))
    for (const key of [fill, map])
      key?.reportKey(
        'CONFLICT',
        `A ${field.formula ? 'formula' : 'file'} cannot have "${key.key}".`,
        'Remove it.',
      );
  return {
    fill: loader.checked(fill, (text) => (parseExpression(text, loader.limits), text)),
    map: map && readMap(map, field),
  };
}

/** Reads `was`, `fill` and `map`, which say how the records of the applied definition carry over into this one. */
export function loadMigrationHints(
  loader: Loader,
  sections: Partial<Record<'entities' | 'workflows' | 'roles', Cursor>>,
): void {
  const { app } = loader;
  const read = (kind: keyof typeof BUILT_IN, cursors: Cursor[], entity?: string): void => {
    const claimed = new Map<string, string>();
    const builtIn = kind === 'field' && entity === USER ? [...BUILT_IN.field, ...OF_USERS] : BUILT_IN[kind];
    for (const cursor of cursors) {
      const key = valueAt(cursor, 'was');
      const was = key?.text();
      if (key && was !== undefined && isWellNamed(key, `a former ${kind}`, false, was)) {
        if ([was, cursor.key].some((name) => builtIn.includes(name)))
          key.report(
            'RESERVED_NAME',
            `What is built in cannot be renamed, nor take another's place.`,
            'Remove "was".',
          );
        if (claimed.has(was))
          key.report('DUPLICATE', `"${claimed.get(was)}" was "${was}" too.`, 'Use "fill" to copy values.');
        claimed.set(was, cursor.key);
      }
      const field = kind === 'field' ? app.entities.get(entity!)?.fields.get(cursor.key) : undefined;
      app.past.set(schemaKey(kind, cursor.key, entity), {
        was,
        ...(field && readValues(loader, cursor, field)),
      });
    }
  };
  read('role', entriesOf(sections.roles));
  read('entity', entriesOf(sections.entities));
  for (const entity of entriesOf(sections.entities))
    read('field', entriesOf(valueAt(entity, 'fields')), entity.key);
  for (const workflow of entriesOf(sections.workflows)) read('action', entriesOf(workflow), workflow.key);
}

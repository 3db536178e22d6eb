/** A decimal whose `currency` or `unit` names a field takes it from there, record by record. */
import { asText, field as fieldOn } from '../expression/build.ts';
import type { Expression } from '../expression/expression.ts';
import { hasChoices, isFreeLine, isLink } from '../fields/field-types.ts';
import type { Cursor } from './cursor.ts';
import type { FieldKeys } from './load-input.ts';
import type { Loader } from './loader.ts';
import type { Entity, Field, MeasuredBy } from './model.ts';

export const CURRENCY_CODE = /^[A-Z]{3}$/;

/** With this in front, a unit is a field even if the entity has none of that name. */
export const OWN_FIELD = 'self.';

/** A ref stands for its target's title. */
export const canMeasure = (field: Field): boolean =>
  !field.system && !field.multiple && (isFreeLine(field) || hasChoices(field) || isLink(field));

function pathIn(loader: Loader, cursor: Cursor, entity: Entity, text: string): Field[] | undefined {
  const path: Field[] = [];
  for (const name of text.replace(/^self\./, '').split('.')) {
    const owner = path.length > 0 ? path.at(-1)!.target : entity;
    const found = owner?.fields.get(name);
    if (found && canMeasure(found)) path.push(found);
    else if (loader.faulty.has(`${owner?.name}.${name}`)) return undefined;
    else {
      const fixed = cursor.key === 'currency' ? 'three capitals, such as EUR or USD' : 'a unit, such as kg';
      const message = `"${text}" is not a ${cursor.key} code, nor a text, a choice or a ref of ${entity.name}.`;
      return cursor.report('BAD_VALUE', message, `Use ${fixed}, or name such a field.`);
    }
  }
  return path;
}

/** Any text can be a unit, so only one that starts with a fitting field is taken for a path. */
function namesField(field: Field, cursor: Cursor, text: string): boolean {
  if (cursor.key === 'currency') return !CURRENCY_CODE.test(text);
  const first = field.entity.fields.get(text.split('.')[0]!);
  return text.startsWith(OWN_FIELD) || (first !== undefined && first !== field && canMeasure(first));
}

export function loadMeasures(loader: Loader, fields: Map<Field, FieldKeys>): void {
  for (const [field, keys] of fields) {
    const cursor = keys.currency ?? keys.unit;
    const text = typeof cursor?.scalar === 'string' ? cursor.scalar : undefined;
    if (!cursor || text === undefined || !namesField(field, cursor, text)) continue;
    const path = pathIn(loader, cursor, field.entity, text);
    field.unit = undefined;
    field.measuredBy = path && { as: keys.currency ? 'currency' : 'unit', path };
  }
}

/** The currency or unit of this record's value. */
export const measureOn = (record: Expression, { path }: MeasuredBy): Expression =>
  asText(path.reduce(fieldOn, record));

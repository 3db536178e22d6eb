/** Formulas that state no `type`, and so take that of what they read. */
import { checkExpression } from '../expression/check.ts';
import type { Expression } from '../expression/expression.ts';
import { ExpressionError } from '../expression/faults.ts';
import { describeType } from '../expression/types.ts';
import { isNumeric } from '../fields/field-types.ts';
import type { Cursor } from './cursor.ts';
import { inheritedMeasure, resultOf } from './formula-result.ts';
import { readCurrency, type FieldKeys } from './load-input.ts';
import { labelsOf, type Loader } from './loader.ts';
import type { Field, Input } from './model.ts';
import { MAX_SCALE } from './shapes.ts';

const NEED_A_TYPE = ['values', 'to', 'accept', 'max_size', 'editable'] as const;

export const isUntyped = (keys: FieldKeys): boolean => !keys.type && keys.formula !== undefined;

/** Holds the field's name and place until `inferFormulaTypes` gives it its type. */
export function untypedInput({ app }: Loader, cursor: Cursor, keys: FieldKeys): Input {
  for (const key of NEED_A_TYPE)
    keys[key]?.reportKey('MISSING_KEY', `"${key}" needs "type".`, 'Add "type: …", or remove this.');
  const { label, help } = labelsOf(cursor.key, keys);
  return {
    name: cursor.key,
    label,
    help: help ?? undefined,
    locale: app.locale,
    type: 'text',
    required: false,
  };
}

const keyOf = ({ entity, name }: Field): string => `${entity.name}.${name}`;

const check = (loader: Loader, { entity }: Field, text: string): Expression =>
  checkExpression(text, loader.scope({ entity, place: 'a formula', names: [] }));

function attempt(loader: Loader, field: Field, text: string): Expression | ExpressionError {
  try {
    return check(loader, field, text);
  } catch (error) {
    if (error instanceof ExpressionError) return error;
    throw error;
  }
}

/** `scale`, `shown_places`, `currency` and `unit` may be stated, and then replace only themselves. False after a fault. */
function giveType({ app }: Loader, field: Field, keys: FieldKeys, formula: Expression): boolean {
  const result = resultOf(formula);
  if (!result) {
    const what = formula.type.kind === 'text' ? 'a file' : describeType(formula.type);
    keys.formula!.report(
      'TYPE_MISMATCH',
      `A formula cannot be ${what}.`,
      'It gives one number, text, date or record.',
    );
    return false;
  }
  Object.assign(field, result, { target: app.entities.get(result.to ?? '') });
  const stated = keys.scale ?? keys.shown_places ?? keys.currency ?? keys.unit;
  if (!keys.currency && !keys.unit) field.measuredBy = inheritedMeasure(field.entity, formula);
  if (!stated) return true;
  if (!isNumeric(result)) {
    stated.reportKey(
      'CONFLICT',
      `"${stated.key}" is for numbers, and this is ${describeType(formula.type)}.`,
      'Remove it.',
    );
    return false;
  }
  if (keys.currency) keys.unit?.reportKey('CONFLICT', 'Give "currency" or "unit", not both.');
  Object.assign(
    field,
    { type: 'decimal', scale: keys.scale?.wholeNumber(MAX_SCALE) ?? result.scale ?? 0 },
    (keys.scale ?? keys.shown_places) && { shown_places: keys.shown_places?.wholeNumber(MAX_SCALE) },
    (keys.currency ?? keys.unit) && {
      currency: readCurrency(keys.currency, true),
      unit: field.measuredBy ? undefined : keys.unit?.text(),
    },
  );
  return true;
}

/** Each formula's own faults are reported. If none has any, they wait for each other. */
function reportUnresolved(loader: Loader, unresolved: [Field, FieldKeys, string][]): void {
  const faultsOf = ([field, , text]: (typeof unresolved)[number]): number | undefined => {
    const outcome = attempt(loader, field, text);
    return outcome instanceof ExpressionError ? outcome.faults.length : undefined;
  };
  const readsFaulty = unresolved.some((one) => faultsOf(one) === 0);
  for (const [field] of unresolved) loader.faulty.add(keyOf(field));
  for (const [field, keys] of unresolved) loader.checked(keys.formula, (text) => check(loader, field, text));
  if (readsFaulty || unresolved.some(faultsOf)) return;
  for (const [field, keys] of unresolved)
    keys.formula!.report(
      'CYCLE',
      `The formula of "${field.name}" depends on its own value, or on too long a chain of formulas.`,
      'A formula cannot read itself, even through other formulas or another record.',
    );
}

/**
 * Such formulas may read each other in any order. So they are taken out of their entities, and each goes back once its
 * formula can be checked. Those that never can are also taken out of `fields`.
 */
export function inferFormulaTypes(loader: Loader, fields: Map<Field, FieldKeys>): void {
  const untyped = [...fields].filter(([, keys]) => isUntyped(keys));
  const inOrder = new Map(untyped.map(([{ entity }]) => [entity, [...entity.fields.values()]]));
  for (const [field] of untyped) field.entity.fields.delete(field.name);
  let waiting = untyped.flatMap(([field, keys]): [Field, FieldKeys, string][] => {
    const text = keys.formula!.text();
    if (text === undefined) loader.faulty.add(keyOf(field));
    return text === undefined ? [] : [[field, keys, text]];
  });
  for (
    let round = 0, before = Infinity;
    waiting.length < before && round <= loader.limits.expressionDepth;
    round++
  ) {
    before = waiting.length;
    waiting = waiting.filter(([field, keys, text]) => {
      const formula = attempt(loader, field, text);
      if (formula instanceof ExpressionError) return true;
      if (giveType(loader, field, keys, formula)) field.entity.fields.set(field.name, field);
      else loader.faulty.add(keyOf(field));
      return false;
    });
  }
  reportUnresolved(loader, waiting);
  for (const [field] of untyped) if (!field.entity.fields.has(field.name)) fields.delete(field);
  for (const [entity, all] of inOrder)
    entity.fields = new Map(
      all.filter(({ name }) => entity.fields.has(name)).map((field) => [field.name, field]),
    );
}

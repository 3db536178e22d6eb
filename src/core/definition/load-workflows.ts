import type { Expression } from '../expression/expression.ts';
import { typeOfField } from '../expression/types.ts';
import { isForAdminOnly } from './built-in-fields.ts';
import type { Cursor, Keys } from './cursor.ts';
import { loadInput, type FieldKeys } from './load-input.ts';
import { isWellNamed, labelsOf, type Loader, type Place } from './loader.ts';
import type { Action, Entity, Field, Input, Step } from './model.ts';
import { EVENTS, PERMISSIONS } from './names.ts';
import { ACTION, INPUT, STEP } from './shapes.ts';

function loadInputs(loader: Loader, entity: Entity, section: Cursor | undefined): Map<string, Input> {
  const inputs = new Map<string, Input>();
  for (const cursor of section?.entries() ?? []) {
    const keys: FieldKeys = cursor.isMap ? cursor.keys(INPUT) : { type: cursor };
    const input = loadInput(loader, cursor, keys, ['multiple']);
    if (input?.type === 'state' || input?.type === 'sequence') {
      keys.type?.report('CONFLICT', `An input cannot be a ${input.type}.`, 'Use choice or text.');
    }
    if (!isWellNamed(cursor, 'an input') || !input) {
      loader.faulty.add(`${entity.name}.input.${cursor.key}`);
      continue;
    }
    input.initial = loader.expression(
      keys.initial,
      { entity, place: '"initial"', names: ['me'] },
      typeOfField(input),
    );
    inputs.set(input.name, input);
  }
  return inputs;
}

function whyNotSettable(field: Field): string | null {
  if (field.type === 'state') return 'only "to" changes a state';
  if (field.formula) return 'it is a formula';
  if (field.system || field.type === 'sequence') return 'Ninefold keeps it';
  if (field === field.entity.ownedBy?.via) return 'a line never changes its parent';
  return isForAdminOnly(field, false) ? 'only an admin changes it' : null;
}

function loadStep(loader: Loader, cursor: Cursor, place: Place): Step {
  const keys = cursor.keys(STEP);
  const values = new Map<Field, Expression>();
  for (const entry of keys.set?.entries() ?? []) {
    const field = loader.field(entry.asKey(), place.entity);
    if (!field) continue;
    const reason = whyNotSettable(field);
    if (reason) entry.reportKey('CONFLICT', `A step cannot set "${field.name}": ${reason}.`);
    const value = reason ? undefined : loader.expression(entry, place, typeOfField(field));
    if (value) values.set(field, value);
  }
  return { kind: 'set', condition: loader.condition(keys.if, place), values };
}

function stateFieldOf(loader: Loader, entity: Entity, keys: Keys<typeof ACTION>): Field | undefined {
  const states = [...entity.fields.values()].filter((field) => field.type === 'state');
  const names = states.map((field) => field.name);
  if (keys.state)
    return entity.fields.get(keys.state.oneOf(names, `state field in ${entity.name} named`) ?? '');
  const mention = keys.from ?? keys.to;
  if (!mention) return undefined;
  if (states.length === 1) return states[0];
  if (states.length > 1) {
    return mention.reportKey(
      'MISSING_KEY',
      `${entity.name} has several state fields.`,
      `Add "state:" with one of ${names.join(', ')}.`,
    );
  }
  if ([...loader.faulty].some((name) => name.startsWith(`${entity.name}.`))) return undefined;
  const hint = 'Add one, such as status: { type: state, values: [open, closed] }.';
  return mention.reportKey('CONFLICT', `${entity.name} has no state field.`, hint);
}

function loadAction(loader: Loader, entity: Entity, cursor: Cursor): Action {
  const keys = cursor.keys(ACTION);
  const state = stateFieldOf(loader, entity, keys);
  const stateNamed = (item: Cursor | undefined): string | undefined =>
    state &&
    item?.oneOf(
      (state.values ?? []).map((choice) => choice.value),
      'state',
    );
  const input = loadInputs(loader, entity, keys.input);
  const place: Place = { entity, place: 'an action', names: ['me', 'old'], input };
  if (!keys.when)
    (keys.error ?? keys.message)?.reportKey('CONFLICT', 'There is no guard for this message.', 'Add "when".');
  return {
    name: cursor.key,
    ...labelsOf(cursor.key, keys),
    state: state ?? null,
    from: keys.from?.items().flatMap((item) => stateNamed(item) ?? []) ?? null,
    to: stateNamed(keys.to) ?? null,
    guard: loader.condition(keys.when, place),
    objection: loader.objection(keys, place),
    input,
    steps: (keys.do?.items() ?? []).map((step) => loadStep(loader, step, place)),
  };
}

export function loadWorkflows(loader: Loader, section: Cursor | undefined): void {
  for (const workflow of section?.entries() ?? []) {
    const entity = loader.entityOfKey(workflow);
    if (!entity) continue;
    for (const cursor of workflow.entries()) {
      if ([...PERMISSIONS, ...EVENTS].some((word) => word === cursor.key)) {
        const hint = `Choose another name, such as "${cursor.key}_${entity.name}".`;
        cursor.reportKey('RESERVED_NAME', `"${cursor.key}" names a permission or an event.`, hint);
      }
      isWellNamed(cursor, 'an action');
      entity.actions.set(cursor.key, loadAction(loader, entity, cursor));
    }
  }
}

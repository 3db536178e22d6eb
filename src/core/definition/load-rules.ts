import type { Cursor, Keys } from './cursor.ts';
import type { Loader, Place } from './loader.ts';
import type { Entity, Field, Input, Rule } from './model.ts';
import { EVENTS } from './names.ts';
import { RULE } from './shapes.ts';

type RuleKeys = Keys<typeof RULE>;

const KINDS = ['check', 'unique', 'lock'] as const;

function commonParts(
  loader: Loader,
  keys: RuleKeys,
  place: Place,
  messagePlace = place,
): Pick<Rule, 'when' | 'field' | 'objection'> {
  return {
    when: loader.condition(keys.when, place),
    field: loader.member(keys.field, place.entity) ?? null,
    objection: loader.objection(keys, messagePlace),
  };
}

function loadCheck(loader: Loader, entity: Entity, keys: RuleKeys): Rule | null {
  const events = [...EVENTS, ...entity.actions.keys()];
  const on = keys.on?.items().flatMap((item) => item.oneOf(events, 'event or action') ?? []) ?? ['change'];
  const inputs = on.flatMap((event): [string, Input][] => [...(entity.actions.get(event)?.input ?? [])]);
  const input = new Map(inputs);
  if (inputs.some(([name, { type, to }]) => input.get(name)?.type !== type || input.get(name)?.to !== to)) {
    keys.on?.report(
      'CONFLICT',
      'These actions have inputs of one name and different types.',
      'Write a rule for each.',
    );
  }
  const place: Place = {
    entity,
    place: 'this check',
    names: ['me', 'old'],
    input: input.size > 0 ? input : undefined,
  };
  const condition = loader.condition(keys.check, place);
  const common = commonParts(loader, keys, place);
  return condition && { kind: 'check', condition, on, ...common };
}

function loadUnique(loader: Loader, entity: Entity, keys: RuleKeys): Rule {
  const items = keys.unique?.items() ?? [];
  if (items.length === 0) keys.unique?.report('BAD_VALUE', '"unique" needs at least one field.');
  const fields = items.flatMap((item): Field[] => {
    const field = loader.field(item, entity);
    if (field?.formula || field?.multiple)
      item.report('CONFLICT', 'A formula or a multiple choice cannot be unique.');
    return field ? [field] : [];
  });
  const place: Place = { entity, place: 'a unique rule', names: [] };
  return {
    kind: 'unique',
    fields,
    ...commonParts(loader, keys, place, { ...place, names: ['me', 'old', 'it'] }),
  };
}

function loadLock(loader: Loader, entity: Entity, keys: RuleKeys): Rule | null {
  const place: Place = { entity, place: 'a lock', names: ['me', 'old'] };
  const condition = loader.condition(keys.lock, place);
  const rest = { except: loader.members(keys.except, entity), ...commonParts(loader, keys, place) };
  return condition && { kind: 'lock', condition, ...rest };
}

function loadRule(loader: Loader, entity: Entity, cursor: Cursor): Rule | null {
  const keys = cursor.keys(RULE);
  const [kind, second] = KINDS.filter((name) => keys[name]);
  if (second)
    keys[second]?.reportKey(
      'CONFLICT',
      `A rule is "${kind}" or "${second}", not both.`,
      'Start a new rule with "- ".',
    );
  if (!kind) {
    const allKnown = cursor.isMap && Object.keys(keys).length === cursor.entries().length;
    if (allKnown || cursor.isEmpty)
      cursor.report('MISSING_KEY', 'This rule tests nothing.', `Add one of ${KINDS.join(', ')}.`);
    return null;
  }
  if (kind !== 'check') keys.on?.reportKey('CONFLICT', 'Only a check has "on".', 'Remove it, or use "when".');
  if (kind !== 'lock')
    keys.except?.reportKey('CONFLICT', 'Only a lock has "except".', 'Remove it, or use "when".');
  return { check: loadCheck, unique: loadUnique, lock: loadLock }[kind](loader, entity, keys);
}

export function loadRules(loader: Loader, section: Cursor | undefined): void {
  for (const entity of loader.app.entities.values()) {
    for (const field of entity.fields.values()) {
      if (field.unique)
        entity.rules.push({ kind: 'unique', fields: [field], when: null, field: null, objection: null });
    }
  }
  for (const rules of section?.entries() ?? []) {
    const entity = loader.entityOfKey(rules);
    entity?.rules.push(...rules.items().flatMap((cursor) => loadRule(loader, entity, cursor) ?? []));
  }
}

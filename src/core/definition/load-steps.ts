import * as build from '../expression/build.ts';
import type { Expression, ExpressionOf } from '../expression/expression.ts';
import { placeholderFor } from '../expression/placeholder.ts';
import { commonType, describeType, typeOfField } from '../expression/types.ts';
import { isSequence, isState } from '../fields/field-types.ts';
import { suggest } from '../suggest.ts';
import { isForAdminOnly } from './built-in-fields.ts';
import type { Cursor, Keys } from './cursor.ts';
import { isUsableFieldName } from './load-entities.ts';
import type { Loader, ExpressionSite, RecordSite } from './loader.ts';
import {
  declaredFields,
  type StepOperation,
  type Entity,
  type Field,
  type Loop,
  type Step,
} from './model.ts';
import { STEP } from './shapes.ts';

type StepKeys = Keys<typeof STEP>;
type Verb = StepOperation['kind'];

/** The keys that may stand beside each verb, besides `for` and `if`. */
const KEYS_OF_VERB = {
  set: [],
  create: ['values', 'copy', 'as'],
  update: ['values'],
  delete: [],
  run: ['record', 'input'],
  notify: ['message', 'record'],
  call: [],
  do: [],
} satisfies Record<Verb, (keyof StepKeys)[]>;

const VERBS = Object.keys(KEYS_OF_VERB) as Verb[];

function naming<P extends ExpressionSite>(place: P, name: string, value: Expression): P {
  return { ...place, items: new Map(place.items).set(name, value) };
}

function whyNotSettable(field: Field, isNew: boolean): string | null {
  if (isState(field)) return 'only "to" changes a state';
  if (field.formula) return 'it is a formula';
  if (field.system || (isSequence(field) && !field.editable)) return 'Ninefold keeps it';
  if (field === field.entity.ownedBy?.via && !isNew) return 'a line never changes its parent';
  return isForAdminOnly(field, isNew) ? 'only an admin changes it' : null;
}

export const isSettable = (field: Field, isNew: boolean): boolean => whyNotSettable(field, isNew) === null;

function loadValues(
  loader: Loader,
  cursor: Cursor | undefined,
  entity: Entity,
  place: RecordSite,
  isNew = false,
): Map<Field, Expression> {
  const values = new Map<Field, Expression>();
  for (const entry of cursor?.entries() ?? []) {
    const field = loader.field(entry.asKey(), entity);
    if (!field) continue;
    const reason = whyNotSettable(field, isNew);
    if (reason) entry.reportKey('CONFLICT', `A step cannot set "${field.name}": ${reason}.`);
    const value = reason ? undefined : loader.expression(entry, place, typeOfField(field));
    if (value) values.set(field, value);
  }
  return values;
}

/** An expression that is a record or a list of them, always as a list. */
function loadRecords(
  loader: Loader,
  cursor: Cursor,
  place: RecordSite,
): { records: Expression; entity: Entity } | undefined {
  const given = cursor.isList ? loader.listOfExpressions(cursor, place) : loader.expression(cursor, place);
  if (!given) return undefined;
  const item = given.type.kind === 'list' ? given.type.of : given.type;
  if (item.kind !== 'record')
    return cursor.report(
      'TYPE_MISMATCH',
      `Expected a record or a list of them, but this is ${describeType(given.type)}.`,
    );
  const records: Expression =
    given.type.kind === 'list'
      ? given
      : { kind: 'list', operands: [given], type: { kind: 'list', of: item } };
  return { records, entity: item.entity };
}

function copiedValues(
  loader: Loader,
  cursor: Cursor | undefined,
  entity: Entity,
  place: RecordSite,
): [Field, Expression][] {
  const original = loader.expression(cursor, place);
  if (!original) return [];
  const { type } = original;
  if (type.kind !== 'record')
    return cursor?.report('TYPE_MISMATCH', `Expected a record, but this is ${describeType(type)}.`) ?? [];
  return declaredFields(entity).flatMap((field): [Field, Expression][] => {
    const source = type.entity.fields.get(field.name);
    if (!source || isSequence(field) || whyNotSettable(field, true)) return [];
    const [from, to] = [typeOfField(source), typeOfField(field)];
    return from.kind === to.kind &&
      (from.kind === 'list' ? source.target === field.target : commonType(from, to))
      ? [[field, build.field(original, source)]]
      : [];
  });
}

function loadRun(loader: Loader, keys: StepKeys, place: RecordSite): StepOperation | undefined {
  const { entity: own } = place;
  const alone: Expression = {
    kind: 'list',
    operands: [build.self(own)],
    type: { kind: 'list', of: build.recordType(own) },
  };
  const target = keys.record ? loadRecords(loader, keys.record, place) : { records: alone, entity: own };
  const action = target?.entity.actions.get(
    keys.run?.oneOf(target.entity.actions.keys(), `action of ${target.entity.name} named`) ?? '',
  );
  if (!target || !action) return undefined;
  const input = new Map<string, Expression>();
  const entries = keys.input?.entries() ?? [];
  for (const entry of entries) {
    const field = action.input.get(entry.key);
    if (!field)
      entry.reportKey(
        'UNKNOWN_NAME',
        `"${action.name}" has no input "${entry.key}".`,
        suggest(entry.key, action.input.keys()),
      );
    const value = field && loader.expression(entry, place, typeOfField(field));
    if (value) input.set(entry.key, value);
  }
  for (const { name, required, default: given, initial, table } of action.input.values()) {
    if (required && given === undefined && !initial && !table && entries.every(({ key }) => key !== name)) {
      keys.run?.report(
        'MISSING_KEY',
        `"${action.name}" needs the input "${name}".`,
        `Add "input: { ${name}: … }".`,
      );
    }
  }
  return { kind: 'run', records: target.records, action, input };
}

function loadOperation(
  loader: Loader,
  verb: Verb,
  keys: StepKeys,
  place: RecordSite,
): StepOperation | undefined {
  const cursor = keys[verb]!;
  const needs = (key: 'values' | 'message'): Cursor | undefined =>
    keys[key] ?? cursor.reportKey('MISSING_KEY', `"${verb}" needs "${key}".`, `Add "${key}: …".`);
  switch (verb) {
    case 'set':
      return { kind: 'set', values: loadValues(loader, cursor, place.entity, place) };
    case 'do':
      return { kind: 'do', steps: loadSteps(loader, cursor, place) };
    case 'run':
      return loadRun(loader, keys, place);
    case 'create': {
      const entity = loader.entity(cursor);
      if (!entity) return undefined;
      const values = new Map([
        ...copiedValues(loader, keys.copy, entity, place),
        ...loadValues(loader, keys.values, entity, place, true),
      ]);
      return { kind: 'create', entity, values, as: null };
    }
    case 'update': {
      const target = loadRecords(loader, cursor, place);
      if (!target) return undefined;
      const it = build.itemVariable(target.records);
      return {
        kind: 'update',
        ...target,
        variable: it.name,
        values: loadValues(loader, needs('values'), target.entity, naming(place, 'it', it)),
      };
    }
    case 'delete': {
      const target = loadRecords(loader, cursor, place);
      if (target?.entity === loader.app.user)
        cursor.report('CONFLICT', 'Users are deactivated, never deleted.');
      return target && { kind: 'delete', ...target };
    }
    case 'notify': {
      const target = loadRecords(loader, cursor, place);
      if (target && target.entity !== loader.app.user)
        cursor.report(
          'TYPE_MISMATCH',
          `Only users are notified, and these are records of ${target.entity.name}.`,
        );
      const message = loader.template(needs('message'), { ...place, place: 'a notice' });
      const leadsTo = loader.expression(keys.record, place) ?? null;
      if (leadsTo && leadsTo.type.kind !== 'record')
        keys.record?.report(
          'TYPE_MISMATCH',
          `A notice leads to one record, but this is ${describeType(leadsTo.type)}.`,
        );
      return target && message && { kind: 'notify', records: target.records, message, leadsTo };
    }
    case 'call': {
      if (loader.faulty.has(`calls.${String(cursor.scalar)}`)) return undefined;
      const webhook = loader.app.webhooks.get(
        cursor.oneOf(loader.app.webhooks.keys(), 'call with "post" named') ?? '',
      );
      if (webhook?.entity && webhook.entity !== place.entity)
        cursor.report(
          'TYPE_MISMATCH',
          `"${webhook.name}" speaks of ${webhook.entity.name}, not of ${place.entity.name}.`,
        );
      return webhook && { kind: 'call', webhook };
    }
    default:
      return verb satisfies never;
  }
}

function verbOf(cursor: Cursor, keys: StepKeys): Verb | undefined {
  const verb = VERBS.find((name) => keys[name]);
  if (!verb) {
    const allKnown = Object.keys(keys).length === cursor.entries().length && (cursor.isMap || cursor.isEmpty);
    return allKnown
      ? cursor.report('MISSING_KEY', 'This step does nothing.', `Add one of ${VERBS.join(', ')}.`)
      : undefined;
  }
  const allowed: string[] = ['for', 'if', 'skip_refused', 'label', 'help', verb, ...KEYS_OF_VERB[verb]];
  for (const [key, stray] of Object.entries(keys)) {
    if (!allowed.includes(key))
      stray.reportKey('CONFLICT', `"${key}" does not go with "${verb}".`, 'Start a new step with "- ".');
  }
  return verb;
}

export function loadLoops<P extends ExpressionSite>(
  loader: Loader,
  cursor: Cursor | undefined,
  outer: P,
): { loops: Loop[]; place: P } | undefined {
  const loops: Loop[] = [];
  let place = outer;
  for (const entry of cursor?.entries() ?? []) {
    const list = entry.isList ? loader.listOfExpressions(entry, place) : loader.expression(entry, place);
    if (!list || !isUsableFieldName(entry, 'an item')) return undefined;
    if (list.type.kind !== 'list')
      return entry.report('TYPE_MISMATCH', `"for" needs a list, but this is ${describeType(list.type)}.`);
    const item = build.itemVariable(list);
    loops.push({ variable: item.name, list, shown: placeholderFor(item, loader.scope(place)) });
    place = naming(place, entry.key, item);
  }
  return { loops, place };
}

/** The name under which later steps find the items that a step has skipped. */
export const SKIPPED = 'skipped';

function skippedItems(keys: StepKeys, loops: Loop[] | undefined): ExpressionOf<'variable'> | undefined {
  if (!keys.skip_refused?.flag() || !loops) return undefined;
  const list = loops.at(-1)?.list;
  if (list) return { ...build.itemVariable(list), type: list.type };
  return keys.skip_refused.reportKey('MISSING_KEY', '"skip_refused" needs "for".', 'Add "for: { item: … }".');
}

export function loadSteps(loader: Loader, section: Cursor | undefined, outer: RecordSite): Step[] {
  let before = outer;
  return (section?.items() ?? []).flatMap((cursor): Step[] => {
    const keys = cursor.keys(STEP);
    const verb = verbOf(cursor, keys);
    const looped = loadLoops(loader, keys.for, before);
    const condition = looped ? loader.condition(keys.if, looped.place) : null;
    const op = verb && looped && loadOperation(loader, verb, keys, looped.place);
    const name = keys.as?.text();
    if (name !== undefined && op?.kind === 'create' && isUsableFieldName(keys.as!, 'a record', name)) {
      const created = build.itemVariable(build.table(op.entity));
      op.as = created.name;
      before = naming(before, name, created);
    } else if (name !== undefined) loader.faulty.add(`${outer.entity.name}.${name}`);
    const skipped = skippedItems(keys, looped?.loops);
    if (skipped) before = naming(before, SKIPPED, skipped);
    else if (keys.skip_refused && !looped) loader.faulty.add(`${outer.entity.name}.${SKIPPED}`);
    return op && looped ? [{ loops: looped.loops, condition, op, skipped: skipped?.name ?? null }] : [];
  });
}

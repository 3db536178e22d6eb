import { dependenciesOf, untrackedDependency } from '../expression/dependencies.ts';
import type { Expression } from '../expression/expression.ts';
import { typeOfField } from '../expression/types.ts';
import type { Cursor, Keys } from './cursor.ts';
import { pairExpressions, withImpliedRules } from './implied-rules.ts';
import { loadEvents } from './load-workflows.ts';
import type { Loader, RecordSite } from './loader.ts';
import {
  isStored,
  type AlwaysRule,
  type Entity,
  type Field,
  type Input,
  type PairRule,
  type Rule,
  type RuleBase,
} from './model.ts';
import { OVERLAP, RULE } from './shapes.ts';

type RuleKeys = Keys<typeof RULE>;
type Load = (loader: Loader, entity: Entity, keys: RuleKeys, line: number) => Rule | null;

function commonParts(
  loader: Loader,
  keys: RuleKeys,
  line: number,
  place: RecordSite,
  moreNames: RecordSite['names'] = [],
): RuleBase {
  const atWrite = { ...place, names: [...place.names, ...moreNames], calendars: true };
  return {
    line,
    when: loader.condition(keys.when, place),
    field: loader.member(keys.field, place.entity) ?? null,
    warn: loader.condition(keys.warn, atWrite),
    ruleMessage: loader.ruleMessage(keys, atWrite),
  };
}

const loadCheck: Load = (loader, entity, keys, line) => {
  const on = keys.on ? loadEvents(entity, keys.on) : ['change'];
  const inputs = on.flatMap((event): [string, Input][] => [...(entity.actions.get(event)?.input ?? [])]);
  const input = new Map(inputs);
  if (inputs.some(([name, { type, to }]) => input.get(name)?.type !== type || input.get(name)?.to !== to)) {
    keys.on?.report(
      'CONFLICT',
      'These actions have inputs of one name and different types.',
      'Write a rule for each.',
    );
  }
  const place: RecordSite = {
    entity,
    place: 'this check',
    names: ['me', 'old'],
    input: input.size > 0 ? input : undefined,
    calendars: true,
  };
  const condition = loader.condition(keys.check, place);
  const common = commonParts(loader, keys, line, place);
  return condition && { kind: 'check', condition, on, ...common };
};

/**
 * Registers the rule to be checked again when a record changes that these expressions read through refs and
 * lists.
 */
function watched(loader: Loader, rule: AlwaysRule | PairRule, read: (Expression | null)[]): Rule | null {
  if (loader.hasEndlessFormulas) return null;
  for (const dependency of read.flatMap((part) => (part ? dependenciesOf(part) : [])))
    dependency.entity.watchers.push({ rule, ...dependency });
  return rule;
}

const loadAlways: Load = (loader, entity, keys, line) => {
  const place: RecordSite = { entity, place: 'an "always" rule', names: [] };
  const condition = loader.condition(keys.always, place);
  const common = commonParts(loader, keys, line, place, ['me']);
  for (const [cursor, expression] of [
    [keys.always, condition],
    [keys.when, common.when],
  ] as const) {
    const cause = untrackedDependency(expression);
    if (cause)
      cursor?.report(
        'NOT_ALLOWED',
        `An "always" rule cannot read ${cause}, even through a formula.`,
        'Read through refs and lists, or make it a check.',
      );
  }
  return (
    condition && watched(loader, { kind: 'always', entity, condition, ...common }, [condition, common.when])
  );
};

function comparedFields(loader: Loader, entity: Entity, cursor: Cursor | undefined): Field[] {
  return (cursor?.items() ?? []).flatMap((item): Field[] => {
    const field = loader.field(item, entity);
    const cause = untrackedDependency(field?.formula ?? null);
    const hint = 'Store the value in a field with a trigger.';
    if (field?.multiple) {
      const instead = `Write a check over "others", with ${field.name}.exists(…).`;
      item.report('CONFLICT', `A multiple ${field.type} cannot stand here.`, instead);
    }
    if (cause) item.report('CONFLICT', `A formula that reads ${cause} cannot stand here.`, hint);
    return field ? [field] : [];
  });
}

const loadUnique: Load = (loader, entity, keys, line) => {
  if (keys.unique?.items().length === 0)
    keys.unique.report('BAD_VALUE', '"unique" needs at least one field.');
  const common = commonParts(loader, keys, line, { entity, place: 'a unique rule', names: [] }, [
    'me',
    'old',
    'it',
  ]);
  const fields = comparedFields(loader, entity, keys.unique);
  if (fields.length > 0 && !fields.some(isStored)) {
    const hint = 'Add a stored field, or store the value with a trigger.';
    keys.unique?.report('CONFLICT', 'Formulas alone cannot be unique, since no index holds them.', hint);
  }
  const rule: PairRule = { kind: 'unique', entity, fields, ...common };
  return watched(loader, rule, pairExpressions(rule));
};

const loadNoOverlap: Load = (loader, entity, keys, line) => {
  const span = keys.no_overlap!.keys(OVERLAP);
  const [[from], [to], fields] = [span.from, span.to, span.per].map((cursor) =>
    comparedFields(loader, entity, cursor),
  ) as [Field[], Field[], Field[]];
  const common = commonParts(loader, keys, line, { entity, place: 'a no_overlap rule', names: [] }, [
    'me',
    'old',
    'it',
  ]);
  if (!from || !to) return null;
  const { kind } = typeOfField(from);
  if (kind !== typeOfField(to).kind || !['date', 'datetime', 'time', 'number'].includes(kind)) {
    span.to?.report('TYPE_MISMATCH', '"from" and "to" are both dates, datetimes, times or numbers.');
  }
  const openEnded = span.open_ended?.flag() ?? false;
  const rule: PairRule = { kind: 'no_overlap', entity, from, to, openEnded, fields, ...common };
  return watched(loader, rule, pairExpressions(rule));
};

const loadLock: Load = (loader, entity, keys, line) => {
  keys.warn?.reportKey('CONFLICT', 'A lock cannot be a warning.', 'Write a check on update that warns.');
  const place: RecordSite = { entity, place: 'a lock', names: ['me', 'old'] };
  const condition = loader.condition(keys.lock, place);
  const rest = { except: loader.members(keys.except, entity), ...commonParts(loader, keys, line, place) };
  return condition && { kind: 'lock', condition, ...rest };
};

const LOADERS: Record<Rule['kind'], Load> = {
  check: loadCheck,
  always: loadAlways,
  unique: loadUnique,
  no_overlap: loadNoOverlap,
  lock: loadLock,
};
const KINDS = Object.keys(LOADERS) as Rule['kind'][];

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
  return LOADERS[kind](loader, entity, keys, cursor.line);
}

export function loadRules(loader: Loader, section: Cursor | undefined): void {
  for (const rules of section?.entries() ?? []) {
    const entity = loader.entityOfKey(rules);
    entity?.rules.push(...rules.items().flatMap((cursor) => loadRule(loader, entity, cursor) ?? []));
  }
  for (const entity of loader.app.entities.values()) entity.rules = withImpliedRules(entity, entity.rules);
}

import type { Choice } from '../fields/field-spec.ts';
import { isState } from '../fields/field-types.ts';
import type { Cursor, Keys } from './cursor.ts';
import { loadInputs } from './load-input.ts';
import { loadSteps } from './load-steps.ts';
import { isWellNamed, labelsOf, type Loader, type RecordSite } from './loader.ts';
import type { Action, Entity, Field } from './model.ts';
import { EVENTS, PERMISSIONS } from './names.ts';
import { nextRun } from './schedule.ts';
import { ACTION } from './shapes.ts';

type ActionKeys = Keys<typeof ACTION>;

function stateFieldOf(loader: Loader, entity: Entity, keys: ActionKeys): Field | undefined {
  const states = [...entity.fields.values()].filter(isState);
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

function readSchedule(cursor: Cursor | undefined): string | undefined {
  const pattern = cursor?.text();
  if (pattern === undefined || nextRun(pattern, new Date('2000-01-01'), 'UTC')) return pattern;
  const hint = 'Give minute, hour, day, month and weekday in quotes: "0 3 * * *" is every day at 03:00.';
  return cursor?.report('BAD_VALUE', `"${pattern}" is not a schedule that ever comes round.`, hint);
}

/** Whether an action moves a record on from one state to a later one. */
export function leadsOn(values: Choice[] | undefined, from: string[] | null, to: string | null): boolean {
  const place = (value: string | null): number => values?.findIndex((choice) => choice.value === value) ?? -1;
  return from?.some((start) => place(to) > place(start)) ?? false;
}

/** All that other actions' steps need to know of an action. */
function declareAction(loader: Loader, entity: Entity, cursor: Cursor, keys: ActionKeys): Action {
  const state = stateFieldOf(loader, entity, keys);
  const stateNamed = (item: Cursor | undefined): string | undefined =>
    state &&
    item?.oneOf(
      (state.values ?? []).map((choice) => choice.value),
      'state',
    );
  if (keys.on)
    keys.every?.reportKey(
      'CONFLICT',
      'An action is a trigger or a timer, not both.',
      'Let one "run" the other.',
    );
  if (keys.on ?? keys.every)
    keys.input?.reportKey('CONFLICT', 'Nobody is there to give a trigger or a timer input.', 'Remove it.');
  if (keys.on ?? keys.every)
    keys.show_when?.reportKey('CONFLICT', 'A trigger or a timer has no button.', 'Use "when".');
  if (!keys.when)
    (keys.error ?? keys.message)?.reportKey('CONFLICT', 'There is no guard for this message.', 'Add "when".');
  const from = keys.from?.items().flatMap((item) => stateNamed(item) ?? []) ?? null;
  const to = stateNamed(keys.to) ?? null;
  return {
    name: cursor.key,
    entity,
    line: cursor.asKey().line,
    ...labelsOf(cursor.key, keys),
    state: state ?? null,
    from,
    to,
    awaited: keys.inbox?.flag() ?? leadsOn(state?.values, from, to),
    on: keys.on ? [] : null,
    every: keys.every ? (readSchedule(keys.every) ?? '') : null,
    input: loadInputs(loader, entity, keys.input),
    showWhen: loader.displayCondition(keys.show_when, entity),
    guard: null,
    ruleMessage: null,
    steps: [],
  };
}

export function loadEvents(entity: Entity, cursor: Cursor): string[] {
  if (cursor.items().length === 0)
    cursor.report(
      'BAD_VALUE',
      '"on" needs at least one event.',
      `Choose from ${EVENTS.join(', ')}, or name an action.`,
    );
  return cursor
    .items()
    .flatMap((item) => item.oneOf([...EVENTS, ...entity.actions.keys()], 'event or action') ?? []);
}

export function loadWorkflows(loader: Loader, section: Cursor | undefined): void {
  const declared = new Map<Action, ActionKeys>();
  for (const workflow of section?.entries() ?? []) {
    const entity = loader.entityOfKey(workflow);
    if (!entity) continue;
    for (const cursor of workflow.entries()) {
      if ([...PERMISSIONS, ...EVENTS].some((word) => word === cursor.key)) {
        const hint = `Choose another name, such as "${cursor.key}_${entity.name}".`;
        cursor.reportKey('RESERVED_NAME', `"${cursor.key}" names a permission or an event.`, hint);
      }
      isWellNamed(cursor, 'an action');
      const keys = cursor.keys(ACTION);
      const action = declareAction(loader, entity, cursor, keys);
      entity.actions.set(action.name, action);
      declared.set(action, keys);
    }
  }
  for (const [action, keys] of declared) {
    const place: RecordSite = {
      entity: action.entity,
      place: 'an action',
      names: ['me', 'old'],
      input: action.input,
      calendars: true,
    };
    action.on = keys.on ? loadEvents(action.entity, keys.on) : null;
    action.guard = loader.condition(keys.when, place);
    action.ruleMessage = loader.ruleMessage(keys, place);
    action.steps = loadSteps(loader, keys.do, place);
  }
}

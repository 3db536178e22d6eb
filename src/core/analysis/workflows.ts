import { isForPeople, type Action, type App, type Field, type Grant } from '../definition/model.ts';
import { EVENTS, PUBLIC } from '../definition/names.ts';
import { operationsOf } from '../definition/parts.ts';
import { isState } from '../fields/field-types.ts';
import { inState } from './conditions.ts';
import { actionsOf, holdersOf, type RoleHolder } from './app-facts.ts';
import { pathOfAction, pathOfField, quoted, type Warning } from './warnings.ts';

const valuesOf = (state: Field): string[] => state.values!.map(({ value }) => value);

/** The states from which the action's own `from` and `when` let it start. */
function startsOf({ state, from, guard }: Action): string[] {
  return (from ?? valuesOf(state!)).filter((value) => !guard || inState(guard, state!, value) !== false);
}

/** The states that can be reached from the first ones if an admin runs every possible action. */
function reachable(app: App): Map<Field, Set<string>> {
  const states = [...app.entities.values()].flatMap((entity) => [...entity.fields.values()]).filter(isState);
  const reached = new Map(states.map((state) => [state, new Set(valuesOf(state).slice(0, 1))]));
  const [waiting, called] = [new Set(actionsOf(app)), new Set<Action>()];
  const isSetOff = (action: Action): boolean =>
    called.has(action) ||
    (action.on?.some(
      (event) => EVENTS.some((known) => known === event) || !waiting.has(action.entity.actions.get(event)!),
    ) ??
      true);
  for (let before = -1; before !== waiting.size;) {
    before = waiting.size;
    for (const action of waiting) {
      const known = action.state && reached.get(action.state)!;
      if (!isSetOff(action) || (known && !startsOf(action).some((value) => known.has(value)))) continue;
      waiting.delete(action);
      if (action.to) known?.add(action.to);
      for (const op of operationsOf(action.steps)) if (op.kind === 'run') called.add(op.action);
    }
  }
  return reached;
}

export function unreachableStates(app: App): Warning[] {
  return [...reachable(app)].flatMap(([state, reached]) =>
    valuesOf(state)
      .filter((value) => !reached.has(value))
      .map((value): Warning => {
        const leading = [...state.entity.actions.values()].filter(
          (action) => action.state === state && action.to === value,
        );
        const advice =
          leading.length > 0
            ? `${quoted(leading)} can never start. Mend "from", or the way that leads there.`
            : `no action leads there. Add one with "to: ${value}", or remove the state.`;
        return {
          code: 'UNREACHABLE_STATE',
          place: [...pathOfField(state), 'values', value],
          message: `No ${state.entity.name} can reach the state "${value}": ${advice}`,
          say: ({ unreachable }) =>
            unreachable({
              plural: state.entity.plural,
              status: state.values!.find((choice) => choice.value === value)!.label,
              actions: leading.map(({ label }) => label),
            }),
        };
      }),
  );
}

/** Whether one of the grants for each permission can hold in a state from which the action starts. */
function meets({ access }: RoleHolder, action: Action, permissions: string[]): boolean {
  const { entity, state } = action;
  const mayHold = (grant: Grant, value: string | null): boolean =>
    !grant.where || value === null || inState(grant.where, state!, value) !== false;
  return (state ? startsOf(action) : [null]).some((value) =>
    permissions.every((permission) => access.grants(entity, permission).some((one) => mayHold(one, value))),
  );
}

/** A code for why nobody can run the action, and the same in words. */
function obstacle(action: Action, holders: RoleHolder[]): [string, string] | null {
  const { name, entity } = action;
  if (action.state && startsOf(action).length === 0)
    return ['guard', 'its "when" rules out every state in its "from". Mend one of the two.'];
  const granted = holders.filter(({ access }) => access.may(name, entity));
  if (granted.length === 0)
    return [
      'ungranted',
      `only an admin has it. Add it to the "can" of a grant on ${entity.name}, or remove it.`,
    ];
  const starting = granted.filter((holder) => meets(holder, action, [name]));
  if (starting.length === 0)
    return [
      'where',
      `the "where" of its grants rules out every state that it starts from. Mend the grant of ${quoted(granted)}.`,
    ];
  if (starting.some((holder) => meets(holder, action, [name, 'read']))) return null;
  return [
    'unread',
    `${quoted(starting)} may not read the records that it starts from. Grant "read" on them too.`,
  ];
}

export function unrunnableActions(app: App): Warning[] {
  const holders = holdersOf(app);
  // An app with no roles yet is used only by its admin, so there is nothing to warn of.
  if (holders.every(({ role }) => role.name === PUBLIC && role.grants.length === 0)) return [];
  const actions = actionsOf(app);
  const bySteps = new Set(
    actions.flatMap(({ steps }) => operationsOf(steps)).map((op) => op.kind === 'run' && op.action),
  );
  return actions
    .filter((action) => isForPeople(action) && !bySteps.has(action))
    .flatMap((action): Warning[] => {
      const [cause, reason] = obstacle(action, holders) ?? ['', null];
      const message = `No role can run "${action.name}" on ${action.entity.name}: ${reason}`;
      const say: Warning['say'] = ({ unrunnable }) =>
        unrunnable({ action: action.label, plural: action.entity.plural, cause });
      return reason ? [{ code: 'UNRUNNABLE_ACTION', place: pathOfAction(action), message, say }] : [];
    });
}

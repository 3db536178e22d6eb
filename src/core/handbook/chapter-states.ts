import { foremost, holdersOf } from '../analysis/survey.ts';
import { isForPeople, type Action, type App, type Entity, type Field } from '../definition/model.ts';
import { ADMIN, inSentence } from '../definition/names.ts';
import type { Block, Diagram, Item } from '../protocol/handbook.ts';
import { roleLabel } from './chapter-roles.ts';
import {
  allOf,
  anyOf,
  code,
  inQuotes,
  joined,
  labels,
  list,
  orElse,
  prose,
  sentence,
  strong,
  under,
} from './prose.ts';
import { stepItems } from './steps.ts';
import { Wording } from './wording.ts';
import { writtenAction, writtenApp, type Written } from '../definition/written.ts';

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];

const EVENT_WORDS = new Map([
  ['create', 'is created'],
  ['update', 'is edited'],
  ['delete', 'is deleted'],
  ['change', 'is created or changes in any way'],
]);

export function eventsInWords(entity: Entity, events: string[]): string {
  const words = events.map(
    (event) => EVENT_WORDS.get(event) ?? `goes through ${inQuotes(entity.actions.get(event)!.label)}`,
  );
  return `the ${inSentence(entity.label)} ${anyOf(words)}`;
}

export function statesInWords(state: Field, values: string[]): string {
  return anyOf(values.map((value) => inQuotes(state.values!.find((one) => one.value === value)!.label)));
}

/** The text of the message that a rule or guard refuses with. */
export function writtenMessage(app: App, written: Written): string {
  const error = writtenApp(app).at('errors', written.at('error').text);
  return error.text || error.at('message').text || written.at('message').text;
}

function scheduleInWords(schedule: string): string | null {
  const every = /^\*(?:\/(2|3|5|10|15|20|30))? \* \* \* \*$/.exec(schedule);
  if (every) return every[1] ? `every ${every[1]} minutes` : 'every minute';
  if (schedule === '0 * * * *') return 'every hour';
  const [, minute, hour, day, weekday] = /^(\d+) (\d+) (\*|\d+) \* (\*|\d|1-5)$/.exec(schedule) ?? [];
  if (!minute || !hour || (day !== '*' && weekday !== '*')) return null;
  const time = `at ${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if (day !== '*') return `on day ${day} of every month ${time}`;
  return `every ${weekday === '*' ? 'day' : (WEEKDAYS[Number(weekday)] ?? 'Monday to Friday')} ${time}`;
}

function diagramOf(state: Field): Diagram {
  const { entity } = state;
  const values = state.values!.map(({ value }) => value);
  const moves = [...entity.actions.values()].filter((action) => action.state === state && action.to);
  const edges = values.flatMap((start, from) =>
    values.flatMap((end, to) => {
      const actions = moves.filter((one) => one.to === end && (one.from?.includes(start) ?? start !== end));
      return actions.length > 0 ? [{ from, to, label: labels(actions).join(', ') }] : [];
    }),
  );
  return {
    kind: 'states',
    title: `How ${state.label} changes for ${inSentence(entity.plural)}`,
    nodes: labels(state.values!),
    edges,
  };
}

function actionItem(app: App, action: Action): Item {
  const { entity, state, from, to, on, every, guard, objection, input } = action;
  const [written, wording] = [writtenAction(app, action), new Wording({ app, entity, input })];
  const runners = foremost(holdersOf(app).filter(({ access }) => access.may(action.name, entity)));
  const roles = runners.length > 0 ? runners.map(({ role }) => role) : [app.roles.get(ADMIN)!];
  const start = state && from && statesInWords(state, from);
  const asked = [...input.values()].map(({ label, required }) => (required ? `${label} (required)` : label));
  const refusal =
    objection && prose` Otherwise: ${wording.message(objection.message, writtenMessage(app, written))}`;
  const facts = [
    sentence(action.help),
    isForPeople(action) && `Run by ${anyOf(roles.map(roleLabel))}.`,
    on && `Runs by itself when ${eventsInWords(entity, on)}.`,
    every && prose`Runs by itself ${scheduleInWords(every) ?? prose`on the schedule ${code(every)}`}.`,
    state && to
      ? `Changes ${state.label}${start ? ` from ${start}` : ''} to ${statesInWords(state, [to])}.`
      : start && `Only while ${state.label} is ${start}.`,
    asked.length > 0 && `Asks for ${allOf(asked)}.`,
    guard && prose`Only if ${wording.say(guard, written.at('when'))}.${refusal}`,
  ];
  return {
    text: joined([strong(`${action.label}.`), ...facts], ' '),
    items: stepItems(action.steps, wording, written.at('do')),
  };
}

export function statesChapter(app: App): Block[] {
  const blocks = [...app.entities.values()].flatMap((entity) =>
    under(entity.label, [
      ...[...entity.fields.values()].filter(({ type }) => type === 'state').map(diagramOf),
      ...list([...entity.actions.values()].map((action) => actionItem(app, action))),
    ]),
  );
  return orElse(blocks, 'No record has states or actions.');
}

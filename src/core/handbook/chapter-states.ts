import { foremost, holdersOf } from '../analysis/survey.ts';
import { isForPeople, type Action, type App, type Entity, type Field } from '../definition/model.ts';
import { ADMIN } from '../definition/names.ts';
import { isState } from '../fields/field-types.ts';
import type { Block, Diagram, Item } from '../protocol/handbook.ts';
import { roleLabel } from './chapter-roles.ts';
import { code, joined, labels, list, orElse, sentence, strong, under } from './prose.ts';
import { stepItems } from './steps.ts';
import { Wording } from './wording.ts';
import { writtenAction, writtenApp, type Written } from '../definition/written.ts';
import { handbookWords, type HandbookWords } from '../words/topics.ts';

type Words = HandbookWords['states'];

export function eventsInWords(app: App, entity: Entity, events: string[]): string {
  const words = handbookWords(app.locale).states;
  return words.happens(
    entity.label,
    events.map((event) => words.events.get(event) ?? words.goesThrough(entity.actions.get(event)!.label)),
  );
}

export function statesInWords(app: App, state: Field, values: string[]): string {
  const { anyOf, inQuotes } = handbookWords(app.locale);
  return anyOf(values.map((value) => inQuotes(state.values!.find((one) => one.value === value)!.label)));
}

/** The text of the message that a rule or guard refuses with. */
export function writtenMessage(app: App, written: Written): string {
  const error = writtenApp(app).at('errors', written.at('error').text);
  return error.text || error.at('message').text || written.at('message').text;
}

function scheduleInWords(schedule: string, words: Words): string | null {
  const every = /^\*(?:\/(2|3|5|10|15|20|30))? \* \* \* \*$/.exec(schedule);
  if (every) return words.everyMinutes(every[1]);
  if (schedule === '0 * * * *') return words.hourly;
  const [, minute, hour, day, weekday] = /^(\d+) (\d+) (\*|\d+) \* (\*|\d|1-5)$/.exec(schedule) ?? [];
  if (!minute || !hour || (day !== '*' && weekday !== '*')) return null;
  const time = `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
  if (day !== '*') return words.monthly(day!, time);
  return weekday === '*' ? words.daily(time) : words.weekly(Number(weekday), time);
}

function diagramOf(state: Field, words: Words): Diagram {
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
    title: words.diagram(state.label, entity.plural),
    nodes: labels(state.values!),
    edges,
  };
}

function actionItem(app: App, action: Action): Item {
  const words = handbookWords(app.locale).states;
  const { entity, state, from, to, on, every, guard, objection, input } = action;
  const [written, wording] = [writtenAction(app, action), new Wording({ app, entity, input })];
  const runners = foremost(holdersOf(app).filter(({ access }) => access.may(action.name, entity)));
  const roles = runners.length > 0 ? runners.map(({ role }) => role) : [app.roles.get(ADMIN)!];
  const start = state && from && statesInWords(app, state, from);
  const asked = [...input.values()].map(({ label, required }) => (required ? words.required(label) : label));

  const facts = [
    sentence(action.help),
    isForPeople(action) && words.runBy(roles.map((role) => roleLabel(app, role))),
    on && words.runsWhen(eventsInWords(app, entity, on)),
    every && words.runsAt(scheduleInWords(every, words) ?? words.onSchedule(code(every))),
    state && to
      ? words.changes(state.label, start, statesInWords(app, state, [to]))
      : start && words.onlyWhile(state.label, start),
    asked.length > 0 && words.asks(asked),
    guard && words.onlyIf(wording.say(guard, written.at('when'))),
    guard && objection && words.otherwise(wording.message(objection.message, writtenMessage(app, written))),
  ];
  return {
    text: joined([strong(`${action.label}.`), ...facts], ' '),
    items: stepItems(action.steps, wording, written.at('do'), handbookWords(app.locale).steps),
  };
}

export function statesChapter(app: App): Block[] {
  const words = handbookWords(app.locale).states;
  const blocks = [...app.entities.values()].flatMap((entity) =>
    under(entity.label, [
      ...[...entity.fields.values()].filter(isState).map((state) => diagramOf(state, words)),
      ...list([...entity.actions.values()].map((action) => actionItem(app, action))),
    ]),
  );
  return orElse(blocks, words.none);
}

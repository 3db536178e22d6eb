import { withoutInherited, holdersOf } from '../analysis/app-facts.ts';
import { isForPeople, type Action, type App, type Entity, type Field } from '../definition/model.ts';
import { ADMIN } from '../definition/names.ts';
import { LAST_DAY, parseSchedule } from '../definition/schedule.ts';
import type { Choice } from '../fields/field-spec.ts';
import { isState } from '../fields/field-types.ts';
import type { HandbookBlock, Diagram, HandbookItem } from '../protocol/handbook.ts';
import { roleLabel } from './chapter-roles.ts';
import { code, joined, labels, list, orElse, sentence, strong, under, type Filling } from './prose.ts';
import { stepItems } from './steps.ts';
import { Wording } from './wording.ts';
import { actionSource, appSource, type SourceText } from '../definition/source-text.ts';
import { handbookMessages, type HandbookMessages } from '../messages/topics.ts';

type ChapterMessages = HandbookMessages['states'];

export function eventsInWords(app: App, entity: Entity, events: string[]): string {
  const messages = handbookMessages(app).states;
  const builtIn = new Map(Object.entries(messages.events));
  return messages.happens({
    entity: entity.label,
    events: events.map(
      (event) => builtIn.get(event) ?? messages.goesThrough({ action: entity.actions.get(event)!.label }),
    ),
  });
}

export function statesInWords(app: App, state: Field, values: string[]): string {
  const { anyOf, inQuotes } = handbookMessages(app);
  return anyOf({
    items: values.map((value) => inQuotes({ text: state.values!.find((one) => one.value === value)!.label })),
  });
}

/** The text of the message that a rule or guard refuses with. */
export function writtenMessage(app: App, written: SourceText): string {
  const error = appSource(app).at('errors', written.at('error').text);
  return error.text || error.at('message').text || written.at('message').text;
}

function scheduleInWords(cron: string, messages: ChapterMessages): string | null {
  const schedule = parseSchedule(cron);
  switch (schedule?.kind) {
    case undefined:
      return null;
    case 'minutes':
      return messages.everyMinutes({ count: schedule.count === '1' ? undefined : schedule.count });
    case 'hourly':
      return messages.hourly;
    case 'daily':
      return messages.daily(schedule);
    case 'weekdays':
      return messages.weekly({ weekday: 'other', time: schedule.time });
    case 'weekly':
      return messages.weekly({ weekday: schedule.day, time: schedule.time });
    case 'monthly':
      return schedule.day === LAST_DAY ? messages.monthEnd(schedule) : messages.monthly(schedule);
  }
}

/** `moves` are the actions that belong to the state field. */
export function stateDiagram(
  title: string,
  states: Choice[],
  moves: Pick<Action, 'label' | 'from' | 'to'>[],
): Diagram {
  const values = states.map(({ value }) => value);
  const edges = values.flatMap((start, from) =>
    values.flatMap((end, to) => {
      const actions = moves.filter((one) => one.to === end && (one.from?.includes(start) ?? start !== end));
      return actions.length > 0 ? [{ from, to, label: labels(actions).join(', ') }] : [];
    }),
  );
  return { kind: 'states', title, nodes: labels(states), edges };
}

export function diagramOf(app: App, state: Field): Diagram {
  const { entity } = state;
  return stateDiagram(
    handbookMessages(app).states.diagram({ state: state.label, plural: entity.plural }),
    state.values!,
    [...entity.actions.values()].filter((action) => action.state === state),
  );
}

/** Who or what runs an action, and when. */
export function actionSentences(app: App, action: Action): Filling[] {
  const messages = handbookMessages(app).states;
  const { entity, state, from, to, on, every, guard, ruleMessage, input } = action;
  const [written, wording] = [actionSource(app, action), new Wording({ app, entity, input })];
  const runners = withoutInherited(holdersOf(app).filter(({ access }) => access.may(action.name, entity)));
  const roles = runners.length > 0 ? runners.map(({ role }) => role) : [app.roles.get(ADMIN)!];
  const start = state && from && statesInWords(app, state, from);
  const asked = [...input.values()].map(({ label, required }) =>
    required ? messages.required({ input: label }) : label,
  );

  return [
    sentence(action.help),
    isForPeople(action) && messages.runBy({ roles: roles.map((role) => roleLabel(app, role)) }),
    on && messages.runsWhen({ event: eventsInWords(app, entity, on) }),
    every &&
      messages.runsAt.rich({
        times: scheduleInWords(every, messages) ?? messages.onSchedule.rich({ schedule: code(every) }),
      }),
    state && to
      ? messages.changes({ state: state.label, from: start, to: statesInWords(app, state, [to]) })
      : start && messages.onlyWhile({ state: state.label, values: start }),
    asked.length > 0 && messages.asks({ inputs: asked }),
    ...[...input.values()].map(
      ({ name, label, table }) =>
        table &&
        messages.table.rich({
          input: label,
          rows: wording.say(table.rows, written.at('input', name, 'rows'), 'value'),
        }),
    ),
    ...[...input.values()].map(
      ({ label, table }) =>
        table &&
        table.columns.size > 0 &&
        messages.columns({ input: label, columns: [...table.columns.values()].map((one) => one.label) }),
    ),
    ...[...input.values()].map(
      ({ name, label, showWhen }) =>
        showWhen &&
        messages.asksWhen.rich({
          input: label,
          condition: wording.say(showWhen, written.at('input', name, 'show_when')),
        }),
    ),
    action.showWhen &&
      messages.offeredWhen.rich({ condition: wording.say(action.showWhen, written.at('show_when')) }),
    guard && messages.onlyIf.rich({ condition: wording.say(guard, written.at('when')) }),
    guard &&
      ruleMessage &&
      messages.otherwise.rich({
        message: wording.message(ruleMessage.message, writtenMessage(app, written)),
      }),
  ];
}

/** All about an action but its label, with an item for each step. */
export function actionInWords(app: App, action: Action): HandbookItem {
  const { entity, input, steps } = action;
  const wording = new Wording({ app, entity, input });
  return {
    text: joined(actionSentences(app, action), ' '),
    items: stepItems(steps, wording, actionSource(app, action).at('do'), handbookMessages(app).steps),
  };
}

function actionItem(app: App, action: Action): HandbookItem {
  const { text, items } = actionInWords(app, action);
  return { text: joined([strong(`${action.label}.`), text], ' '), items };
}

export function statesChapter(app: App): HandbookBlock[] {
  const messages = handbookMessages(app).states;
  const blocks = [...app.entities.values()].flatMap((entity) =>
    under(entity.label, [
      ...[...entity.fields.values()].filter(isState).map((state) => diagramOf(app, state)),
      ...list([...entity.actions.values()].map((action) => actionItem(app, action))),
    ]),
  );
  return orElse(blocks, messages.none);
}

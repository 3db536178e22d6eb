/** Judges `show_when`, always with the caller's read access. */
import { inFavour, isUsable, readsHidden, testsOf, usableSections } from '../../../core/access/display.ts';
import type { Action, Entity } from '../../../core/definition/model.ts';
import { holds } from '../../../core/expression/evaluate.ts';
import { substitute, usesVariable, type Expression } from '../../../core/expression/expression.ts';
import { emptyValue } from '../../../core/fields/field-types.ts';
import { hiddenMembers } from '../../../core/hidden-members.ts';
import type { Body } from '../../../core/protocol/body.ts';
import { badRequest } from '../../../core/protocol/problems.ts';
import type { Hidden } from '../../../core/protocol/records.ts';
import { visibleSource } from '../messages.ts';
import { UnitOfWork } from '../unit-of-work.ts';
import { parseValues } from './choices.ts';
import { FormRecord, literalOf, typedValue } from './form-record.ts';
import type { Reader } from './reader.ts';

export interface HiddenQuery {
  record?: string;
  action?: string;
  with?: string;
  keep?: string[];
  sections?: boolean;
}

/** Gives a test with the form's values in it, or nothing where one of them is not known. */
type Fill = (test: Expression) => Promise<Expression | undefined>;

/** The longest chain of fields that hide each other. */
const MOST_ROUNDS = 10;

async function isShown(unitOfWork: UnitOfWork, condition: Expression, fill: Fill): Promise<boolean> {
  const { access, evalContext } = unitOfWork.caller;
  const known = new Map<Expression, Expression>();
  for (const test of testsOf(condition)) {
    const filled = await fill(test);
    if (filled && !readsHidden(access, filled)) known.set(test, filled);
  }
  const environment = { evalContext, source: visibleSource(unitOfWork), variables: {} };
  return holds(
    inFavour(condition, (test) => known.get(test)),
    environment,
  );
}

async function hiddenAmong<Part extends { showWhen?: Expression | null }>(
  unitOfWork: UnitOfWork,
  parts: Part[],
  fill: Fill,
): Promise<Part[]> {
  const hidden: Part[] = [];
  for (const part of parts)
    if (part.showWhen && !(await isShown(unitOfWork, part.showWhen, fill))) hidden.push(part);
  return hidden;
}

/** Whether an action's `show_when` lets it be offered on a saved record. */
export async function isOffered(unitOfWork: UnitOfWork, action: Action, id: string): Promise<boolean> {
  const record = new FormRecord(unitOfWork, action.entity, {}, id);
  return !action.showWhen || isShown(unitOfWork, action.showWhen, (test) => record.filledIn(test));
}

async function hiddenInputs(
  unitOfWork: UnitOfWork,
  action: Action,
  values: Body,
  id?: string,
): Promise<Hidden> {
  const record = new FormRecord(unitOfWork, action.entity, {}, id);
  // Without a record, only what is the same for every record is known.
  const isKnown = (expression: Expression): boolean =>
    id !== undefined || !usesVariable(expression, (name) => name === 'self');
  const inputs = [...action.input.values()];
  const answers = new Map<string, Expression>();
  for (const input of inputs.filter(({ table }) => !table)) {
    const { name, initial } = input;
    let value = initial ? undefined : (input.default ?? emptyValue(input));
    if (Object.hasOwn(values, name)) value = await typedValue(unitOfWork, input, values[name]);
    else if (initial && isKnown(initial)) value = await record.computed(initial, input);
    if (value !== undefined) answers.set(`input.${name}`, literalOf(value, input));
  }
  const hidden = await hiddenAmong(unitOfWork, inputs, async (test) => {
    const answered = [...answers].reduce((held, [name, value]) => substitute(held, name, value), test);
    const isOpen = usesVariable(answered, (name) => name.startsWith('input.'));
    return isOpen || !isKnown(test) ? undefined : record.filledIn(answered);
  });
  return { fields: hidden.map(({ name }) => name), sections: [] };
}

/** What a form, a record's page or an action's dialog leaves out, as it stands with some unsaved values. */
export async function hiddenIn(reader: Reader, entity: Entity, query: HiddenQuery): Promise<Hidden> {
  const { caller, connection } = reader;
  const { access } = caller;
  const { record: id, keep = [] } = query;
  const action = entity.actions.get(query.action ?? '');
  if (query.action && !(action && access.may(action.name, entity)))
    throw badRequest(`action must name an action on ${entity.name} that you may run.`);
  if (!action && !id && !access.may('create', entity))
    throw caller.forbidden(caller.messages.mayNotAny({ verb: 'create', plural: entity.plural }));
  const unitOfWork = new UnitOfWork(caller, connection);
  if (id) await unitOfWork.visibleRow(entity, id);

  const fields = [...entity.fields.values()].filter((field) => isUsable(access, field));
  const hasList = (name: string): boolean => {
    const list = entity.lists.get(name)!;
    const lines = list.via.entity;
    return (
      (access.mayRead(list) && access.may('read', lines)) || (list.owned && access.mayCreateWithParent(lines))
    );
  };
  const sections = query.sections && !action ? usableSections(access, entity, hasList) : [];

  async function judge(values: Body): Promise<Hidden> {
    if (action) return hiddenInputs(unitOfWork, action, values, id);
    const record = new FormRecord(unitOfWork, entity, values, id);
    const fill: Fill = (test) => record.filledIn(test);
    return {
      fields: (await hiddenAmong(unitOfWork, fields, fill)).map(({ name }) => name),
      sections: (await hiddenAmong(unitOfWork, sections, fill)).map(({ label }) => label),
    };
  }

  // What was typed into a hidden field is not saved, so it must not keep another field in sight.
  const typed = Object.entries(parseValues(query.with));
  const rounds = new Map<string, Hidden>();
  let values: Body = Object.fromEntries(typed);
  while (rounds.size < MOST_ROUNDS && !rounds.has(Object.keys(values).join())) {
    const hidden = await judge(values);
    rounds.set(Object.keys(values).join(), hidden);
    const dropped = hiddenMembers(sections, hidden).filter((name) => !keep.includes(name));
    values = Object.fromEntries(typed.filter(([name]) => !dropped.includes(name)));
  }
  // A field that would hide by its own value, and come back without it, stays.
  const circle = [...rounds.values()].slice([...rounds.keys()].indexOf(Object.keys(values).join()));
  const inAll = (key: keyof Hidden): string[] =>
    circle[0]![key].filter((name) => circle.every((round) => round[key].includes(name)));
  return { fields: inAll('fields'), sections: inAll('sections') };
}

import QuickLRU from 'quick-lru';
import type { Access } from '../../../core/access/access.ts';
import { asGrouping } from '../../../core/definition/load-summaries.ts';
import type { Entity, Field, SortKey } from '../../../core/definition/model.ts';
import { checkExpression } from '../../../core/expression/check.ts';
import { refDepth, type Expression } from '../../../core/expression/expression.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { Scope } from '../../../core/expression/scope.ts';
import { BOOLEAN, type Type } from '../../../core/expression/types.ts';
import { aboutLimit } from '../../../core/limits.ts';
import { perObject } from '../../../core/per-object.ts';
import { badRequest, Refusal } from '../../../core/protocol/problems.ts';
import { groupingExpression, readSelection } from '../../../core/protocol/selection.ts';
import { suggest } from '../../../core/suggest.ts';
import type { Caller } from '../actor.ts';
import { searchConditions } from './search-words.ts';
import { inGroup, selectionConditions, summaryNamed } from './selections.ts';

const MAX_SORT_KEYS = 10;
const MAX_NARROWINGS = 32;

/** Which records a caller asks for. */
export interface Criteria {
  filter?: string;
  search?: string;
  /** The name of a screen whose `where` applies too. */
  screen?: string;
}

function requireShallow(caller: Caller, parameter: string, refs: number): void {
  if (refs > caller.limits.filterRefs)
    throw badRequest(`${parameter} follows too many refs.`, aboutLimit(caller.limits, 'filterRefs'));
}

const checkedFor = perObject<Access, QuickLRU<string, Expression>>(() => new QuickLRU({ maxSize: 100 }));

export function callersExpression(
  caller: Caller,
  entity: Entity,
  parameter: string,
  text: string,
  expected?: Type,
): Expression {
  const { app, limits, access } = caller;
  const key = `${entity.name} ${parameter} ${expected?.kind} ${text}`;
  const known = checkedFor(access).get(key);
  if (known) return known;
  const mayMention: Scope['mayMention'] = (member) =>
    'fields' in member ? access.may('read', member) : access.mayRead(member);
  try {
    const expression = checkExpression(
      text,
      { app, limits, entity, place: `a ${parameter}`, names: ['me'], mayMention },
      expected,
    );
    requireShallow(caller, parameter, refDepth(expression));
    checkedFor(access).set(key, expression);
    return expression;
  } catch (error) {
    if (!(error instanceof ExpressionError)) throw error;
    throw badRequest(`In ${parameter}, at character ${(error.faults[0]?.offset ?? 0) + 1}: ${error.message}`);
  }
}

export function unknownMember(caller: Caller, entity: Entity, parameter: string, name: string): Refusal {
  const readable = [...entity.fields.values(), ...entity.lists.values()].filter((member) =>
    caller.access.mayRead(member),
  );
  const hint = entity.lists.has(name)
    ? 'A list cannot stand here.'
    : suggest(
        name,
        readable.map((member) => member.name),
      );
  return badRequest(`In ${parameter}: ${entity.name} has no field "${name.slice(0, 100)}".`, hint);
}

export function splitPath(caller: Caller, parameter: string, text: string): string[] {
  const names = text.split('.');
  requireShallow(caller, parameter, names.length - 1);
  return names;
}

export function fieldPath(caller: Caller, entity: Entity, parameter: string, text: string): Field[] {
  const path: Field[] = [];
  for (const name of splitPath(caller, parameter, text)) {
    const before = path.at(-1);
    if (before && !before.target)
      throw badRequest(`In ${parameter}: "${before.name}" is not a ref, so nothing can follow it.`);
    if (before?.multiple)
      throw badRequest(`In ${parameter}: "${before.name}" holds several records, so nothing can follow it.`);
    const owner = before?.target ?? entity;
    const field = owner.fields.get(name);
    if (!field) throw unknownMember(caller, owner, parameter, name);
    path.push(field);
  }
  return path;
}

export function sortKeys(caller: Caller, entity: Entity, sort: string[] = []): SortKey[] {
  if (sort.length > MAX_SORT_KEYS) throw badRequest(`sort takes at most ${MAX_SORT_KEYS} fields.`);
  return sort.map((key) => ({
    path: fieldPath(caller, entity, 'sort', key.replace(/^-/, '')),
    descending: key.startsWith('-'),
  }));
}

function screenConditions(caller: Caller, entity: Entity, selection: string): Expression[] {
  const { name, narrowings } = readSelection(selection);
  const conditions = name === '' ? [] : selectionConditions(caller, entity, name);
  if (!conditions) throw badRequest(`${entity.name} has no screen "${name.slice(0, 100)}".`);
  if (narrowings.length > MAX_NARROWINGS)
    throw badRequest(`screen can be narrowed at most ${MAX_NARROWINGS} times.`);
  const summary = narrowings.length > 0 ? summaryNamed(caller, entity, name) : null;
  const own = summary ? [...summary.rows, ...summary.columns] : [];
  const further = narrowings.map((narrowing) => {
    if (typeof narrowing === 'string') return callersExpression(caller, entity, 'filter', narrowing, BOOLEAN);
    const [by, key] = narrowing;
    const group =
      typeof by === 'number'
        ? own[by]
        : asGrouping(callersExpression(caller, entity, 'group', groupingExpression(by)));
    const test = group && inGroup(group, key);
    if (!test) throw badRequest(`In screen: there is no group ${JSON.stringify(narrowing).slice(0, 100)}.`);
    return test;
  });
  return [...conditions, ...further];
}

export function conditionsOf(
  caller: Caller,
  entity: Entity,
  { filter, search, screen }: Criteria,
): Expression[] {
  return [
    ...(screen ? screenConditions(caller, entity, screen) : []),
    ...(filter ? [callersExpression(caller, entity, 'filter', filter, BOOLEAN)] : []),
    ...(search ? searchConditions(caller, entity, search) : []),
  ];
}

import { declaredFields, type Entity, type Field, type SortKey } from '../../../core/definition/model.ts';
import * as build from '../../../core/expression/build.ts';
import { checkExpression } from '../../../core/expression/check.ts';
import { refDepth, type Expression } from '../../../core/expression/expression.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { Scope } from '../../../core/expression/scope.ts';
import { BOOLEAN, typeOfField, type Type } from '../../../core/expression/types.ts';
import { isStorableText } from '../../../core/fields/text.ts';
import { aboutLimit } from '../../../core/limits.ts';
import { Refusal } from '../../../core/protocol/problems.ts';
import { suggest } from '../../../core/suggest.ts';
import type { Caller } from '../actor.ts';
import { selectionConditions } from './selections.ts';

const MAX_SEARCH_WORDS = 12;
const MAX_SEARCH_LENGTH = 500;
const MAX_SORT_KEYS = 10;

/** Which records a caller asks for. */
export interface Criteria {
  filter?: string;
  search?: string;
  /** The name of a screen whose `where` applies too. */
  screen?: string;
}

export function badRequest(message: string, hint?: string): Refusal {
  return new Refusal('BAD_REQUEST', hint ? `${message} ${hint}` : message);
}

function requireShallow(caller: Caller, parameter: string, refs: number): void {
  if (refs > caller.limits.filterRefs)
    throw badRequest(`${parameter} follows too many refs.`, aboutLimit(caller.limits, 'filterRefs'));
}

export function callersExpression(
  caller: Caller,
  entity: Entity,
  parameter: string,
  text: string,
  expected?: Type,
): Expression {
  const { app, limits, access } = caller;
  const mayMention: Scope['mayMention'] = (member) =>
    'fields' in member ? access.may('read', member) : access.mayRead(member);
  try {
    const expression = checkExpression(
      text,
      { app, limits, entity, place: `a ${parameter}`, names: ['me'], mayMention },
      expected,
    );
    requireShallow(caller, parameter, refDepth(expression));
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

/** Text that contains the word, a choice whose label does, a whole number that is it, or a ref whose title matches. */
function matches(entity: Entity, path: Field[], word: string): Expression[] {
  const field = path.at(-1)!;
  const value = build.path(entity, path);
  if (field.target) {
    const title = build.titlePath(field.target);
    return title.length > 0 ? matches(entity, [...path, ...title], word) : [];
  }
  if (field.values) {
    const named = field.values.filter(({ value, label }) =>
      `${value}\n${label}`.toLowerCase().includes(word),
    );
    const among = (item: Expression): Expression =>
      build.oneOf(
        item,
        named.map((choice) => build.textLiteral(choice.value)),
      );
    if (named.length === 0) return [];
    return [field.multiple ? build.reduce('any', build.each('filter', value, among)) : among(value)];
  }
  const isTitle = field === field.entity.title;
  if (field.type === 'integer' && !isTitle)
    return /^\d{1,15}$/.test(word) ? [build.equal(value, build.integerLiteral(Number(word)))] : [];
  const searchable = (typeOfField(field).kind === 'text' && field.type !== 'file') || isTitle;
  return searchable ? [build.call('mentions', [build.asText(value), build.textLiteral(word)])] : [];
}

function searchConditions(caller: Caller, entity: Entity, search: string): Expression[] {
  const words = [...new Set(search.toLowerCase().split(/\s+/).filter(Boolean))];
  if (search.length > MAX_SEARCH_LENGTH || words.length > MAX_SEARCH_WORDS) {
    throw badRequest(`search takes at most ${MAX_SEARCH_WORDS} words and ${MAX_SEARCH_LENGTH} characters.`);
  }
  if (!isStorableText(search)) throw badRequest('search has an invalid character.');
  const fields = declaredFields(entity).filter((field) => caller.access.mayRead(field));
  return words.map((word) => build.or(fields.flatMap((field) => matches(entity, [field], word))));
}

function screenConditions(caller: Caller, entity: Entity, name: string): Expression[] {
  const conditions = selectionConditions(caller.app, entity, name);
  if (!conditions) throw badRequest(`${entity.name} has no screen "${name.slice(0, 100)}".`);
  return conditions;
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

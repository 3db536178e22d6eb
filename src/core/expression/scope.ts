import type { App, Entity, Field, Input, List } from '../definition/model.ts';
import type { Limits } from '../limits.ts';
import type { Expression } from './expression.ts';
import type { Located } from './faults.ts';
import type { Syntax } from './parse.ts';

/** What an expression may name in the place where it stands. */
export interface Scope {
  app: Pick<App, 'entities' | 'constants' | 'roles' | 'user' | 'locale'>;
  limits: Limits;
  /** Null where no record is being spoken of. */
  entity: Entity | null;
  /** For messages: "a formula". */
  place: string;
  /** Which of `me`, `old` and `it` exist here. */
  names: ('me' | 'old' | 'it')[];
  input?: Map<string, Input>;
  /** Whether the evaluator alone runs it, so that it may use calendars. */
  calendars?: boolean;
  /** Gives an entity's `define` of that name, over `self`. Only the definition itself has these. */
  define?: (entity: Entity, name: string, scope: Scope, at: Located) => Expression | null;
  /** In a grant, two empty values are not equal. */
  emptiesDiffer?: boolean;
  /** Names (`entity.field`, `entity`, `CONSTANT`) whose own definition has a fault that is reported already. */
  faulty?: ReadonlySet<string>;
  /** Keeps what a caller may not read out of suggestions. */
  mayMention?: (member: Field | List | Entity) => boolean;
  /** The items of enclosing list methods. */
  items?: ReadonlyMap<string, Expression>;
}

/** A checked expression, with its position in the text for error messages. */
export type Operand = Expression & Located;

export type Check = (syntax: Syntax, scope: Scope) => Operand;

export interface Signature {
  usage: string;
  takes: [least: number, most: number];
  check(operands: [Operand, ...Operand[]], scope: Scope): Expression;
}

import type { Cursor } from '../definition/cursor.ts';
import type { Action, App, Entity, Field, Grant, Rule } from '../definition/model.ts';
import { parseYaml } from '../definition/parse-yaml.ts';
import { Problems, type DefinitionProblem } from '../definition/problems.ts';
import type { PlanMessages } from '../messages/topics.ts';

export type WarningCode =
  | 'UNREACHABLE_STATE'
  | 'UNRUNNABLE_ACTION'
  | 'SCREEN_UNREADABLE'
  | 'REQUIRED_UNWRITABLE'
  | 'UNUSED_ERROR'
  | 'UNUSED_CONSTANT'
  | 'FORMULA_DISCLOSES'
  | 'INITIAL_DISCLOSES'
  | 'CHOICE_DISCLOSES'
  | 'STEP_DISCLOSES'
  | 'RULE_DISCLOSES'
  | 'UNIQUE_DISCLOSES'
  | 'PUBLIC_RISK'
  | 'TABLE_SCAN';

/** A path into the file. Each step is a key, a value in a list, or the line of a list's item. */
export type WarningPath = (string | { line: number })[];

export interface Warning {
  code: WarningCode;
  place: WarningPath;
  /** What is wrong, and then what to do. */
  message: string;
  /** The same for the app's owner, in labels. */
  say: (messages: PlanMessages['warnings']) => string;
  /** The field that some of a screen's viewers must do without. */
  withheld?: Field;
}

export const pathOfField = ({ entity, name }: Field): WarningPath => [
  'entities',
  entity.name,
  'fields',
  name,
];
export const pathOfAction = ({ entity, name }: Action): WarningPath => ['workflows', entity.name, name];
export const pathOfRule = (entity: Entity, { line }: Rule): WarningPath => [
  'rules',
  entity.name,
  { line: line! },
];
export const pathOfGrant = ({ written }: Grant): WarningPath => ['roles', written!.role, 'grants', written!];

export function quoted(things: { name: string }[]): string {
  return new Intl.ListFormat('en-GB').format([...new Set(things.map(({ name }) => `"${name}"`))]);
}

export const labelsOfRoles = (holders: { role: { label: string } }[]): string[] =>
  holders.map(({ role }) => role.label);

function stepInto(cursor: Cursor, step: WarningPath[number]): Cursor | undefined {
  if (typeof step !== 'string') return cursor.items().find(({ line }) => line === step.line);
  if (cursor.isMap) return cursor.at(step);
  return cursor.items().find(({ scalar }) => String(scalar).replace(/^-/, '') === step);
}

/** Gives each warning the position of the deepest part of its path that is written in the file. */
export function located(app: App, warnings: Warning[]): DefinitionProblem[] {
  if (warnings.length === 0) return [];
  const problems = new Problems(app.source.replace(/^\uFEFF/, ''));
  const top = parseYaml(problems)!;
  for (const { code, place, message } of warnings) {
    let cursor = top;
    for (const step of place) {
      const next = stepInto(cursor, step);
      if (!next) break;
      cursor = next;
    }
    cursor.reportKey(code, message);
  }
  return problems.list().map((problem) => ({ ...problem, severity: 'warning' }));
}

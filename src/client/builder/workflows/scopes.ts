/** What the expressions of an action or a call can name, worked out from keys that are not saved yet. */
import { checkerScope, tryExpression, type ExpressionScope } from '../../../core/conditions/scope.ts';
import { loadInputs } from '../../../core/definition/load-input.ts';
import { Loader } from '../../../core/definition/loader.ts';
import type { Entity, Input } from '../../../core/definition/model.ts';
import { isReservedFieldName } from '../../../core/definition/names.ts';
import { parseYaml } from '../../../core/definition/parse-yaml.ts';
import { Problems } from '../../../core/definition/problems.ts';
import type { Draft } from '../../../core/editing/draft.ts';
import { newName } from '../../../core/editing/new-name.ts';
import { givenEntries, inline, type YamlMap, type YamlValue } from '../../../core/editing/write-yaml.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { Type } from '../../../core/expression/types.ts';
import { expressionIn, inputKeys, mapIn } from './keys.ts';

function withoutExpressions(value: YamlValue): YamlMap {
  const keys = inputKeys(value);
  const columns = givenEntries(mapIn(keys.columns)).map(
    ([name, column]) => [name, withoutExpressions(column)] as const,
  );
  return {
    ...keys,
    initial: undefined,
    where: undefined,
    show_when: undefined,
    columns: keys.columns && Object.fromEntries(columns),
  };
}

/** The inputs that can be loaded, and the names of those with a fault. Their expressions have editors that judge them. */
export function readInputs(
  { app, limits }: Draft,
  written: YamlValue | undefined,
  entity: Entity | null = null,
): { inputs: Map<string, Input>; faulty: string[] } {
  const [inputs, faulty] = [new Map<string, Input>(), [] as string[]];
  for (const [name, value] of givenEntries(mapIn(written))) {
    const problems = new Problems(inline({ [name]: withoutExpressions(value) }));
    // The loader notes each expression in the app that it is given.
    const input = loadInputs(
      new Loader({ ...app, expressions: [] }, limits),
      entity,
      parseYaml(problems) ?? undefined,
    ).get(name);
    if (input) inputs.set(name, input);
    if (problems.count > 0) faulty.push(name);
  }
  return { inputs, faulty };
}

/** Null where the expression is missing or has a fault. */
export function typeOf(
  draft: Draft,
  scope: ExpressionScope,
  value: YamlValue | undefined,
  expected?: Type,
): Type | null {
  const text = expressionIn(value);
  const checked = text === '' ? null : tryExpression(text, checkerScope(draft, scope), expected);
  return !checked || checked instanceof ExpressionError ? null : checked.type;
}

/** The table of the record, or of the records in the list. */
export function entityOf(type: Type | null): Entity | undefined {
  return type?.kind === 'list' ? entityOf(type.of) : type?.kind === 'record' ? type.entity : undefined;
}

export const withItem = (scope: ExpressionScope, name: string, type: Type): ExpressionScope => ({
  ...scope,
  items: new Map(scope.items).set(name, type),
});

export function withLoops(
  draft: Draft,
  outer: ExpressionScope,
  loops: [string, YamlValue][],
): ExpressionScope {
  return loops.reduce((scope, [name, list]) => {
    const type = typeOf(draft, scope, list);
    return type?.kind === 'list' ? withItem(scope, name, type.of) : scope;
  }, outer);
}

/** A name for a loop's item or a new record that hides no other name. */
export function newItemName(
  { entity, items }: ExpressionScope,
  label: string,
  alsoTaken: string[] = [],
): string {
  const scopes = [items, entity?.fields, entity?.lists, entity?.defines];
  const isTaken = (name: string): boolean =>
    isReservedFieldName(name) || alsoTaken.includes(name) || scopes.some((names) => names?.has(name));
  return newName(label, 'item', isTaken);
}

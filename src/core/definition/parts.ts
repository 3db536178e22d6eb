/*
 * Lists the parts of each kind of step and rule, for all code that walks them. A new kind does not compile
 * until it is handled here.
 */
import type { Expression } from '../expression/expression.ts';
import type { StepOperation, Field, Rule, Step } from './model.ts';

interface StepParts {
  steps?: Step[];
  /** What it stores in fields. */
  values?: Map<Field, Expression>;
}

function partsOf(op: StepOperation): StepParts {
  switch (op.kind) {
    case 'do':
    case 'set':
    case 'create':
    case 'update':
      return op;
    case 'delete':
    case 'run':
    case 'notify':
    case 'call':
      return {};
  }
}

/** What the steps do, however deeply they are nested. */
export function operationsOf(steps: Step[]): StepOperation[] {
  return steps.flatMap(({ op }) => [op, ...operationsOf(partsOf(op).steps ?? [])]);
}

export function valuesSetBy(steps: Step[]): [Field, Expression][] {
  return operationsOf(steps).flatMap((op) => [...(partsOf(op).values ?? [])]);
}

/** The fields in which a rule compares one record with others. */
export function comparedFieldsOf(rule: Rule): Field[] {
  switch (rule.kind) {
    case 'unique':
      return rule.fields;
    case 'no_overlap':
      return [...rule.fields, rule.from, rule.to];
    case 'check':
    case 'always':
    case 'lock':
      return [];
  }
}

/** What a rule tests of one record. */
export function conditionOf(rule: Rule): Expression | null {
  switch (rule.kind) {
    case 'check':
    case 'always':
    case 'lock':
      return rule.condition;
    case 'unique':
    case 'no_overlap':
      return null;
  }
}

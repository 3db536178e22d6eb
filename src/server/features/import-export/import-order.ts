import { isRef, type Ref } from '../../../core/definition/model.ts';
import type { ImportPlan } from './import-plan.ts';

export function refsOf({ bindings }: ImportPlan): Ref[] {
  return bindings.map(({ field }) => field).filter(isRef);
}

/**
 * Orders the plans so that ref targets come first. Of tables that refer to each other, the first is one whose
 * records can be written without the other's.
 */
export function inImportOrder(plans: ImportPlan[]): ImportPlan[] {
  const [order, rest] = [[] as ImportPlan[], new Set(plans)];
  const waitsFor = (plan: ImportPlan): Ref[] =>
    refsOf(plan).filter(({ target }) => [...rest].some((other) => other !== plan && other.entity === target));
  while (rest.size > 0) {
    const next =
      [...rest].find((plan) => waitsFor(plan).length === 0) ??
      [...rest].find((plan) => waitsFor(plan).every(({ required }) => !required)) ??
      [...rest][0]!;
    order.push(next);
    rest.delete(next);
  }
  return order;
}

import { Refusal } from '../../../core/protocol/problems.ts';
import { asSeen } from '../../../core/values/read-choice.ts';
import { isBody } from '../../../core/protocol/body.ts';
import type { ScenarioFixtures } from './fixtures.ts';
import type { ScenarioStep } from './scenario-file.ts';

function describeRefusal({ code, message, violations }: Refusal): string[] {
  const reasons = violations.length > 0 ? violations : [{ code, field: null, message }];
  const lead = code === 'NEEDS_CONFIRMATION' ? 'it was held back with the warning' : 'it was refused with';
  return reasons.map(
    (reason) => `${lead} ${reason.code}${reason.field ? ` at ${reason.field}` : ''}: ${reason.message}`,
  );
}

function checkRefusal({ keys }: ScenarioStep, refusal: Refusal): string[] {
  const { code, violations } = refusal;
  const expected = code === 'NEEDS_CONFIRMATION' ? keys.warning : keys.error;
  const codes = new Set(violations.length > 0 ? violations.map((violation) => violation.code) : [code]);
  const wanted = new Set(expected?.items().map((item) => item.text()));
  const [message, field] = [keys.message?.text(), keys.field?.text()];
  const fits =
    wanted.size === codes.size &&
    [...codes].every((one) => wanted.has(one)) &&
    (message === undefined ||
      [refusal, ...violations].some((one) => asSeen(one.message).includes(asSeen(message)))) &&
    (field === undefined || violations.some((violation) => violation.field === field));
  return fits ? [] : [expectation({ keys }), ...describeRefusal(refusal)];
}

function expectation({ keys }: Pick<ScenarioStep, 'keys'>): string {
  const refusal = keys.error ?? keys.warning;
  if (!refusal) return 'expected it to succeed';
  const [message, field] = [keys.message?.text(), keys.field?.text()];
  return `expected the ${refusal.key} ${refusal
    .items()
    .map((item) => item.text())
    .join(' and ')}${field ? ` at ${field}` : ''}${message ? `, saying "${message}"` : ''}`;
}

/** Describes how a step's outcome differs from what the scenario expects. Empty if the step passes. */
export function unmetExpectations(
  step: ScenarioStep,
  outcome: unknown,
  fixtures: ScenarioFixtures,
): string[] {
  const { keys } = step;
  if (outcome instanceof Refusal) return checkRefusal(step, outcome);
  if (keys.error ?? keys.warning) return [expectation(step), 'it succeeded'];

  const found = keys.expect ? fixtures.differences(keys.expect.plain(), outcome, '') : [];
  const count = keys.count?.text();
  if (count !== undefined && !(Array.isArray(outcome) && String(outcome.length) === count)) {
    found.push(
      `expected ${count} in the list, but ${Array.isArray(outcome) ? `it has ${outcome.length}` : 'it is no list'}: ${fixtures.show(outcome ?? null)}`,
    );
  }
  for (const name of keys.hidden?.items().map((item) => item.text() ?? '') ?? []) {
    const showing = [outcome].flat().find((record) => isBody(record) && Object.hasOwn(record, name)) as
      Record<string, unknown> | undefined;
    if (showing) found.push(`expected ${name} to be hidden, but it is ${fixtures.show(showing[name])}`);
  }
  return found;
}

/** Changes to one sentence, which keep as much of the rest as still fits. */
import { valueKindOf } from '../fields/field-types.ts';
import { fitsField } from './choices.ts';
import {
  allOf,
  BLANK_TEST,
  type ItemTest,
  type ListTerm,
  type PathTerm,
  type Term,
  type Test,
} from './model.ts';
import { operandField, operatorsOf, testsItems, type OperatorName } from './operators.ts';
import { fieldOfTerm, newItemName, type Vocabulary } from './vocabulary.ts';

export const blankItemTest = (vocabulary: Vocabulary, list: string): ItemTest => ({
  item: newItemName(vocabulary, list),
  where: allOf(BLANK_TEST),
});

function keptOperand(vocabulary: Vocabulary, before: Test, after: Test): Term | undefined {
  const [was, is] = [before, after].map(({ subject, operator }) => {
    const field = subject && fieldOfTerm(vocabulary, subject);
    return field && operandField(vocabulary, field, operator);
  });
  const { operand } = before;
  if (!operand || !was || !is) return undefined;
  if (operand.kind !== 'value')
    return fitsField(fieldOfTerm(vocabulary, operand) ?? was, is) ? operand : undefined;
  if (valueKindOf(was) !== valueKindOf(is) || was.to !== is.to || was.values !== is.values) return undefined;
  const items = [operand.value ?? []].flat();
  return { kind: 'value', value: is.multiple ? items.map(String) : (items[0] ?? null) };
}

export function withOperator(vocabulary: Vocabulary, test: Test, operator: OperatorName): Test {
  const changed: Test = { kind: 'test', subject: test.subject, operator };
  if (testsItems(operator))
    return { ...changed, each: test.each ?? blankItemTest(vocabulary, test.subject!.path) };
  return { ...changed, operand: keptOperand(vocabulary, test, changed) };
}

export function withSubject(vocabulary: Vocabulary, test: Test, subject: PathTerm | ListTerm): Test {
  if (JSON.stringify(subject) === JSON.stringify(test.subject)) return test;
  const offered = operatorsOf(vocabulary, subject);
  const isAlike =
    test.subject && operatorsOf(vocabulary, test.subject).slice(0, 3).join() === offered.slice(0, 3).join();
  const operator = isAlike && offered.includes(test.operator) ? test.operator : offered[0]!;
  const changed = withOperator(vocabulary, { kind: 'test', subject, operator }, operator);
  // A typed value seldom suits another field, but "today" or a constant may.
  return test.operand?.kind === 'value'
    ? changed
    : { ...changed, operand: keptOperand(vocabulary, test, changed) };
}

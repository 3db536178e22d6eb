import { and, or } from '../expression/build.ts';
import { conjuncts, disjuncts, usesVariable, type Expression } from '../expression/expression.ts';
import { perObject } from '../per-object.ts';

/** A condition on records turned round: not whether this person may read a record, but who may. */
export interface Readers {
  /** Where this holds, everyone who has the grants. */
  everyone: Expression;
  /** Where `when` holds, the person whom `who` gives. */
  named: { who: Expression; when: Expression }[];
}

const usesMe = (expression: Expression): boolean => usesVariable(expression, (name) => name === 'me');
const isMe = (expression: Expression): boolean => expression.kind === 'variable' && expression.name === 'me';

/** Null where the condition asks more of `me` than to be someone whom the record names. */
export const readersUnder = perObject((condition: Expression): Readers | null => {
  const sides = disjuncts(condition);
  const named: Readers['named'] = [];
  for (const side of sides.filter(usesMe)) {
    const tests = conjuncts(side);
    const [test, further] = tests.filter(usesMe);
    const who = test!.operands.find((operand) => !usesMe(operand));
    if (further || test!.kind !== 'equal' || !who || !test!.operands.some(isMe)) return null;
    named.push({ who, when: and(tests.filter((other) => other !== test)) });
  }
  return { everyone: or(sides.filter((side) => !usesMe(side))), named };
});

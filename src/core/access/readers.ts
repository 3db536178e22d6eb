import { and, or } from '../expression/build.ts';
import { conjuncts, disjuncts, usesVariable, type Expression } from '../expression/expression.ts';
import { perObject } from '../per-object.ts';

/** A read condition in a form that answers "who may read this record?", and not "may this person read it?". */
export interface Readers {
  /** If this holds, everyone who has the grants may read the record. */
  everyone: Expression;
  /** If `when` holds, the user that `who` gives may read the record. */
  named: { who: Expression; when: Expression }[];
}

const usesMe = (expression: Expression): boolean => usesVariable(expression, (name) => name === 'me');
const isMe = (expression: Expression): boolean => expression.kind === 'variable' && expression.name === 'me';

/** Null if the condition uses `me` for anything but a comparison with a user whom the record names. */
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

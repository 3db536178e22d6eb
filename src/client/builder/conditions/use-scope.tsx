import { useState, type ReactNode } from 'react';
import {
  checkerScope,
  tryExpression,
  vocabularyOf,
  type ExpressionScope,
} from '../../../core/conditions/scope.ts';
import type { Vocabulary } from '../../../core/conditions/vocabulary.ts';
import { faultInWords } from '../../../core/editing/faults.ts';
import { ExpressionError } from '../../../core/expression/faults.ts';
import type { Type } from '../../../core/expression/types.ts';
import type { SentenceSettings } from '../../conditions/context.ts';
import { t } from '../../messages/catalogue.ts';
import { useDefinition } from '../definition.ts';
import { b } from '../messages.ts';
import { FormulaInput } from './formula-input.tsx';
import { NewConstant, suitsConstant } from './new-constant.tsx';

export function useVocabulary(scope: ExpressionScope): Vocabulary {
  const { me, today } = t.condition;
  return vocabularyOf(useDefinition(), scope, { ...b.conditions.names, me, today });
}

/** Why the text could not be saved in this place, if it could not. */
export function useFault(text: string, scope: ExpressionScope, expected?: Type): string | null {
  const draft = useDefinition();
  const checked = text === '' ? null : tryExpression(text, checkerScope(draft, scope), expected);
  return checked instanceof ExpressionError ? faultInWords(checked.faults[0]?.code ?? '') : null;
}

export function sentenceSettings(scope: ExpressionScope): SentenceSettings {
  return {
    words: b.conditions.row,
    newConstant: { label: b.rules.constants.onTheSpot, suits: suitsConstant, Form: NewConstant },
    renderText: (props): ReactNode => <FormulaInput {...props} scope={scope} />,
  };
}

/**
 * The parts that a text was read into. They are held for as long as the text is the one that they gave, since they
 * say more than it does: a group of one, or a formula that is being typed.
 */
export function useParts<Parts>(
  text: string,
  read: () => Parts,
): [Parts, (text: string, parts: Parts) => void] {
  const [held, setHeld] = useState(() => ({ text, parts: read() }));
  const current = held.text.trim() === text.trim() ? held : { text, parts: read() };
  if (current !== held) setHeld(current);
  return [current.parts, (next, parts) => setHeld({ text: next, parts })];
}

import { Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ExpressionScope } from '../../../core/conditions/scope.ts';
import type { TextInputProps } from '../../conditions/context.ts';
import { b } from '../messages.ts';

/** A part that is no sentence, as the text that it is. */
export function FormulaInput({
  label,
  text,
  onChange,
}: TextInputProps & { scope: ExpressionScope }): ReactNode {
  return (
    <Textarea
      autosize
      aria-label={label}
      placeholder={b.conditions.formulaHint}
      spellCheck={false}
      styles={{ input: { fontFamily: 'var(--mantine-font-family-monospace)' } }}
      value={text}
      onChange={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}

import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';

/** A recovery code has letters, so this does not ask for a keypad of digits. */
export function CodeInput(props: TextInputProps): ReactNode {
  return (
    <TextInput
      name="code"
      label={t.secondFactor.code}
      description={t.secondFactor.codeHint}
      autoComplete="one-time-code"
      autoCapitalize="none"
      spellCheck={false}
      required
      withAsterisk={false}
      {...props}
    />
  );
}

import { TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { t } from '../messages/catalogue.ts';

/** The address that someone signs in with. */
export function EmailInput(props: TextInputProps): ReactNode {
  return (
    <TextInput
      name="email"
      label={t.auth.email}
      inputMode="email"
      autoComplete="username"
      autoCapitalize="none"
      required
      withAsterisk={false}
      {...props}
    />
  );
}

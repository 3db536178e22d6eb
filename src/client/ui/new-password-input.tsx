import { PasswordInput, type PasswordInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { MIN_PASSWORD_LENGTH } from '../../core/protocol/constants.ts';
import { t } from '../messages/catalogue.ts';

export function NewPasswordInput(props: PasswordInputProps): ReactNode {
  return (
    <PasswordInput
      name="password"
      label={t.auth.password}
      description={props.error ? undefined : t.auth.passwordHint({ length: MIN_PASSWORD_LENGTH })}
      autoComplete="new-password"
      required
      withAsterisk={false}
      {...props}
    />
  );
}
